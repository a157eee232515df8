// Yarn files, with Yarn Spinner's extension and without it.
import * as vscode from "vscode";

/** What its language server does too. plotc's warnings, their fixes and the findings of `verify` are not among them. */
export const featuresOfYarnSpinner = [
    "compileErrors", "completion", "definition", "hover", "references", "rename", "semanticTokens", "signatureHelp",
    "symbols", "workspaceSymbols",
];

export function defersToYarnSpinner(): boolean {
    const isInstalled = vscode.extensions.getExtension("SecretLab.yarn-spinner") !== undefined;
    return isInstalled && vscode.workspace.getConfiguration("plotc").get("deferToYarnSpinner", true);
}

/** The manifest does not claim `.yarn`, as that could take it from Yarn Spinner. This takes only what nobody else has. */
export function adoptYarnFiles(): vscode.Disposable {
    const adopt = (document: vscode.TextDocument): void => {
        if (document.languageId === "plaintext" && /\.yarn$/i.test(document.uri.path)) {
            void vscode.languages.setTextDocumentLanguage(document, "plotc-yarn");
        }
    };
    vscode.workspace.textDocuments.forEach(adopt);
    return vscode.workspace.onDidOpenTextDocument(adopt);
}
