// The course of an arrow: a curve where nothing is in the way, and otherwise along a lane between the boxes.
import type { Point } from "../protocol/operations";
import { between, grow, type Rect } from "./geometry";

export interface Route {
    /** As in SVG. It stops short of `end`, where the head goes. */
    path: string;
    end: Point;
    goesBack: boolean;
}

type Obstacles = (region: Rect) => readonly Rect[];

export const HEAD_LENGTH = 9;
const CLEARANCE = 20;
const CORNER = 14;
/** No lane is sought for a longer arrow, nor further than this above or below its ends. */
const LONGEST = 9000;
const REACH = 900;

function bend(from: Point, to: Point): string {
    const pull = Math.max(24, Math.abs(to.x - from.x) / 2);
    return `C${from.x + pull} ${from.y} ${to.x - pull} ${to.y} ${to.x} ${to.y}`;
}

export function curve(start: Point, end: Point): string {
    return `M${start.x} ${start.y}${bend(start, end)}`;
}

export function head({ x, y }: Point, scale = 1): string {
    const length = HEAD_LENGTH * scale;
    return `M${x} ${y}l${-length} ${-length / 2}v${length}z`;
}

function rounded(points: readonly Point[]): string {
    const towards = (from: Point, to: Point) => {
        const distance = Math.hypot(to.x - from.x, to.y - from.y);
        const share = distance === 0 ? 0 : Math.min(CORNER / distance, 0.5);
        return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
    };
    return points
        .map((point, index) => {
            const [before, after] = [points[index - 1], points[index + 1]];
            if (before === undefined || after === undefined) {
                return `${before === undefined ? "M" : "L"}${point.x} ${point.y}`;
            }
            return `L${towards(point, before)}Q${point.x} ${point.y} ${towards(point, after)}`;
        })
        .join("");
}

function crosses(start: Point, end: Point, box: Rect): boolean {
    const steps = Math.min(200, Math.ceil((end.x - start.x + Math.abs(end.y - start.y)) / 30));
    for (let step = 1; step < steps; step++) {
        const t = step / steps;
        const x = start.x + (end.x - start.x) * (1.5 * t * (1 - t) + t ** 3);
        const y = start.y + (end.y - start.y) * t * t * (3 - 2 * t);
        if (x > box.x && x < box.x + box.width && y > box.y - 6 && y < box.y + box.height + 6) {
            return true;
        }
    }
    return false;
}

/** The height, clear of all the boxes, that makes the least detour between `wanted` and `other`, and is nearest to `wanted`. */
function laneThrough(boxes: readonly Rect[], wanted: number, other: number, clearance: number): number {
    const lanes = [];
    let top = -Infinity;
    for (const box of boxes.toSorted((a, b) => a.y - b.y)) {
        const room = box.y - top;
        if (room >= CLEARANCE) {
            const margin = Math.min(clearance, room / 2);
            lanes.push(Math.min(Math.max(wanted, top + margin), box.y - margin));
        }
        top = Math.max(top, box.y + box.height);
    }
    const cost = (lane: number) => 1.1 * Math.abs(lane - wanted) + Math.abs(lane - other);
    return lanes.reduce((best, lane) => (cost(lane) < cost(best) ? lane : best), Math.max(wanted, top + clearance));
}

export function route(start: Point, end: Point, target: Rect, obstacles: Obstacles): Route {
    const tail = { x: end.x - HEAD_LENGTH + 1, y: end.y };
    const span = between(start, end);
    const isLong = span.width + span.height > LONGEST;
    const goesBack = end.x < start.x + 24;
    const boxesBetween = (left: number, right: number) =>
        isLong ? [] : obstacles(grow({ ...span, x: left, width: right - left }, 0, REACH)).filter((box) => box.x < right && box.x + box.width > left);
    // Arrows into one box share a lane, and those into different boxes are kept a little apart.
    const stagger = (Math.abs(Math.round(target.x / 7 + target.y / 11)) % 4) * 5;

    if (goesBack) {
        const [out, back] = [start.x + 24 + stagger, end.x - 26 - stagger];
        const lane = laneThrough([target, ...boxesBetween(back, out)], target.y, start.y, 30 + stagger);
        const corners = [{ x: out, y: start.y }, { x: out, y: lane }, { x: back, y: lane }, { x: back, y: end.y }];
        return { path: rounded([start, ...corners, tail]), end, goesBack };
    }
    const boxes = span.width > 260 ? boxesBetween(start.x + 50, end.x - 50) : [];
    if (!boxes.some((box) => crosses(start, tail, box))) {
        return { path: curve(start, tail), end, goesBack };
    }
    const lane = laneThrough(boxes, end.y, start.y, CLEARANCE + stagger);
    const left = boxes.reduce((least, box) => Math.min(least, box.x), end.x);
    const right = boxes.reduce((most, box) => Math.max(most, box.x + box.width), start.x);
    const enters = { x: Math.max(start.x + 50, left - 10), y: lane };
    const leaves = { x: Math.min(tail.x - 50, right + 10), y: lane };
    return { path: `${curve(start, enters)}H${leaves.x}${bend(leaves, tail)}`, end, goesBack };
}
