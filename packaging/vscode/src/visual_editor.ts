// The visual editor, beside the text. The server gives the app and answers it; this only carries the messages, and the cursor.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { ErrorCodes, ResponseError } from "vscode-languageclient/node";

import type { News, Trouble } from "../../../lib/web/src/protocol/methods";
import type { FromExtension, ToExtension } from "../../../lib/web/src/protocol/webview";
import { saveStory, scripts } from "./documents";
import { reasonOf } from "./program";
import type { App } from "./protocol";
import type { Server } from "./server";

function pageOf({ script, style }: App): string {
    const nonce = randomUUID();
    const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'unsafe-inline'; font-src data:; img-src data:`;
    const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style>`;
    return `<!doctype html><html lang="en"><head>${head}</head><body><script nonce="${nonce}">${script}\n</script></body></html>`;
}

function isOnScript(editor: vscode.TextEditor | undefined): editor is vscode.TextEditor {
    return editor?.document.uri.scheme === "file" && vscode.languages.match(scripts, editor.document) > 0;
}

function troubleOf(error: unknown): Trouble {
    if (!(error instanceof ResponseError)) {
        return { cause: "lost" };
    }
    return (error.data as Trouble | undefined) ?? { cause: "refused" };
}

class Canvas {
    private readonly panel = vscode.window.createWebviewPanel("plotc.canvas", "Story", vscode.ViewColumn.Beside, {
        enableScripts: true,
        // Words that are being typed must outlast a look at another tab.
        retainContextWhenHidden: true,
        localResourceRoots: [],
    });
    private text = vscode.window.activeTextEditor;
    private hasStory = false;

    constructor(
        private readonly server: Server,
        app: App,
        onClosed: () => void,
    ) {
        const listeners = vscode.Disposable.from(
            this.panel.webview.onDidReceiveMessage((message: ToExtension) => ("uri" in message ? this.showText(message) : this.answer(message))),
            server.onChanged(() => this.tell({ is: "changed" })),
            server.onState((state) => state !== "starting" && this.tell({ is: "connection", isUp: state !== "stopped" })),
            vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
            // A selection of no kind was moved by an edit, such as the app's own, and not by the writer.
            vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => kind !== undefined && this.follow(textEditor)),
        );
        this.panel.onDidDispose(() => {
            listeners.dispose();
            onClosed();
        });
        this.panel.webview.html = pageOf(app);
    }

    show(): void {
        this.follow(vscode.window.activeTextEditor);
        this.panel.reveal();
    }

    private post(message: FromExtension): void {
        void this.panel.webview.postMessage(message);
    }

    private tell(news: News): void {
        this.post({ news });
    }

    private follow(editor: vscode.TextEditor | undefined): void {
        if (isOnScript(editor)) {
            this.text = editor;
            this.tell({ is: "cursor", uri: editor.document.uri.toString(), line: editor.selection.active.line });
        }
    }

    private async answer({ id, method, params }: Extract<ToExtension, { id: number }>): Promise<void> {
        const opening = !this.hasStory && isOnScript(this.text) ? { uri: this.text.document.uri.toString() } : {};
        try {
            this.post({ id, result: await this.server.ask(method, { ...opening, ...params }) });
        } catch (error) {
            this.post({ id, error: { message: reasonOf(error), trouble: troubleOf(error) } });
            return;
        }
        if (!this.hasStory) {
            this.hasStory = true;
            this.follow(this.text);
        }
    }

    private async showText({ uri, line }: Extract<ToExtension, { uri: string }>): Promise<void> {
        const viewColumn = this.text?.viewColumn ?? vscode.ViewColumn.One;
        await vscode.window.showTextDocument(vscode.Uri.parse(uri), { viewColumn, selection: new vscode.Range(line, 0, line, 0) });
    }
}

export function offerVisualEditor(server: Server): vscode.Disposable {
    let canvas: Canvas | undefined;

    async function open(): Promise<void> {
        if (canvas) {
            canvas.show();
            return;
        }
        const app = await server.app().catch((error: unknown) => {
            const isTooOld = error instanceof ResponseError && error.code === ErrorCodes.MethodNotFound;
            throw isTooOld ? new Error(`This plotc (${server.program.label}) has no visual editor. Install a newer one.`) : error;
        });
        canvas ??= new Canvas(server, app, () => (canvas = undefined));
    }

    return vscode.Disposable.from(
        vscode.commands.registerCommand("plotc.openVisualEditor", open),
        vscode.commands.registerCommand("plotc.saveStory", saveStory),
    );
}
