// Prefers a native plotc, which is faster and is the version that the team's hooks run.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

import { plainMessage } from "./plain_text";
import { builtInProgram, flawOf, nativeProgram, placesOnPath, type Program } from "./program";

function fullPathOf(setting: string): string {
    const base = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
    // Windows' "Copy as path" puts quotes around it.
    const bare = setting.replace(/^"(.*)"$/, "$1");
    return /^~[\\/]/.test(bare) ? path.join(homedir(), bare.slice(2)) : path.resolve(base, bare);
}

async function warnOfSetting(message: string): Promise<void> {
    if (await vscode.window.showWarningMessage(plainMessage(message), "Open Settings")) {
        await vscode.commands.executeCommand("workbench.action.openSettings", "plotc.path");
    }
}

export async function chooseProgram(builtInScript: string, log: vscode.LogOutputChannel): Promise<Program> {
    // Even the PATH can lead into the open folder, as node_modules/.bin often does.
    if (!vscode.workspace.isTrusted) {
        return builtInProgram(builtInScript);
    }
    const setting = vscode.workspace.getConfiguration("plotc").get("path", "").trim();
    const places = setting ? [fullPathOf(setting)] : placesOnPath(process.env.PATH ?? "").filter(existsSync);
    for (const place of places) {
        const flaw = await flawOf(nativeProgram(place));
        if (flaw === undefined) {
            return nativeProgram(place);
        }
        log.warn(`Passed over ${place}: ${flaw}`);
        if (setting) {
            void warnOfSetting(`The setting plotc.path names ${place}, but ${flaw}. The built-in plotc is used instead.`);
        }
    }
    return builtInProgram(builtInScript);
}
