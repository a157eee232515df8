// Says, beside the language's name in the status bar, which plotc is running and what it is doing.
import * as vscode from "vscode";

import { scripts } from "./documents";
import type { Server, ServerState } from "./server";

const wording: Record<ServerState, string> = {
    starting: "plotc is starting",
    checked: "plotc has checked the story",
    verifying: "plotc is searching every playthrough",
    verified: "plotc has finished its search",
    stopped: "plotc has stopped",
};

export function showStatus(server: Server): vscode.Disposable {
    const item = vscode.languages.createLanguageStatusItem("plotc.status", scripts);
    item.name = "plotc";
    item.command = { title: "Show Log", command: "plotc.showLog" };
    const listener = server.onState((state) => {
        item.text = wording[state];
        item.detail = server.program.label;
        item.busy = state === "starting" || state === "verifying";
        item.severity = state === "stopped" ? vscode.LanguageStatusSeverity.Error : vscode.LanguageStatusSeverity.Information;
    });
    return vscode.Disposable.from(item, listener);
}
