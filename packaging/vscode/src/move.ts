// Asks where the node at the cursor should go. The server moves it and mends the links, or says why it cannot.
import * as path from "node:path";
import * as vscode from "vscode";

import { plainLabel } from "./plain_text";
import { moveNodeCommand } from "./protocol";

const title = "Move this node to";

async function askForNewFile(from: vscode.Uri): Promise<vscode.Uri | undefined> {
    const extension = path.extname(from.fsPath);
    const name = (await vscode.window.showInputBox({ title, prompt: "The name of the new file, which goes beside this one." }))?.trim();
    if (!name) {
        return undefined;
    }
    return vscode.Uri.file(path.resolve(path.dirname(from.fsPath), name.endsWith(extension) ? name : name + extension));
}

async function askForFile(from: vscode.Uri): Promise<vscode.Uri | undefined> {
    const others = (await vscode.workspace.findFiles(`**/*${path.extname(from.fsPath)}`))
        .filter((uri) => uri.toString() !== from.toString())
        .map((uri) => ({ label: plainLabel(vscode.workspace.asRelativePath(uri)), uri }))
        .sort((one, other) => one.label.localeCompare(other.label));
    const picked = await vscode.window.showQuickPick([...others, { label: "$(new-file) A new file...", uri: undefined }], { title });
    return picked && (picked.uri ?? askForNewFile(from));
}

export function offerMoving(): vscode.Disposable {
    return vscode.commands.registerCommand("plotc.moveNodeToFile", async () => {
        const editor = vscode.window.activeTextEditor;
        const to = editor && (await askForFile(editor.document.uri));
        if (editor && to) {
            const { line, character } = editor.selection.active;
            const move = { uri: editor.document.uri.toString(), position: { line, character }, to: to.toString() };
            await vscode.commands.executeCommand(moveNodeCommand, move);
        }
    });
}
