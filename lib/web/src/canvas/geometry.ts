import type { Point } from "../protocol/operations";

export interface Size {
    width: number;
    height: number;
}

export type Rect = Point & Size;

export function overlaps(a: Rect, b: Rect): boolean {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function holds(outer: Rect, inner: Rect): boolean {
    return (
        inner.x >= outer.x &&
        inner.y >= outer.y &&
        inner.x + inner.width <= outer.x + outer.width &&
        inner.y + inner.height <= outer.y + outer.height
    );
}

export function grow({ x, y, width, height }: Rect, across: number, down = across): Rect {
    return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

export function between(a: Point, b: Point): Rect {
    return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

export function centreOf({ x, y, width, height }: Rect): Point {
    return { x: x + width / 2, y: y + height / 2 };
}

export function boundsOf(rects: Iterable<Rect>): Rect {
    const low = { x: Infinity, y: Infinity };
    const high = { x: -Infinity, y: -Infinity };
    for (const { x, y, width, height } of rects) {
        low.x = Math.min(low.x, x);
        low.y = Math.min(low.y, y);
        high.x = Math.max(high.x, x + width);
        high.y = Math.max(high.y, y + height);
    }
    return low.x === Infinity ? { x: 0, y: 0, width: 0, height: 0 } : between(low, high);
}

export function addTo<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
    const group = groups.get(key);
    if (group === undefined) {
        groups.set(key, [value]);
    } else {
        group.push(value);
    }
}

const CELL = 600;

/** Finds the rectangles in a region without looking at the others. */
export class Grid<R extends Rect = Rect> {
    private readonly cells = new Map<string, R[]>();
    private readonly all: R[] = [];
    bottom = -Infinity;

    constructor(rects: Iterable<R> = []) {
        for (const rect of rects) {
            this.add(rect);
        }
    }

    add(rect: R): void {
        this.all.push(rect);
        this.bottom = Math.max(this.bottom, rect.y + rect.height);
        for (const cell of cellsOf(rect)) {
            addTo(this.cells, cell, rect);
        }
    }

    within(region: Rect): R[] {
        const isVast = (region.width / CELL + 1) * (region.height / CELL + 1) * 8 > this.all.length;
        const candidates = isVast ? this.all : [...new Set(cellsOf(region).flatMap((cell) => this.cells.get(cell) ?? []))];
        return candidates.filter((rect) => overlaps(rect, region));
    }
}

/** It counts cells from the corner, since a written position can be so large that adding 1 changes nothing. */
function cellsOf({ x, y, width, height }: Rect): string[] {
    const left = Math.floor(x / CELL);
    const top = Math.floor(y / CELL);
    const cells = [];
    for (let column = 0; column <= Math.floor((x + width) / CELL) - left; column++) {
        for (let row = 0; row <= Math.floor((y + height) / CELL) - top; row++) {
            cells.push(`${left + column},${top + row}`);
        }
    }
    return cells;
}
