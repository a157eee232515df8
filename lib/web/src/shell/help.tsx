import { Fragment } from "react";

import { useStore } from "../state/store";
import { Dialog, showDialog } from "../ui/dialog";
import { Keys } from "../ui/keys";

type Shortcut = [keys: string, does: string, edits?: true];

const groups: [string, Shortcut[]][] = [
    ["Anywhere", [["/", "Search"], ["O", "The overview"], ["F6", "The next part of the window"], ["F8", "Problems"], ["Mod+Z", "Undo", true], ["Mod+Shift+Z", "Redo", true]]],
    ["On the canvas", [["Tab", "The next node"], ["←+↑+↓+→", "Pan"], ["+", "Zoom in"], ["-", "Zoom out"], ["0", "Fit to the window"], ["Esc", "Up one level"], ["Mod+A", "Select all; Shift and a drag selects some", true], ["N", "Add a node", true]]],
    ["On a node", [["Enter", "Go to its rows"], ["M", "Its menu"], ["T", "Its text"], ["P", "Play from here", true], ["A", "Add to its end", true], ["L", "Link its end", true], ["F2", "Rename", true], ["Shift+→", "Move it", true]]],
    ["On a row", [["↑+↓", "Another row"], ["Enter", "Retype or change", true], ["Shift+Enter", "A new one below; while typing, a line break", true], ["R", "Add a reply", true], ["S", "Change the speaker", true], ["C", "Its condition", true], ["L", "Link", true], ["M", "Its menu", true]]],
];

export function showHelp(): Promise<unknown> {
    const isLive = useStore.getState().host !== "page";
    return showDialog<undefined>((answer) => (
        <Dialog title="Keys" isWide onClose={() => answer(undefined)}>
            <div className="help">
                {groups.map(([title, shortcuts]) => (
                    <dl key={title}>
                        <h3 className="ui-heading">{title}</h3>
                        {shortcuts
                            .filter(([, , edits]) => isLive || !edits)
                            .map(([keys, does]) => (
                                <Fragment key={keys}>
                                    <dt>{does}</dt>
                                    <dd>
                                        <Keys keys={keys} />
                                    </dd>
                                </Fragment>
                            ))}
                    </dl>
                ))}
            </div>
        </Dialog>
    ));
}
