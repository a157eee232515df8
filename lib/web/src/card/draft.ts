// The words that are being typed on a card. They are kept here, and not in its editor, so that they outlast a card that
// scrolls away, a change from outside, a failed save and a lost connection.
import { create } from "zustand";

import { askWhichToKeep } from "../forms/clash_dialog";
import type { Operation, RowRef, Spot } from "../protocol/operations";
import type { Card, CardKey, Piece, Row } from "../protocol/story";
import { type Done, edit, refTo } from "../state/editing";
import { useStore } from "../state/store";
import { toast } from "../ui/toast";
import { nextVoice, type Voice, voiceOn } from "./speakers";
import { type Caret, plainText } from "./words";
import { areSameWords, isBlank } from "./words_state";

export type Purpose = { retypes: RowRef; was: readonly Piece[] } | { repliesTo: RowRef } | { spot: Spot };

export interface Draft extends Voice {
    id: number;
    card: CardKey;
    purpose: Purpose;
    member?: Row["member"];
    words: Piece[];
    caret?: Caret;
    isUnsaved?: boolean;
}

export const useDraft = create<{ draft?: Draft; focus?: { card: CardKey; line?: number } }>(() => ({}));
let lastId = 0;
let committing: Promise<boolean> | undefined;

export function updateDraft(change: Partial<Draft>): void {
    useDraft.setState(({ draft }) => ({ draft: draft && { ...draft, ...change } }));
}

/** Without a line, the focus goes to the card itself. */
export function focusRow(card: CardKey, line?: number): void {
    useDraft.setState({ focus: { card, line } });
}

export function anchorOf(purpose: Purpose): RowRef | undefined {
    if ("spot" in purpose) {
        const { spot } = purpose;
        return "before" in spot ? spot.before : "after" in spot ? spot.after : "inside" in spot ? spot.inside : undefined;
    }
    return "retypes" in purpose ? purpose.retypes : purpose.repliesTo;
}

/** The row that has this text now, or else the one that has its place. */
export function rowAt(card: Card, { line, source }: RowRef): Row | undefined {
    const lines = card.text.split("\n");
    const found = lines[line] === source || !lines.includes(source) ? line : lines.indexOf(source);
    return card.rows.find((row) => row.line === found);
}

function operationFor({ purpose, words, speaker, member }: Draft): Operation {
    if ("retypes" in purpose) {
        return { do: "retype", row: purpose.retypes, words };
    }
    return "repliesTo" in purpose
        ? { do: "addReply", row: purpose.repliesTo, words, speaker, isRandom: member === "random" }
        : { do: "addRow", spot: purpose.spot, member, content: { is: "line", words, speaker } };
}

async function settleClash(draft: Draft): Promise<Done | undefined> {
    const card = useStore.getState().cards.get(draft.card);
    const row = card && "retypes" in draft.purpose ? rowAt(card, draft.purpose.retypes) : undefined;
    const theirs = row?.content.is === "line" ? plainText(row.content.words) : undefined;
    const kept = await askWhichToKeep(plainText(draft.words), theirs, card === undefined ? ["theirs"] : theirs === undefined ? ["theirs", "both"] : ["theirs", "mine", "both"]);
    if (card === undefined || kept === "theirs") {
        return { notes: [] };
    }
    const now = row && theirs !== undefined ? refTo(card, row.line) : undefined;
    return edit(operationFor({ ...draft, purpose: kept === "mine" && now ? { retypes: now, was: [] } : { spot: now ? { after: now } : { end: card.key } } }));
}

function heardBefore(card: Card, line: number): Voice[] {
    return card.rows.flatMap((row) => (row.line <= line && row.content.is === "line" ? { speaker: row.content.speaker, side: row.side } : []));
}

function usualVoice(card: Card, purpose: Purpose, member: Row["member"]): Voice {
    const anchor = anchorOf(purpose);
    const heard = heardBefore(card, anchor?.line ?? Infinity);
    if (member === "option") {
        const sibling = card.rows.findLast((row) => row.member === "option" && row.content.is === "line");
        return sibling?.content.is === "line" ? { speaker: sibling.content.speaker, side: sibling.side } : voiceOn("player", heard);
    }
    if ("repliesTo" in purpose || heard.length === 0 || (anchor && rowAt(card, anchor)?.member === "option")) {
        // A new node most likely goes on with whoever spoke in the one that leads to it.
        const before = [...useStore.getState().cards.values()].find(({ ways }) => ways.some(({ to }) => to === card.key));
        return voiceOn("npc", [...(before ? heardBefore(before, Infinity) : []), ...heard]);
    }
    return nextVoice(heard);
}

function begin(card: Card, purpose: Purpose, rest: Partial<Draft>): void {
    useDraft.setState({ draft: { id: ++lastId, card: card.key, purpose, words: [], ...usualVoice(card, purpose, rest.member), ...rest } });
}

/** A quick writer begins the next line while this one is being saved, and those letters land at the end of this one. */
function typedSince(saved: Draft): Piece[] {
    const [before, now] = [plainText(saved.words), plainText(useDraft.getState().draft?.words ?? [])];
    return now.length > before.length && now.startsWith(before) ? [now.slice(before.length)] : [];
}

async function commit(draft: Draft, goesOn: boolean, takesFocus: boolean): Promise<boolean> {
    const { purpose, words, member } = draft;
    const isIdle = "retypes" in purpose ? areSameWords(words, purpose.was) : isBlank(words);
    const emptied: Operation | undefined = "retypes" in purpose && isBlank(words) ? { do: "deleteRow", row: purpose.retypes } : undefined;
    const done = isIdle ? undefined : await edit(emptied ?? operationFor(draft), () => settleClash(draft));
    if (!isIdle && done === undefined) {
        updateDraft({ isUnsaved: true });
        return false;
    }
    const card = useStore.getState().cards.get(draft.card);
    const line = done?.place?.card === draft.card ? done.place.line : undefined;
    const typedAhead = typedSince(draft);
    useDraft.setState({ draft: undefined });
    if (card && line !== undefined && !emptied && (typedAhead.length > 0 || (goesOn && !("retypes" in purpose)))) {
        const voice = member ? { member, speaker: draft.speaker, side: draft.side } : {};
        begin(card, { spot: { after: refTo(card, line) } }, { ...voice, words: typedAhead });
    } else if (takesFocus) {
        focusRow(draft.card, line ?? anchorOf(purpose)?.line);
    }
    return true;
}

/** Gives whether the words are safe. With `goesOn`, a new line is followed by a draft of the next. */
export function commitDraft({ goesOn = false, takesFocus = false } = {}): Promise<boolean> {
    const { draft } = useDraft.getState();
    committing ??= (draft ? commit(draft, goesOn, takesFocus) : Promise.resolve(true)).finally(() => (committing = undefined));
    return committing;
}

export function cancelDraft(): void {
    const { draft } = useDraft.getState();
    useDraft.setState({ draft: undefined });
    if (draft) {
        focusRow(draft.card, anchorOf(draft.purpose)?.line);
    }
}

/** Words that could not be saved are never replaced by a new draft. */
export function startDraft(card: Card, purpose: Purpose, rest: Partial<Draft> = {}): void {
    if (useDraft.getState().draft === undefined) {
        begin(card, purpose, rest);
        return;
    }
    void commitDraft().then((isSafe) => (isSafe ? begin(card, purpose, rest) : toast("Save or cancel the line that you were typing first.")));
}

export function startRetyping(card: Card, row: Row, caret?: Caret): void {
    if (row.content.is === "line") {
        const { words, speaker } = row.content;
        startDraft(card, { retypes: refTo(card, row.line), was: words }, { words, speaker, side: row.side, member: row.member, caret });
    }
}

export function startReply(card: Card, row: Row, isRandom = false): void {
    const isOption = row.member !== "option" && row.side !== "player";
    const voice = isRandom && row.member !== "option" && row.content.is === "line" ? { speaker: row.content.speaker, side: row.side } : {};
    startDraft(card, { repliesTo: refTo(card, row.line) }, { member: isRandom ? "random" : isOption ? "option" : undefined, ...voice });
}
