// Runs `plotc test`, and gives each test its result.
import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

import { type Program, reasonOf, run } from "./program";
import type { Runnable } from "./protocol";
import { verifyTimeout } from "./server";
import type { Coverage } from "./test_coverage";
import { describeAssumptions, describeFinding, type Finding, readReport, type Report } from "./test_report";

export interface StoryTest {
    readonly item: vscode.TestItem;
    readonly runnable: Runnable;
}

export interface Job {
    readonly program: Program;
    readonly testRun: vscode.TestRun;
    readonly coverage: Coverage | undefined;
    readonly signal: AbortSignal;
}

/** One start of plotc. */
interface Batch {
    readonly project: Pick<Runnable, "cwd" | "paths">;
    readonly tests: readonly StoryTest[];
    readonly filter?: string;
}

/** `--filter` takes one name. Several tests are run with all the rest, unless that would count the rest's lines as played. */
function planBatches(all: readonly StoryTest[], isChosen: (test: StoryTest) => boolean, countsLines: boolean): Batch[] {
    const keyOf = ({ runnable }: StoryTest): string => JSON.stringify([runnable.cwd, runnable.paths]);
    return [...new Map(all.filter(isChosen).map((test) => [keyOf(test), test.runnable]))].flatMap(([key, project]): Batch[] => {
        const inProject = all.filter((test) => keyOf(test) === key);
        const tests = inProject.filter(isChosen);
        const runsEach = tests.length < inProject.length && (tests.length === 1 || countsLines);
        return runsEach ? tests.map((test) => ({ project, tests: [test], filter: test.runnable.name })) : [{ project, tests }];
    });
}

function write(testRun: vscode.TestRun, text: string): void {
    testRun.appendOutput(text.replace(/\r?\n/g, "\r\n"));
}

function uriOf({ project }: Batch, file: string): vscode.Uri {
    return vscode.Uri.file(path.resolve(project.cwd, file));
}

/** A witness gives each choice by its number, so it is played to get the words. */
async function playthroughOf(job: Job, { project }: Batch, witness: unknown, scratch: string): Promise<string> {
    const file = path.join(scratch, "witness.json");
    await fs.writeFile(file, JSON.stringify(witness));
    return (await run(job.program, ["play", "--quiet", `--replay=${file}`, "--", ...project.paths], project.cwd, job.signal)).output;
}

async function messageOf(job: Job, batch: Batch, finding: Finding, scratch: string): Promise<vscode.TestMessage> {
    const text = describeFinding(finding, finding.witness ? await playthroughOf(job, batch, finding.witness, scratch) : "");
    const message = new vscode.TestMessage(text);
    message.location = new vscode.Location(uriOf(batch, finding.file), new vscode.Position(Math.max(finding.line - 1, 0), 0));
    return message;
}

async function giveResults(job: Job, batch: Batch, report: Report, scratch: string): Promise<void> {
    const { testRun } = job;
    const placeOf = (uri: vscode.Uri | undefined, line: number): string => `${line} ${uri?.fsPath ?? ""}`;
    const results = new Map(report.tests.map(({ file, line, result }) => [placeOf(uriOf(batch, file), line - 1), result]));
    for (const { item, runnable } of batch.tests) {
        const result = results.get(placeOf(item.uri, runnable.selectionRange.start.line));
        write(testRun, `${result ?? "not-run"}: ${runnable.name}\n`);
        if (result === "passed") {
            testRun.passed(item);
            continue;
        }
        const own = report.diagnostics.filter(({ test, file }) => test === runnable.name && uriOf(batch, file).fsPath === item.uri?.fsPath);
        // A test with no finding of its own was held up by the story's errors, or by the settings'.
        const findings = own.length > 0 ? own : report.diagnostics.filter(({ test }) => !test).slice(0, 5);
        const messages = findings.length > 0 ? [] : [new vscode.TestMessage("plotc test did not run this test.")];
        for (const finding of findings) {
            messages.push(await messageOf(job, batch, finding, scratch));
        }
        if (result === "failed" || result === "undecided") {
            testRun.failed(item, messages);
        } else {
            testRun.errored(item, messages);
        }
    }
    write(testRun, describeAssumptions(report));
}

async function runBatch(job: Job, batch: Batch, scratch: string): Promise<void> {
    const { cwd, paths } = batch.project;
    const lcov = path.join(scratch, "lcov.info");
    const words = ["test", "--format=json", `--timeout=${verifyTimeout()}`];
    words.push(...(batch.filter === undefined ? [] : [`--filter=${batch.filter}`]), ...(job.coverage ? [`--lcov=${lcov}`] : []));
    const ending = await run(job.program, [...words, "--", ...paths], cwd, job.signal);
    await giveResults(job, batch, readReport(ending), scratch);
    // A story with errors is not played, and then there is no such file.
    job.coverage?.count(await fs.readFile(lcov, "utf8").catch(() => ""), cwd);
}

export async function runTests(job: Job, all: readonly StoryTest[], isChosen: (test: StoryTest) => boolean): Promise<void> {
    const batches = planBatches(all, isChosen, job.coverage !== undefined);
    batches.flatMap((batch) => batch.tests).forEach(({ item }) => job.testRun.enqueued(item));
    for (const batch of batches) {
        const scratch = await fs.mkdtemp(path.join(tmpdir(), "plotc-test-"));
        batch.tests.forEach(({ item }) => job.testRun.started(item));
        try {
            await runBatch(job, batch, scratch);
        } catch (error) {
            if (job.signal.aborted) {
                return;
            }
            batch.tests.forEach(({ item }) => job.testRun.errored(item, new vscode.TestMessage(reasonOf(error))));
        } finally {
            await fs.rm(scratch, { recursive: true, force: true });
        }
    }
}
