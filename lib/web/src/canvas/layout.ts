// Lays boxes out from left to right, in the order in which the story reaches them.
import { Graph, layout } from "@dagrejs/dagre";

import type { Point } from "../protocol/operations";
import { addTo, boundsOf, type Rect, type Size } from "./geometry";

export interface Item extends Size {
    id: string;
    isEntry?: boolean;
    /** The items that it leads to, in the order of its ports. */
    next: readonly string[];
}

/** There is room between columns for the marks and stubs beside a card. */
export const COLUMN_GAP = 150;
export const ROW_GAP = 48;
/** dagre's time grows faster than the boxes and bends that it places, so it is given no more than these, in all. */
const DAGRE_BUDGET = 700;

type Placed = Map<string, Rect>;

/** Items that links join, each part's entries first, then the other items that nothing leads to. */
function partsOf(items: readonly Item[]): Item[][] {
    const neighbours = new Map<string, string[]>();
    const targets = new Set<string>();
    for (const { id, next } of items) {
        for (const to of next.filter((other) => other !== id)) {
            addTo(neighbours, id, to);
            addTo(neighbours, to, id);
            targets.add(to);
        }
    }
    const precedence = (item: Item) => (item.isEntry ? 0 : item === items[0] ? 1 : targets.has(item.id) ? 3 : 2);
    const firstOf = new Map<string, string>();
    const parts = new Map<string | undefined, Item[]>();
    for (const item of items.toSorted((a, b) => precedence(a) - precedence(b))) {
        if (!firstOf.has(item.id)) {
            const found = new Set([item.id]);
            for (const id of found) {
                firstOf.set(id, item.id);
                neighbours.get(id)?.forEach((other) => found.add(other));
            }
        }
        addTo(parts, firstOf.get(item.id), item);
    }
    return [...parts.values()];
}

interface Reached {
    item: Item;
    depth: number;
    parent?: string;
}

function walk(part: readonly Item[]): Map<string, Reached> {
    const byId = new Map(part.map((item) => [item.id, item]));
    const reached = new Map<string, Reached>();
    for (const root of part) {
        const queue: Reached[] = [{ item: root, depth: 0 }];
        for (const step of queue) {
            if (!reached.has(step.item.id)) {
                reached.set(step.item.id, step);
                for (const item of step.item.next.flatMap((id) => byId.get(id) ?? [])) {
                    queue.push({ item, depth: step.depth + 1, parent: step.item.id });
                }
            }
        }
    }
    return reached;
}

/** Links that lead onwards. One that goes back to a hub must not pull the hub to the right, nor lengthen the picture. */
function onwardLinks(reached: ReadonlyMap<string, Reached>): [string, string][] {
    return [...reached.values()].flatMap(({ item, depth }) =>
        item.next.filter((to) => (reached.get(to)?.depth ?? 0) > depth).map((to): [string, string] => [item.id, to]),
    );
}

/** Links between boxes that are as far from the start, where they close no loop: branches that meet, mostly. */
function sidewaysLinks(reached: ReadonlyMap<string, Reached>): [string, string][] {
    const links = new Map<string, string[]>();
    const leadsTo = (from: string, to: string) => {
        const found = new Set([from]);
        found.forEach((id) => links.get(id)?.forEach((next) => found.add(next)));
        return found.has(to);
    };
    onwardLinks(reached).forEach(([from, to]) => addTo(links, from, to));
    const added: [string, string][] = [];
    for (const { item, depth } of reached.values()) {
        for (const to of item.next) {
            const target = reached.get(to);
            if (target !== undefined && target.depth > 0 && target.depth <= depth && !leadsTo(to, item.id)) {
                addTo(links, item.id, to);
                added.push([item.id, to]);
            }
        }
    }
    return added;
}

/** About how many boxes and bends dagre would place: a link has a bend in each column that it passes. */
function workFor(links: readonly [string, string][]): number {
    const columns = new Map<string, number>();
    const sources = new Map<string, string[]>();
    links.forEach(([from, to]) => addTo(sources, to, from));
    const columnOf = (id: string): number => {
        const column = columns.get(id) ?? Math.max(-1, ...(sources.get(id) ?? []).map(columnOf)) + 1;
        columns.set(id, column);
        return column;
    };
    return links.reduce((sum, [from, to]) => sum + 2 * (columnOf(to) - columnOf(from)), 0);
}

function byDagre(reached: ReadonlyMap<string, Reached>, links: readonly [string, string][]): Placed {
    // Boxes go by number, since dagre keeps them in plain objects, where a name such as `constructor` is taken.
    const names = new Map([...reached.keys()].map((id, index) => [id, `n${index}`]));
    const boxes = new Map([...reached].map(([id, { item }]) => [id, { x: 0, y: 0, width: item.width, height: item.height }]));
    const graph = new Graph();
    graph.setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP, edgesep: 14 });
    boxes.forEach((box, id) => graph.setNode(names.get(id) ?? "", box));
    links.forEach(([from, to]) => graph.setEdge(names.get(from) ?? "", names.get(to) ?? "", {}));
    // dagre knows nothing of ports, so its search for fewer crossings would cross the arrows of a card's options.
    layout(graph, { disableOptimalOrderHeuristic: true });
    return new Map([...boxes].map(([id, box]) => [id, { ...box, x: box.x - box.width / 2, y: box.y - box.height / 2 }]));
}

function areaOf(sizes: readonly Size[]): number {
    return sizes.reduce((sum, { width, height }) => sum + (width + COLUMN_GAP) * (height + ROW_GAP), 0);
}

/** A column for each distance from the start. Long columns are split, and many are wrapped, so that the whole has a screen's shape. */
function byColumns(reached: ReadonlyMap<string, Reached>): Placed {
    const levels = new Map<number, Reached[]>();
    reached.forEach((step) => addTo(levels, step.depth, step));
    const side = Math.max(4000, Math.sqrt(areaOf([...reached.values()].map(({ item }) => item))));
    const placed: Placed = new Map();
    const band = { top: 0, bottom: 0 };
    let x = 0;
    for (const level of levels.values()) {
        if (x > side * 1.6) {
            x = 0;
            band.top = band.bottom + 5 * ROW_GAP;
        }
        let y = band.top;
        let right = x;
        for (const { item, parent = "" } of level) {
            if (y > band.top + side * 0.7) {
                x = right + COLUMN_GAP;
                y = band.top;
            }
            const beside = placed.get(parent)?.y ?? y;
            y = beside < y + 600 ? Math.max(y, beside) : y;
            placed.set(item.id, { x, y, width: item.width, height: item.height });
            band.bottom = Math.max(band.bottom, y + item.height);
            right = Math.max(right, x + item.width);
            y += item.height + ROW_GAP;
        }
        x = right + COLUMN_GAP;
    }
    return placed;
}

/** The same items always get the same places, and no two overlap. */
export function layOut(items: readonly Item[]): Map<string, Point> {
    let budget = DAGRE_BUDGET;
    const parts = partsOf(items).map((part) => {
        const reached = walk(part);
        const isSmall = part.length > 2 && part.reduce((sum, item) => sum + 1 + item.next.length, 0) <= budget;
        const links = isSmall ? [...onwardLinks(reached), ...sidewaysLinks(reached)] : [];
        const work = isSmall ? part.length + workFor(links) : Infinity;
        const isAffordable = work <= budget;
        budget -= isAffordable ? work : 0;
        const placed = isAffordable ? byDagre(reached, links) : byColumns(reached);
        return { placed, bounds: boundsOf(placed.values()) };
    });
    const shelfWidth = parts.reduce((most, { bounds }) => Math.max(most, bounds.width), 1.5 * Math.sqrt(areaOf(parts.map((part) => part.bounds))));
    const places = new Map<string, Point>();
    const shelf = { x: 0, y: 0, bottom: 0 };
    for (const { placed, bounds } of parts) {
        if (shelf.x > 0 && shelf.x + bounds.width > shelfWidth) {
            shelf.x = 0;
            shelf.y = shelf.bottom + 1.5 * ROW_GAP;
        }
        placed.forEach(({ x, y }, id) => places.set(id, { x: Math.round(x - bounds.x + shelf.x), y: Math.round(y - bounds.y + shelf.y) }));
        shelf.x += bounds.width + COLUMN_GAP;
        shelf.bottom = Math.max(shelf.bottom, shelf.y + bounds.height);
    }
    return places;
}
