// Which open files are part of a story.
import * as vscode from "vscode";

const ownLanguages = ["plotc-dlg", "plotc-plot", "plotc-playtest"];

/** Yarn goes by the file's name, since its language may be another extension's. */
export const scripts = [
    ...ownLanguages.map((language) => ({ scheme: "file", language })),
    ...[...ownLanguages, "plotc-yarn"].map((language) => ({ scheme: "untitled", language })),
    { scheme: "file", pattern: "**/*.yarn" },
];

/** Settings and translations. The server reads them as they are typed, but is not their formatter or anything else. */
export const companions = [{ scheme: "file", pattern: "**/{plotc.toml,*.yarnproject,*.po,*.xlf,*.xliff,*.csv}" }];

/** plotc's verbs read the disk, so what is on the screen must get there first. Gives whether it all did. */
export async function saveStory(): Promise<boolean> {
    const unsaved = vscode.workspace.textDocuments.filter(
        (document) => document.isDirty && !document.isUntitled && vscode.languages.match([...scripts, ...companions], document) > 0,
    );
    return (await Promise.all(unsaved.map(async (document) => document.save()))).every(Boolean);
}
