// The page that a rule's name links to in a diagnostic.
import * as path from "node:path";
import * as vscode from "vscode";

import type { Server } from "./server";

const scheme = "plotc-rule";
const command = "plotc.explainRule";

/** A link to the page itself would open its Markdown as text. */
export const ruleLink = `command:${command}?%22{rule}%22`;

export function offerRulePages(server: Server): vscode.Disposable {
    return vscode.Disposable.from(
        vscode.workspace.registerTextDocumentContentProvider(scheme, {
            provideTextDocumentContent: (uri) => server.explain(path.posix.basename(uri.path, ".md")),
        }),
        vscode.commands.registerCommand(command, (rule: string) =>
            vscode.commands.executeCommand("markdown.showPreviewToSide", vscode.Uri.from({ scheme, path: `/${rule}.md` })),
        ),
    );
}
