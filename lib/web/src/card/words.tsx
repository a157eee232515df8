// Words as they are read, with a chip for each piece of script among them.
import "./words.css";

import type { Piece } from "../protocol/story";

export function plainText(words: readonly Piece[]): string {
    return words.map((piece) => (typeof piece === "string" ? piece : piece.code)).join("");
}

export function Words({ words }: { words: readonly Piece[] }) {
    return (
        <span className="words" dir="auto">
            {words.map((piece, index) =>
                typeof piece === "string" ? (
                    <span key={index} data-piece={index}>
                        {piece}
                    </span>
                ) : (
                    <bdi key={index} data-piece={index} className="words-chip">
                        {piece.code}
                    </bdi>
                ),
            )}
        </span>
    );
}

/** A place in some words. Without an offset, it is that piece of script. */
export interface Caret {
    piece: number;
    offset?: number;
}

/** Where in a `Words` a point on the screen lies. */
export function caretAt(x: number, y: number): Caret | undefined {
    const chip = document.elementFromPoint(x, y)?.closest<HTMLElement>(".words-chip");
    if (chip) {
        return { piece: Number(chip.dataset.piece) };
    }
    // Safari has only the older of the two.
    const finder: {
        caretPositionFromPoint?: (x: number, y: number) => { offsetNode: Node; offset: number } | null;
        caretRangeFromPoint?: (x: number, y: number) => Range | null;
    } = document;
    const position = finder.caretPositionFromPoint?.(x, y);
    const range = position ? undefined : finder.caretRangeFromPoint?.(x, y);
    const holder = (position?.offsetNode ?? range?.startContainer)?.parentElement;
    const offset = position?.offset ?? range?.startOffset ?? 0;
    if (holder?.dataset.piece === undefined) {
        return undefined;
    }
    const piece = Number(holder.dataset.piece);
    return holder.matches(".words-chip") ? { piece: offset === 0 ? piece : piece + 1, offset: 0 } : { piece, offset };
}
