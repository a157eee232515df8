// The VS Code extension. `plotc lsp` answers all that the protocol has words for; each other file here adds one thing
// that it has none for. Only server.ts knows how the server is run, and only program.ts which plotc that is.
import * as vscode from "vscode";

import { offerMoving } from "./move";
import { offerPlaying } from "./play";
import { offerRulePages } from "./rule_pages";
import { Server } from "./server";
import { showStatus } from "./status";
import { offerTests } from "./test_explorer";
import { offerVisualEditor } from "./visual_editor";
import { adoptYarnFiles } from "./yarn";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
    server = new Server(context.asAbsolutePath("wasm/plotc.cjs"));
    context.subscriptions.push(
        server,
        adoptYarnFiles(),
        showStatus(server),
        offerRulePages(server),
        offerPlaying(server),
        offerMoving(),
        offerTests(server),
        offerVisualEditor(server),
    );
    await server.restart();
}

export async function deactivate(): Promise<void> {
    await server?.stop();
}
