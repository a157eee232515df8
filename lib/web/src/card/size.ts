// How tall a card will be, for laying out those that are not in the page. The numbers follow card.css.
import type { Card, Row } from "../protocol/story";
import { contentLabel, guardLabel } from "../state/naming";
import { depthOf, foldedLines } from "./items";
import { plainText } from "./words";

export const CARD_WIDTH = 300;
const headerAndFoot = 38 + 10 + 34;
const lineHeight = 18;
/** From U+1100 on, most letters are twice as wide as Latin ones. */
const wideLetters = /[\u1100-\u1fff\u2e80-\uffff]/g;

function linesOf(text: string, width: number): number {
    return text.split("\n").reduce((lines, part) => {
        const letters = part.length + (part.match(wideLetters)?.length ?? 0);
        return lines + Math.max(1, Math.ceil((letters * 6.9) / width));
    }, 0);
}

function heightOf(card: Card, row: Row): number {
    const width = 250 - Math.min(depthOf(row), 6) * 14 - (row.member === undefined ? 0 : 18);
    const guard = row.guard === undefined ? 0 : 4 + lineHeight * linesOf(guardLabel(row.guard), width);
    if (row.content.is === "line") {
        const speaker = row.content.speaker === undefined ? 0 : 16;
        return guard + speaker + 14 + lineHeight * linesOf(plainText(row.content.words), width);
    }
    return row.content.is === "block" ? guard + 4 : guard + 10 + lineHeight * linesOf(row.borrowed ?? contentLabel(row.content, card.file).join(" "), width - 16);
}

const heights = new WeakMap<Card, number>();

/** In pixels. It is the same for a card each time that it is asked for. */
export function estimateHeight(card: Card, folds: boolean): number {
    let height = heights.get(card);
    if (height === undefined) {
        const folded = folds ? foldedLines(card) : new Set();
        const listed = card.rows.filter((row) => row.isArrow !== true);
        const gapBefore = (index: number) => (folded.has(listed[index - 1]?.line ?? -1) ? 8 : 0);
        const rows = listed.reduce((sum, row, index) => (folded.has(row.line) ? sum : sum + gapBefore(index) + heightOf(card, row)), 0);
        height = headerAndFoot + Math.max(rows, 36) + (folded.size > 0 ? 28 : 0) + (card.parameters === undefined ? 0 : 26);
        heights.set(card, height);
    }
    return height;
}
