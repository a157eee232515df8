// "Play from here": a lens above each node, and a command for the node that holds the cursor.
import * as vscode from "vscode";

import { scripts } from "./documents";
import { plainMessage } from "./plain_text";
import { PlayTerminal } from "./play_terminal";
import { type Runnable, toRange } from "./protocol";
import type { Server } from "./server";
import { defersToYarnSpinner } from "./yarn";

const command = "plotc.playFromHere";

async function nodesOf(server: Server, document: vscode.TextDocument): Promise<Runnable[]> {
    return document.isUntitled ? [] : (await server.runnables(document)).filter((runnable) => runnable.kind === "node");
}

/** The node that holds a line, or the blank lines after it. Above them all it is the first. */
function nodeAt(nodes: readonly Runnable[], document: vscode.TextDocument, line: number): Runnable | undefined {
    while (line > 0 && document.lineAt(line).isEmptyOrWhitespace) {
        line--;
    }
    const node = nodes.findLast(({ range }) => range.start.line <= line) ?? nodes[0];
    // The server leaves out a node that cannot be started, and its neighbour must not be played in its place.
    return node && line <= node.range.end.line ? node : undefined;
}

async function lensesOf(server: Server, document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    // Yarn Spinner has a preview of its own.
    if (/\.yarn$/i.test(document.uri.path) && defersToYarnSpinner()) {
        return [];
    }
    return (await nodesOf(server, document)).map((node) => {
        const range = toRange(node.selectionRange);
        return new vscode.CodeLens(range, { title: "$(play)\u00a0Play from here", command, arguments: [document.uri, range.start.line] });
    });
}

/** What `--start` takes. A node with parameters needs values, so they are asked for; the writer may cancel that. */
async function startOf(node: Runnable, document: vscode.TextDocument): Promise<string | undefined> {
    const link = node.link ?? node.name;
    const { line, character } = node.selectionRange.end;
    const parameters = /^\s*(\(.*\))/.exec(document.lineAt(line).text.slice(character))?.[1];
    if (parameters === undefined) {
        return link;
    }
    const values = await vscode.window.showInputBox({
        title: "Play from here",
        prompt: plainMessage(`Values for ${node.name}${parameters}, with commas between them and text in quotes.`),
    });
    return values === undefined ? undefined : `${link}(${values})`;
}

export function offerPlaying(server: Server): vscode.Disposable {
    let terminal: vscode.Terminal | undefined;

    // A menu gives the file alone, and the command palette nothing.
    async function play(uri: unknown, line: unknown): Promise<void> {
        const editor = vscode.window.activeTextEditor;
        const document = uri instanceof vscode.Uri ? await vscode.workspace.openTextDocument(uri) : editor?.document;
        const cursor = editor && editor.document === document ? editor.selection.active.line : 0;
        const node = document && nodeAt(await nodesOf(server, document), document, typeof line === "number" ? line : cursor);
        if (!document || !node) {
            void vscode.window.showInformationMessage("The story cannot start here. Put the cursor in a node of a saved script that needs no instance.");
            return;
        }
        const start = await startOf(node, document);
        if (start !== undefined) {
            terminal?.dispose();
            const pty = new PlayTerminal(server, node, start);
            terminal = vscode.window.createTerminal({ name: "plotc play", iconPath: new vscode.ThemeIcon("play"), pty });
            terminal.show();
        }
    }

    const changes = new vscode.EventEmitter<void>();
    return vscode.Disposable.from(
        changes,
        server.onState((state) => state === "starting" && changes.fire()),
        vscode.commands.registerCommand(command, play),
        vscode.languages.registerCodeLensProvider(scripts, {
            onDidChangeCodeLenses: changes.event,
            provideCodeLenses: (document) => lensesOf(server, document),
        }),
        { dispose: () => terminal?.dispose() },
    );
}
