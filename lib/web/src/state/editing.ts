// Every change to the story goes through here.
import { RequestError } from "../protocol/methods";
import type { Operation, Outcome, RowRef } from "../protocol/operations";
import type { Card, Place } from "../protocol/story";
import { confirm } from "../ui/dialog";
import { toast } from "../ui/toast";
import { ask, refresh } from "./connection";
import { placeAt, reveal, useStore } from "./store";

/** Take it when the writer begins a change, so that plotc can tell if another program has changed the row since. */
export function refTo(card: Card, line: number): RowRef {
    return { card: card.key, line, source: card.text.split("\n")[line] ?? "" };
}

export interface Done extends Outcome {
    /** What was made or changed. */
    place?: Place;
}

/** plotc's messages begin in lower case, to follow "error:". */
export function asSentence(text: string): string {
    return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$|^$/.test(text) ? "" : ".");
}

export function tellOf(error: unknown): void {
    const { message, trouble } = error instanceof RequestError ? error : new RequestError(String(error), { cause: "refused" });
    if (trouble.cause === "lost" || trouble.cause === "not-saved") {
        toast(`Not saved: ${message}.`, { kind: "error", help: `Your words are still here. ${asSentence(trouble.help ?? "")}`, lasts: trouble.cause === "not-saved" });
    } else {
        toast(asSentence(message), { kind: "error", help: trouble.help ? asSentence(trouble.help) : undefined });
    }
}

let lastChange: Promise<unknown> = Promise.resolve();

function inTurn(send: () => Promise<Outcome>): Promise<Done> {
    useStore.setState(({ saving }) => ({ saving: saving + 1 }));
    const done = lastChange.then(async () => {
        const outcome = await send().finally(async () => {
            await refresh();
            useStore.setState(({ saving }) => ({ saving: saving - 1 }));
        });
        return { ...outcome, place: outcome.file === undefined || outcome.line === undefined ? undefined : placeAt(outcome.file, outcome.line) };
    });
    lastChange = done.catch(() => undefined);
    return done;
}

/**
 * Makes a change, after those that were asked for before it, and is done once the store shows it. It never rejects: if
 * the change is not made, the writer has been told why, and it gives undefined. The caller then keeps what was typed.
 */
export async function edit(operation: Operation, onClash?: () => Promise<Done | undefined>): Promise<Done | undefined> {
    try {
        const done = await inTurn(() => ask("plotc/edit", { operation }));
        if (done.notes.length > 0) {
            toast(done.notes[0] ?? "", { help: done.notes.slice(1, 6).join("\n") || undefined });
        }
        return done;
    } catch (error) {
        const cause = error instanceof RequestError ? error.trouble.cause : undefined;
        if (cause === "clash" && onClash !== undefined) {
            return onClash();
        }
        if (cause === "breaks-saves" && error instanceof Error) {
            const body = `${asSentence(error.message)} That matters only if players have saved games already.`;
            const isAgreed = await confirm({ title: "Break old saves?", body, action: "Change it anyway", isDanger: true });
            return isAgreed ? edit({ ...operation, breaksSaves: true } as Operation) : undefined;
        }
        tellOf(error);
        return undefined;
    }
}

export async function stepThroughHistory(direction: "undo" | "redo"): Promise<void> {
    const { workspace, saving } = useStore.getState();
    if (!workspace?.[direction] && saving === 0) {
        return;
    }
    const done = await inTurn(() => ask(`plotc/${direction}`, {})).catch(tellOf);
    if (done?.place?.card !== undefined && done.place.file !== useStore.getState().openFile) {
        reveal(done.place);
    }
}
