import { type ReactNode, useState } from "react";

import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";

interface Props<Result> {
    title: string;
    action: string;
    /** Unless it gives something, as `edit` does, the dialog stays open with what was typed. */
    submit: () => Promise<Result | undefined>;
    answer: (result: Result | undefined) => void;
    /** A button that takes the thing out, at the other end. */
    removal?: { label: string; run: () => Promise<Result | undefined> };
    isReady?: boolean;
    isWide?: boolean;
    children: ReactNode;
}

export function FormDialog<Result>({ title, action, submit, answer, removal, isReady = true, isWide, children }: Props<Result>) {
    const [isBusy, setBusy] = useState(false);
    const attempt = async (run: typeof submit) => {
        setBusy(true);
        const result = await run();
        setBusy(false);
        if (result !== undefined) {
            answer(result);
        }
    };
    const buttons = (
        <>
            {removal && (
                <Button look="quiet" style={{ marginRight: "auto" }} onClick={() => void attempt(removal.run)}>
                    {removal.label}
                </Button>
            )}
            <Button onClick={() => answer(undefined)}>Cancel</Button>
            <Button look="primary" type="submit" disabled={!isReady}>
                {action}
            </Button>
        </>
    );
    return (
        <Dialog title={title} isWide={isWide} onClose={() => answer(undefined)} onSubmit={() => void (isBusy || attempt(submit))} buttons={buttons}>
            <div className="ui-stack">{children}</div>
        </Dialog>
    );
}

export function Segments<Choice extends string>({ label, value, onChange, choices }: { label: string; value: Choice; onChange: (value: Choice) => void; choices: [Choice, string][] }) {
    return (
        <div className="ui-segments" role="group" aria-label={label}>
            {choices.map(([choice, words]) => (
                <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
                    {words}
                </button>
            ))}
        </div>
    );
}
