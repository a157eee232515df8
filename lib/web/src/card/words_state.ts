// Words as a CodeMirror document. A piece of script lies in it between two noncharacters, so that undo, cut and paste
// carry it as they do any text, and is drawn as one chip that the caret steps over.
import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

import type { Piece } from "../protocol/story";
import type { Caret } from "./words";

const chips = /\ufdd0([^\ufdd0\ufdd1]*)\ufdd1/g;
const fences = /[\ufdd0\ufdd1]/g;

export function toDocument(words: readonly Piece[]): string {
    return words.map((piece) => (typeof piece === "string" ? piece : `\ufdd0${piece.code}\ufdd1`)).join("");
}

export function fromDocument(text: string): Piece[] {
    return text.split(chips).flatMap<Piece>((part, index) => (index % 2 === 1 ? { code: part } : part === "" ? [] : part));
}

export function areSameWords(a: readonly Piece[], b: readonly Piece[]): boolean {
    return toDocument(a) === toDocument(b);
}

export function isBlank(words: readonly Piece[]): boolean {
    return /^[ \t\n]*$/.test(toDocument(words));
}

export function positionOf(words: readonly Piece[], caret: Caret): number {
    return Math.min(toDocument(words.slice(0, caret.piece)).length + (caret.offset ?? 0), toDocument(words).length);
}

interface Chip {
    from: number;
    to: number;
    code: string;
}

export function chipsIn(state: EditorState): Chip[] {
    return [...state.doc.toString().matchAll(chips)].map((found) => ({
        from: found.index,
        to: found.index + found[0].length,
        code: found[1] ?? "",
    }));
}

class ChipWidget extends WidgetType {
    constructor(readonly code: string) {
        super();
    }

    override eq(other: ChipWidget): boolean {
        return other.code === this.code;
    }

    override toDOM(): HTMLElement {
        const chip = document.createElement("bdi");
        chip.className = "words-chip";
        chip.textContent = this.code;
        return chip;
    }

    override ignoreEvent(): boolean {
        return false;
    }
}

function drawChips(state: EditorState): DecorationSet {
    return Decoration.set(chipsIn(state).map(({ from, to, code }) => Decoration.replace({ widget: new ChipWidget(code) }).range(from, to)));
}

const chipField = StateField.define<DecorationSet>({
    create: drawChips,
    update: (drawn, change) => (change.docChanged ? drawChips(change.state) : drawn),
    provide: (field) => [EditorView.decorations.from(field), EditorView.atomicRanges.of((view) => view.state.field(field))],
});

/** Other programs get no noncharacters, and what was copied here gets its chips back when it is pasted here. */
let lastCopied = "";

export const wordsAsDocument: Extension = [
    chipField,
    EditorView.clipboardOutputFilter.of((text) => {
        lastCopied = text;
        return text.replace(fences, "");
    }),
    EditorView.clipboardInputFilter.of((text) =>
        text === lastCopied.replace(fences, "") ? lastCopied : text.replace(fences, "").replace(/\r\n?/g, "\n"),
    ),
];
