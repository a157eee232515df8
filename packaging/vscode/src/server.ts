// Runs `plotc lsp`, and starts it anew when something that it was started with changes.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { chooseProgram } from "./choose_program";
import { companions, scripts } from "./documents";
import { builtInProgram, type Program, reasonOf } from "./program";
import {
    type App, appRequest, changedNotification, explainRequest, type Runnable, runnablesRequest, type Status, statusNotification,
} from "./protocol";
import { ruleLink } from "./rule_pages";
import { defersToYarnSpinner, featuresOfYarnSpinner } from "./yarn";

export type ServerState = Status["state"] | "starting" | "stopped";

export function verifyTimeout(): number {
    return vscode.workspace.getConfiguration("plotc").get("verifyTimeout", 60);
}

function serverOptions(): object {
    return {
        verifyOnSave: vscode.workspace.getConfiguration("plotc").get("verifyOnSave", true),
        verifyTimeout: verifyTimeout(),
        yarn: { off: defersToYarnSpinner() ? featuresOfYarnSpinner : [] },
        ruleLink,
        status: true,
        hasGrammar: true,
        hasSuggestCommand: true,
    };
}

/** In the client's own selector they would get every feature, and plotc would be offered as a formatter of CSV. */
function syncCompanions(client: lsp.LanguageClient): void {
    const registerOptions = { documentSelector: companions, syncKind: lsp.TextDocumentSyncKind.Incremental } as const;
    const data = { id: "companions", registerOptions };
    client.getFeature(lsp.DidOpenTextDocumentNotification.method).register(data);
    client.getFeature(lsp.DidChangeTextDocumentNotification.method).register(data);
    client.getFeature(lsp.DidSaveTextDocumentNotification.method).register(data);
    client.getFeature(lsp.DidCloseTextDocumentNotification.method).register(data);
}

export class Server implements vscode.Disposable {
    /** The plotc that is the server. Tests and playing use it too, so that they agree with what is underlined. */
    program: Program;
    private readonly log = vscode.window.createOutputChannel("plotc", { log: true });
    private readonly states = new vscode.EventEmitter<ServerState>();
    readonly onState = this.states.event;
    private readonly changes = new vscode.EventEmitter<void>();
    /** The story that the visual editor shows may have changed. */
    readonly onChanged = this.changes.event;
    private client: lsp.LanguageClient | undefined;
    /** Starts and stops take turns, and requests wait for them. */
    private settled = Promise.resolve();
    private defers = defersToYarnSpinner();
    private readonly subscriptions = vscode.Disposable.from(
        this.log,
        this.states,
        this.changes,
        vscode.commands.registerCommand("plotc.restart", () => this.restart()),
        vscode.commands.registerCommand("plotc.showLog", () => this.log.show()),
        vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
        vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("plotc") && this.restart()),
        vscode.extensions.onDidChange(() => this.defers !== defersToYarnSpinner() && this.restart()),
    );

    constructor(private readonly builtInScript: string) {
        this.program = builtInProgram(builtInScript);
    }

    restart(): Promise<void> {
        return (this.settled = this.stop().then(() => this.start()).catch((error: unknown) => this.fail(error)));
    }

    stop(): Promise<void> {
        return (this.settled = this.settled.then(() => this.client?.dispose()).catch((error: unknown) => this.fail(error)));
    }

    dispose(): void {
        this.subscriptions.dispose();
    }

    /** Those of one document, or else every test in the workspace. */
    async runnables(document?: vscode.TextDocument): Promise<Runnable[]> {
        const params = document ? { textDocument: { uri: document.uri.toString() } } : {};
        return (await (await this.running()).sendRequest(runnablesRequest, params)) ?? [];
    }

    async explain(rule: string): Promise<string | undefined> {
        return (await (await this.running()).sendRequest(explainRequest, { rule }))?.markdown;
    }

    async app(): Promise<App> {
        return (await this.running()).sendRequest(appRequest, {});
    }

    /** A request of the visual editor. */
    async ask(method: string, params: object): Promise<unknown> {
        return (await this.running()).sendRequest(method, params);
    }

    private async running(): Promise<lsp.LanguageClient> {
        await this.settled;
        if (!this.client?.isRunning()) {
            throw new Error('plotc is not running. The command "plotc: Show Log" tells why.');
        }
        return this.client;
    }

    private fail(error: unknown): void {
        this.log.error(reasonOf(error));
        this.states.fire("stopped");
    }

    private async start(): Promise<void> {
        this.states.fire("starting");
        this.defers = defersToYarnSpinner();
        this.program = await chooseProgram(this.builtInScript, this.log);
        this.log.info(`Starting plotc (${this.program.label})`);
        const { command, firstArguments, env } = this.program;
        const client = new lsp.LanguageClient(
            "plotc",
            "plotc",
            { command, args: [...firstArguments, "lsp"], options: { env } },
            {
                documentSelector: scripts,
                initializationOptions: serverOptions,
                outputChannel: this.log,
                // A rename that is refused says why where it was asked for, and needs no second message with a code in it.
                revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
            },
        );
        client.onNotification(statusNotification, ({ state }) => this.states.fire(state));
        client.onNotification(changedNotification, () => this.changes.fire());
        // The client starts the server again by itself after a crash, and forgets what was registered.
        client.onDidChangeState(({ newState }) => {
            if (newState === lsp.State.Running) {
                syncCompanions(client);
                this.changes.fire();
            } else {
                this.states.fire(newState === lsp.State.Starting ? "starting" : "stopped");
            }
        });
        this.client = client;
        await client.start();
    }
}
