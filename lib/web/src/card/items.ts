// What a card lists: its rows, less those that an arrow or a fold stands for.
import type { Card, Row } from "../protocol/story";

/** A card folds when it has more rows than this, down to `openingRows`. */
const longestUnfolded = 14;
const openingRows = 6;
const mostOptionsFolded = 8;

export function portLines(card: Card): ReadonlySet<number> {
    const options = card.rows.filter((row) => row.member === "option").map((row) => row.line);
    return new Set([...options, ...card.ways.flatMap((way) => way.port ?? [])]);
}

/** Those that no other option holds. */
function outermostOptions(rows: readonly Row[]): Set<Row> {
    const options = new Set<Row>();
    let inside = Infinity;
    for (const row of rows) {
        if (depthOf(row) <= inside) {
            inside = row.member === "option" ? depthOf(row) : Infinity;
            if (row.member === "option") {
                options.add(row);
            }
        }
    }
    return options;
}

/** The lines that folding hides. The outermost options stay, unless there are very many, so that they can be linked. */
export function foldedLines(card: Card): ReadonlySet<number> {
    const rows = card.rows.filter((row) => row.isArrow !== true);
    const rest = rows.length > longestUnfolded ? rows.slice(openingRows) : [];
    const options = outermostOptions(rows);
    const kept = new Set(rest.filter((row) => options.has(row)).slice(0, mostOptionsFolded));
    const hidden = rest.filter((row) => !kept.has(row));
    return new Set(hidden.length > 2 ? hidden.map((row) => row.line) : []);
}

export function depthOf(row: Pick<Row, "depth"> | undefined): number {
    return row?.depth ?? 0;
}

/** The row itself, if it has no block. */
export function lastOfBlock(card: Card, row: Row): Row {
    const below = card.rows.slice(card.rows.indexOf(row) + 1);
    const stop = below.findIndex((other) => depthOf(other) <= depthOf(row));
    return (stop < 0 ? below.at(-1) : below[stop - 1]) ?? row;
}

/** The rows of the same block, itself among them. */
export function siblingsOf(card: Card, row: Row): Row[] {
    const index = card.rows.indexOf(row);
    const isOutside = (other: Row) => depthOf(other) < depthOf(row);
    const start = card.rows.slice(0, index).findLastIndex(isOutside) + 1;
    const stop = card.rows.slice(index).findIndex(isOutside);
    const block = card.rows.slice(start, stop < 0 ? undefined : index + stop);
    return block.filter((other) => depthOf(other) === depthOf(row) && !other.isArrow && other.content.is !== "comment");
}
