// Says where each box stands. A box that has been shown stays put until its own written position changes.
import type { Point } from "../protocol/operations";
import { Grid, grow, type Rect } from "./geometry";
import { COLUMN_GAP, type Item, layOut, ROW_GAP } from "./layout";

export interface Placeable extends Item {
    written?: Point;
}

/** The first place at or below `wanted` where it covers nothing. */
export function freePlace(grid: Grid, wanted: Rect): Point {
    let { y } = wanted;
    for (let tries = 0; tries < 40; tries++) {
        const covered = grid.within(grow({ ...wanted, y }, 12));
        if (covered.length === 0) {
            return { x: wanted.x, y };
        }
        y = covered.reduce((lowest, rect) => Math.max(lowest, rect.y + rect.height), y) + ROW_GAP;
    }
    return { x: wanted.x, y: grid.bottom + ROW_GAP };
}

function spell(point: Point | undefined): string {
    return point === undefined ? "" : `${point.x},${point.y}`;
}

export class Placing {
    /** For each box, where it was shown while it had each written position or none, so that undo puts it back. */
    private readonly memory = new Map<string, Map<string, Point>>();
    private last: readonly Placeable[] = [];

    /** The writer put it there, so it is shown there, whatever it covers. */
    expect(id: string, written: Point): void {
        this.remember(id, written, written);
    }

    place(items: readonly Placeable[]): Map<string, Point> {
        this.followRename(items);
        const known = new Set(this.last.map((item) => item.id));
        this.last = items;
        const places = new Map<string, Point>();
        for (const { id, written } of items) {
            const place = this.memory.get(id)?.get(spell(written)) ?? (known.size > 0 ? written : undefined);
            if (place !== undefined) {
                places.set(id, place);
            }
        }
        if (places.size < items.length) {
            this.placeTheRest(items, places);
        }
        for (const { id, written } of items) {
            this.remember(id, written, places.get(id) ?? { x: 0, y: 0 });
        }
        return places;
    }

    private remember(id: string, written: Point | undefined, place: Point): void {
        this.memory.set(id, (this.memory.get(id) ?? new Map<string, Point>()).set(spell(written), place));
    }

    private followRename(items: readonly Placeable[]): void {
        const changed = items.length === this.last.length ? items.flatMap((item, index) => (item.id === this.last[index]?.id ? [] : index)) : [];
        const [index = -1] = changed;
        const before = this.memory.get(this.last[index]?.id ?? "");
        const renamed = items[index];
        if (changed.length === 1 && before !== undefined && renamed !== undefined) {
            this.memory.set(renamed.id, before);
        }
    }

    private placeTheRest(items: readonly Placeable[], places: Map<string, Point>): void {
        const grid = new Grid();
        const put = ({ id, width, height }: Item, at: Point) => {
            places.set(id, at);
            grid.add({ ...at, width, height });
        };
        for (const item of items) {
            const place = places.get(item.id);
            if (place !== undefined) {
                put(item, place);
            }
        }

        // Other tools write positions for smaller boxes, or the same one for all. A slight overlap is the writer's own doing.
        const taken = new Set<string>();
        for (const item of items.toSorted((a, b) => (a.written?.y ?? 0) - (b.written?.y ?? 0))) {
            if (item.written !== undefined && !places.has(item.id) && !taken.has(spell(item.written))) {
                taken.add(spell(item.written));
                const wanted = { ...item.written, width: item.width, height: item.height };
                put(item, grid.within(grow(wanted, -16)).length === 0 ? item.written : freePlace(grid, wanted));
            }
        }

        // Where few boxes have places, the rest go where they would have gone without them, so a drag moves no other box next time.
        const rest = items.filter((item) => !places.has(item.id));
        const isMostlyPlaced = this.memory.size > 0 ? rest.length <= Math.max(3, places.size) : rest.length * 4 < places.size;
        if (!isMostlyPlaced) {
            const laidOut = layOut(items);
            const wanted = ({ id, width, height }: Item) => ({ x: 0, y: 0, ...laidOut.get(id), width, height });
            rest.filter((item) => grid.within(grow(wanted(item), -16)).length === 0).forEach((item) => put(item, laidOut.get(item.id) ?? wanted(item)));
            rest.filter((item) => !places.has(item.id)).forEach((item) => put(item, freePlace(grid, wanted(item))));
            return;
        }
        const parents = new Map(items.toReversed().flatMap((item) => item.next.map((id) => [id, item])));
        for (const item of rest) {
            const parent = parents.get(item.id);
            const beside = parent && places.get(parent.id);
            const [first = { x: 0, y: 0 }] = places.values();
            const wanted = beside ? { x: beside.x + parent.width + COLUMN_GAP, y: beside.y } : first;
            put(item, freePlace(grid, { ...wanted, width: item.width, height: item.height }));
        }
    }
}

const placings = new Map<string, Placing>();

export function placingOf(board: string): Placing {
    const placing = placings.get(board) ?? new Placing();
    placings.set(board, placing);
    return placing;
}
