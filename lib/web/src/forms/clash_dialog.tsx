import "./forms.css";

import { Button } from "../ui/button";
import { Dialog, showDialog } from "../ui/dialog";
import { Field } from "./value_field";

export type Kept = "theirs" | "both" | "mine";

/** Another program has changed what the writer was typing over. `theirs` is undefined if it is gone altogether. */
export function askWhichToKeep(mine: string, theirs: string | undefined, ways: readonly Kept[]): Promise<Kept> {
    const labels = { theirs: theirs === undefined ? "Drop mine" : "Keep theirs", both: theirs === undefined ? "Add mine at the end" : "Keep both", mine: "Use mine" };
    return showDialog((answer) => (
        <Dialog
            title="This was changed while you were typing"
            isWide
            needsAnswer
            onClose={() => undefined}
            buttons={ways.map((way) => (
                <Button key={way} look={way === "both" ? "primary" : "plain"} onClick={() => answer(way)}>
                    {labels[way]}
                </Button>
            ))}
        >
            <div className="ui-stack">
                <p className="ui-hint">Another program or tab has changed the file. Nothing has been overwritten.</p>
                <div className="clash">
                    <Field label="In the file now">
                        <textarea className="ui-input" aria-label="In the file now" readOnly value={theirs ?? ""} placeholder="It is gone." />
                    </Field>
                    <Field label="What you typed">
                        <textarea className="ui-input" aria-label="What you typed" readOnly value={mine} />
                    </Field>
                </div>
            </div>
        </Dialog>
    ));
}
