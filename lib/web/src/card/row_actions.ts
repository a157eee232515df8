// What can be done to a row, and what can be added to a card.
import { ArrowDown, ArrowRight, ArrowUp, Clapperboard, Diamond, Dices, FileText, GitBranch, Link, MessageSquare, Pencil, Reply, Shuffle, Trash2, Unlink, UserRound, Variable, Zap } from "lucide-react";

import { askLink } from "../canvas/linking";
import { askGuard } from "../forms/guard_dialog";
import { askTarget } from "../forms/picker";
import { askStep, assignmentStep, commandStep, isStep, parametersOf, type Step } from "../forms/step_dialog";
import type { Spot } from "../protocol/operations";
import type { Card, Row } from "../protocol/story";
import { showInTextEditor } from "../state/connection";
import { type Done, edit, refTo } from "../state/editing";
import { reveal, showPanel, useStore } from "../state/store";
import type { MenuItem } from "../ui/menu";
import { focusRow, startDraft, startReply, startRetyping } from "./draft";
import { depthOf, siblingsOf } from "./items";

export function isCutscene(card: Card): boolean {
    return useStore.getState().files.get(card.file)?.kind === "cutscene";
}

export function focusResult(done: Done | undefined): void {
    if (done?.place?.card !== undefined) {
        focusRow(done.place.card, done.place.line);
    }
}

export function showAsText(card: Card, line: number): void {
    const place = { file: card.file, card: card.key, line };
    if (useStore.getState().host === "vscode") {
        showInTextEditor(place);
    } else {
        reveal(place);
        showPanel("text");
    }
}

/** A step that needs nothing filled in is added at once. */
export async function addStep(card: Card, spot: Spot, first: Step, asks = true): Promise<void> {
    const save = (content: Step) => edit({ do: "addRow", spot, content });
    focusResult(await (asks || parametersOf(first).length > 0 ? askStep({ card, first, isNew: true, save }) : save(first)));
}

export async function addLink(card: Card, spot: Spot, plays: boolean): Promise<void> {
    const name = await askTarget(card, plays);
    if (name !== undefined) {
        await addStep(card, spot, { is: "link", name, plays }, false);
    }
}

export function additions(card: Card, spot: Spot): MenuItem[] {
    const { commands } = useStore.getState().names;
    const usual = commands.find(({ file }) => file !== undefined) ?? commands[0];
    const isDialogue = !isCutscene(card);
    return [
        isDialogue && { label: "A line", icon: MessageSquare, run: () => startDraft(card, { spot }) },
        isDialogue && { label: "An option", icon: Diamond, run: () => startDraft(card, { spot }, { member: "option" }) },
        isDialogue && { label: "A line picked at random", icon: Dices, run: () => startDraft(card, { spot }, { member: "random" }) },
        "separator",
        { label: "A command for the game…", icon: Zap, run: () => addStep(card, spot, commandStep(usual?.name ?? "")) },
        isDialogue && { label: "A change to a variable…", icon: Variable, run: () => addStep(card, spot, assignmentStep(card)) },
        { label: "Play a cutscene or a node…", icon: Clapperboard, run: () => addLink(card, spot, true) },
        isDialogue && { label: "Go to a node…", icon: ArrowRight, run: () => addLink(card, spot, false) },
    ];
}

export function openRow(card: Card, row: Row): void {
    const { content } = row;
    if (content.is === "line") {
        startRetyping(card, row);
    } else if (isStep(content)) {
        void askStep({ card, first: content, isNew: false, save: (step) => edit({ do: "setContent", row: refTo(card, row.line), content: step }) }).then(focusResult);
    } else if (content.is === "block" && row.guard !== undefined) {
        void askGuard(card, row).then(focusResult);
    } else {
        showAsText(card, row.line);
    }
}

export async function moveRow(card: Card, row: Row, step: -1 | 1): Promise<void> {
    const siblings = siblingsOf(card, row);
    const index = siblings.indexOf(row);
    const goesOnChain = (other: Row) => !other.member && (other.guard?.kind === "elif" || other.guard?.kind === "else");
    const other = step < 0 ? siblings[index - 1] : siblings.slice(index + 1).find((below) => !goesOnChain(below));
    if (other !== undefined && index >= 0) {
        focusResult(await edit({ do: "moveRow", row: refTo(card, row.line), spot: step < 0 ? { before: refTo(card, other.line) } : { after: refTo(card, other.line) } }));
    }
}

export async function deleteRow(card: Card, row: Row): Promise<void> {
    if (await edit({ do: "deleteRow", row: refTo(card, row.line) })) {
        focusRow(card.key, card.rows.findLast((other) => other.line < row.line && !other.isArrow)?.line);
    }
}

export function holdsRows(row: Row): boolean {
    return row.content.is === "block" || (row.member !== undefined && row.content.is !== "link");
}

export function takesReply(row: Row): boolean {
    return row.content.is === "line";
}

export function rowMenu(card: Card, row: Row, pickSpeaker: () => void): MenuItem[] {
    const ref = refTo(card, row.line);
    const isLine = row.content.is === "line";
    const canBeGuarded = !isCutscene(card) && !["comment", "broken", "order", "separator"].includes(row.content.is);
    const isLinked = card.ways.some((way) => way.port === row.line && way.kind !== "handed");
    const siblings = siblingsOf(card, row);
    const above = siblings[siblings.indexOf(row) - 1];
    const opensGroup = row.member === "random" && above?.member !== "random" && above?.content.is !== "order";
    const block = card.rows.slice(card.rows.indexOf(row) + 1);
    const stop = block.findIndex((other) => depthOf(other) <= depthOf(row));
    const lastChild = block.slice(0, stop < 0 ? undefined : stop).findLast((other) => depthOf(other) === depthOf(row) + 1 && !other.isArrow && other.content.is !== "comment");
    return [
        { label: isLine ? "Retype" : "Change…", icon: Pencil, keys: "Enter", run: () => openRow(card, row) },
        isLine && { label: "Change the speaker…", icon: UserRound, keys: "S", run: pickSpeaker },
        canBeGuarded && { label: row.guard ? "Change the condition…" : "Add a condition…", icon: GitBranch, keys: "C", run: () => askGuard(card, row).then(focusResult) },
        "separator",
        takesReply(row) && { label: "Add a reply", icon: Reply, keys: "R", run: () => startReply(card, row) },
        takesReply(row) && { label: row.member === "option" ? "Add a random reply" : "Add another, picked at random", icon: Dices, keys: "Shift+R", run: () => startReply(card, row, true) },
        opensGroup && { label: "Give these an order…", icon: Shuffle, run: () => askStep({ card, first: { is: "order", name: "shuffle" }, isNew: true, save: (content) => edit({ do: "addRow", spot: { before: ref }, content }) }) },
        holdsRows(row) && { label: "Add inside", items: additions(card, lastChild ? { after: refTo(card, lastChild.line) } : { inside: ref }) },
        row.content.is !== "comment" && { label: "Add below", items: additions(card, { after: ref }) },
        row.content.is !== "comment" && { label: "Add above", items: additions(card, { before: ref }) },
        "separator",
        (holdsRows(row) || row.content.is === "link") && { label: "Link to…", icon: Link, keys: "L", run: () => askLink(card, row.line) },
        isLinked && { label: "Unlink", icon: Unlink, run: () => edit({ do: "unlink", port: ref }) },
        "separator",
        { label: "Move up", icon: ArrowUp, keys: "Alt+↑", isDisabled: siblings.indexOf(row) <= 0, run: () => moveRow(card, row, -1) },
        { label: "Move down", icon: ArrowDown, keys: "Alt+↓", isDisabled: !siblings.includes(row) || siblings.at(-1) === row, run: () => moveRow(card, row, 1) },
        { label: "Show in the text", icon: FileText, run: () => showAsText(card, row.line) },
        { label: "Delete", icon: Trash2, keys: "Del", isDanger: true, run: () => deleteRow(card, row) },
    ];
}
