import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { Fragment, type ReactNode, useState } from "react";
import { create } from "zustand";

import { Button } from "./button";
import { giveFocusBack, keepsItsEvents, stayWhileComposing } from "./floating";

interface DialogProps {
    title: string;
    onClose: () => void;
    /** Enter in a field calls it, as does a button of type `submit`. */
    onSubmit?: () => void;
    buttons?: ReactNode;
    isWide?: boolean;
    /** Only its buttons close it, for a choice that must not be made by a stray key or click. */
    needsAnswer?: boolean;
    children?: ReactNode;
}

/** It is open for as long as it is rendered. The focus goes to what has `autoFocus`, or else to its first control. */
export function Dialog({ title, onClose, onSubmit, buttons, isWide = false, needsAnswer = false, children }: DialogProps) {
    const [opener] = useState(document.activeElement);
    return (
        <Radix.Root open onOpenChange={needsAnswer ? undefined : onClose}>
            <Radix.Portal>
                <Radix.Overlay className="ui-overlay" {...keepsItsEvents} />
                <Radix.Content
                    className={`ui-dialog nokey ${isWide ? "ui-wide" : ""}`}
                    aria-describedby={undefined}
                    onEscapeKeyDown={stayWhileComposing}
                    onCloseAutoFocus={(event) => {
                        event.preventDefault();
                        giveFocusBack(opener);
                    }}
                    {...keepsItsEvents}
                >
                    <form
                        onSubmit={(event) => {
                            event.preventDefault();
                            event.stopPropagation();
                            onSubmit?.();
                        }}
                    >
                        <Radix.Title className="ui-dialog-title">{title}</Radix.Title>
                        {children !== undefined && <div className="ui-dialog-body">{children}</div>}
                        {buttons !== undefined && <div className="ui-dialog-buttons">{buttons}</div>}
                    </form>
                    {!needsAnswer && <Button look="quiet" icon={X} className="ui-icon-button ui-dialog-close" aria-label="Close" onClick={onClose} />}
                </Radix.Content>
            </Radix.Portal>
        </Radix.Root>
    );
}

const useDialogs = create<{ open: { id: number; dialog: ReactNode }[] }>(() => ({ open: [] }));
let lastId = 0;

/** Shows a `Dialog` until it calls `answer`. */
export function showDialog<Answer>(render: (answer: (value: Answer) => void) => ReactNode): Promise<Answer> {
    return new Promise((resolve) => {
        const id = ++lastId;
        const dialog = render((value) => {
            useDialogs.setState(({ open }) => ({ open: open.filter((other) => other.id !== id) }));
            resolve(value);
        });
        useDialogs.setState(({ open }) => ({ open: [...open, { id, dialog }] }));
    });
}

export function Dialogs() {
    return useDialogs((state) => state.open).map(({ id, dialog }) => <Fragment key={id}>{dialog}</Fragment>);
}

interface Question {
    title: string;
    body?: ReactNode;
    /** What the button that agrees says: a verb, such as "Delete". */
    action: string;
}

export function confirm({ title, body, action, isDanger = false }: Question & { isDanger?: boolean }): Promise<boolean> {
    return showDialog((answer) => (
        <Dialog
            title={title}
            onClose={() => answer(false)}
            buttons={
                <>
                    <Button onClick={() => answer(false)}>Cancel</Button>
                    <Button look={isDanger ? "danger" : "primary"} autoFocus onClick={() => answer(true)}>
                        {action}
                    </Button>
                </>
            }
        >
            {body}
        </Dialog>
    ));
}

interface TextQuestion extends Question {
    label: string;
    value?: string;
    placeholder?: string;
    /** Uses the text. Unless it gives something truthy, as `edit` does, the dialog stays open with what was typed. */
    submit?: (text: string) => Promise<unknown>;
}

function TextDialog({ question, answer }: { question: TextQuestion; answer: (text: string | undefined) => void }) {
    const [text, setText] = useState(question.value ?? "");
    const [isBusy, setBusy] = useState(false);
    const isReady = text.trim() !== "" && !isBusy;
    const submit = async () => {
        setBusy(true);
        if (question.submit === undefined || Boolean(await question.submit(text.trim()))) {
            answer(text.trim());
        }
        setBusy(false);
    };
    return (
        <Dialog
            title={question.title}
            onClose={() => answer(undefined)}
            onSubmit={() => void (isReady && submit())}
            buttons={
                <>
                    <Button onClick={() => answer(undefined)}>Cancel</Button>
                    <Button look="primary" type="submit" disabled={!isReady}>
                        {question.action}
                    </Button>
                </>
            }
        >
            {question.body}
            <label className="ui-field">
                <span>{question.label}</span>
                <input
                    className="ui-input"
                    autoFocus
                    value={text}
                    placeholder={question.placeholder}
                    onFocus={(event) => event.target.select()}
                    onChange={(event) => setText(event.target.value)}
                />
            </label>
        </Dialog>
    );
}

/** It gives undefined if the writer cancels. */
export function askText(question: TextQuestion): Promise<string | undefined> {
    return showDialog((answer) => <TextDialog question={question} answer={answer} />);
}
