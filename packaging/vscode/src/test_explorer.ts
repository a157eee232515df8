// Story tests in the Testing view: a branch for each file, kept as the server sees it.
import * as path from "node:path";
import * as vscode from "vscode";

import { saveStory } from "./documents";
import { plainLabel } from "./plain_text";
import { type Runnable, toRange } from "./protocol";
import type { Server } from "./server";
import { Coverage } from "./test_coverage";
import { runTests, type StoryTest } from "./test_run";

function groupByFile(runnables: readonly Runnable[]): Map<string, Runnable[]> {
    const files = new Map<string, Runnable[]>();
    for (const runnable of runnables) {
        const tests = files.get(runnable.uri) ?? [];
        tests.push(runnable);
        files.set(runnable.uri, tests);
    }
    return files;
}

/** Items that are there already are kept, since a run may be reporting on them. */
function updateTree(controller: vscode.TestController, runnables: readonly Runnable[]): StoryTest[] {
    const tests: StoryTest[] = [];
    const files = [...groupByFile(runnables)].map(([address, inFile]) => {
        const uri = vscode.Uri.parse(address);
        const file = controller.items.get(address) ?? controller.createTestItem(address, plainLabel(path.basename(uri.fsPath)), uri);
        file.description = path.dirname(vscode.workspace.asRelativePath(uri)).replace(/^\.$/, "");
        const namesakes = new Map<string, number>();
        const items = inFile.map((runnable) => {
            // An id without the line in it lets a test keep its result while lines are added above it.
            namesakes.set(runnable.name, (namesakes.get(runnable.name) ?? 0) + 1);
            const id = JSON.stringify([runnable.name, namesakes.get(runnable.name)]);
            const item = file.children.get(id) ?? controller.createTestItem(id, plainLabel(runnable.name), uri);
            item.range = toRange(runnable.range);
            tests.push({ item, runnable });
            return item;
        });
        file.children.replace(items);
        return file;
    });
    controller.items.replace(files);
    return tests;
}

function isAskedFor(item: vscode.TestItem, { include, exclude }: vscode.TestRunRequest): boolean {
    const holds = (items: readonly vscode.TestItem[]): boolean => items.some((each) => each === item || each === item.parent);
    return (!include || holds(include)) && !holds(exclude ?? []);
}

export function offerTests(server: Server): vscode.Disposable {
    const controller = vscode.tests.createTestController("plotc", "Story tests");
    const refresh = async (): Promise<StoryTest[]> => updateTree(controller, await server.runnables());
    controller.refreshHandler = async () => {
        await refresh();
    };

    async function run(request: vscode.TestRunRequest, token: vscode.CancellationToken, coverage?: Coverage): Promise<void> {
        if (!(await saveStory())) {
            throw new Error("A file of the story could not be saved, so the tests are not run.");
        }
        const tests = await refresh();
        const testRun = controller.createTestRun(request);
        const stop = new AbortController();
        const listener = token.onCancellationRequested(() => stop.abort());
        try {
            const job = { program: server.program, testRun, coverage, signal: stop.signal };
            await runTests(job, tests, (test) => isAskedFor(test.item, request));
            coverage?.addTo(testRun);
        } finally {
            listener.dispose();
            testRun.end();
        }
    }

    const { Run, Coverage: WithCoverage } = vscode.TestRunProfileKind;
    controller.createRunProfile("Play", Run, (request, token) => run(request, token), true);
    controller.createRunProfile("Show what is played", WithCoverage, (request, token) => run(request, token, new Coverage()), true)
        .loadDetailedCoverage = (_run, file) => Promise.resolve(Coverage.linesOf(file));

    // Each keystroke is checked, and the tree need only follow once the typing pauses.
    let pause: NodeJS.Timeout | undefined;
    const listener = server.onState((state) => {
        if (state === "checked") {
            clearTimeout(pause);
            // If the server has stopped, the status bar says so and the tree stays as it is.
            pause = setTimeout(() => void refresh().catch(() => undefined), 300);
        }
    });
    return vscode.Disposable.from(listener, { dispose: () => clearTimeout(pause) }, controller);
}
