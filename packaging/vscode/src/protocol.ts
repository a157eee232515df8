// What plotc adds to the Language Server Protocol. docs/editors.md describes it.
import * as vscode from "vscode";
import { NotificationType, type Range, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";

/** A story test, or a node that can be played from. */
export interface Runnable {
    readonly kind: "test" | "node";
    readonly name: string;
    readonly uri: string;
    readonly range: Range;
    readonly selectionRange: Range;
    /** Where, and on what, to run plotc so that it opens the same project. */
    readonly cwd: string;
    readonly paths: readonly string[];
    /** For a node, what `plotc play --start` takes. */
    readonly link?: string;
}

export interface Status {
    readonly state: "checked" | "verifying" | "verified";
}

/** The visual editor. It comes from the server, so that the two always agree on what they say to each other. */
export interface App {
    readonly script: string;
    readonly style: string;
}

export const appRequest = new RequestType<object, App, void>("plotc/app");
export const changedNotification = new NotificationType<unknown>("plotc/changed");
export const runnablesRequest = new RequestType<{ textDocument?: TextDocumentIdentifier }, Runnable[] | null, void>("plotc/runnables");
export const explainRequest = new RequestType<{ rule: string }, { markdown: string } | null, void>("plotc/explain");
export const statusNotification = new NotificationType<Status>("plotc/status");
export const moveNodeCommand = "plotc.moveNode";

export function toRange({ start, end }: Range): vscode.Range {
    return new vscode.Range(start.line, start.character, end.line, end.character);
}
