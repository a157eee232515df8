// What a board shows, as geometry alone: boxes, and the course of each arrow.
import type { Point } from "../protocol/operations";
import type { Way } from "../protocol/story";
import { addTo, between, boundsOf, Grid, grow, overlaps, type Rect } from "./geometry";
import { route, type Route } from "./routing";

export interface Box extends Rect {
    id: string;
    label: string;
    tone?: "error" | "warning" | "unreachable";
    isEntry?: boolean;
    isOnTrail?: boolean;
    isCurrent?: boolean;
}

export interface Arrow {
    id: string;
    from: string;
    to: string;
    /** An arrow between files has none. */
    way?: Way;
    isOnTrail?: boolean;
}

/** A box as it was last seen in the page: its height, and how far down each port is. */
export interface Measure {
    height: number;
    ports: ReadonlyMap<string, number>;
}

export interface Move extends Point {
    ids: ReadonlySet<string>;
}

const HEADER_MIDDLE = 19;
const FOOT_MIDDLE = 16;
/** Arrows with an end out of sight are drawn up to this many, the shortest first. A hub can have thousands. */
const MOST_STRAYS = 120;

export function portHeight(measure: Measure | undefined, height: number, port: number | undefined): number {
    const foot = measure?.ports.get("foot") ?? height - FOOT_MIDDLE;
    return port === undefined ? foot : (measure?.ports.get(String(port)) ?? measure?.ports.get("fold") ?? foot);
}

export function moved(box: Box, move: Move | undefined): Box {
    return move?.ids.has(box.id) ? { ...box, x: box.x + move.x, y: box.y + move.y } : box;
}

export class Plan {
    readonly boxes: ReadonlyMap<string, Box>;
    readonly grid: Grid<Box>;
    readonly bounds: Rect;
    private readonly touching = new Map<string, Arrow[]>();
    private readonly routes = new Map<Arrow, Route>();

    constructor(
        boxes: readonly Box[],
        readonly arrows: readonly Arrow[],
        readonly measures: ReadonlyMap<string, Measure>,
    ) {
        this.boxes = new Map(boxes.map((box) => [box.id, { ...box, height: measures.get(box.id)?.height ?? box.height }]));
        this.grid = new Grid(this.boxes.values());
        this.bounds = boundsOf(this.boxes.values());
        for (const arrow of arrows) {
            addTo(this.touching, arrow.from, arrow);
            addTo(this.touching, arrow.to, arrow);
        }
    }

    boxAt(point: Point, slack = 0): Box | undefined {
        const spot = { ...point, width: 0, height: 0 };
        return this.grid.within(spot).at(-1) ?? this.grid.within(grow(spot, slack)).at(-1);
    }

    arrowsOf(ids: Iterable<string>): Set<Arrow> {
        return new Set([...ids].flatMap((id) => this.touching.get(id) ?? []));
    }

    /** Where it leaves and where it lands. */
    endsOf({ from, to, way }: Arrow, move?: Move): { start: Point; end: Point; source: Box; target: Box } {
        const [source, target] = [this.boxNamed(from, move), this.boxNamed(to, move)];
        const down = way === undefined ? source.height / 2 : portHeight(this.measures.get(from), source.height, way.port);
        const start = { x: source.x + source.width, y: source.y + down };
        return { start, end: { x: target.x, y: target.y + (way === undefined ? target.height / 2 : HEADER_MIDDLE) }, source, target };
    }

    routeOf(arrow: Arrow, move?: Move): Route {
        const isMoving = move !== undefined && (move.ids.has(arrow.from) || move.ids.has(arrow.to));
        const known = isMoving ? undefined : this.routes.get(arrow);
        if (known !== undefined) {
            return known;
        }
        const { start, end, source, target } = this.endsOf(arrow, move);
        const found = route(start, end, target, (region) =>
            isMoving ? [source, target, ...this.grid.within(region).filter((box) => !move.ids.has(box.id))] : this.grid.within(region),
        );
        if (!isMoving) {
            this.routes.set(arrow, found);
        }
        return found;
    }

    arrowsIn(region: Rect, arrows: Iterable<Arrow> = this.arrows, move?: Move): Arrow[] {
        const inside = [];
        const strays = [];
        for (const arrow of arrows) {
            const { start, end, source, target } = this.endsOf(arrow, move);
            const [leaves, lands] = [overlaps(source, region), overlaps(target, region)];
            const span = grow(between(start, end), 60);
            if (leaves && lands) {
                inside.push(arrow);
            } else if (leaves || lands || overlaps(span, region)) {
                strays.push({ arrow, rank: leaves ? 0 : lands ? 1 : 2, length: span.width + span.height });
            }
        }
        // A long arrow that only passes by cannot be followed from here, and would bury those that can.
        const wanted = strays.filter(({ rank, length }) => rank < 2 || strays.length < 30 || length < region.width * 2);
        wanted.sort((a, b) => a.rank - b.rank || a.length - b.length);
        return [...inside, ...wanted.slice(0, MOST_STRAYS).map(({ arrow }) => arrow)];
    }

    private boxNamed(id: string, move: Move | undefined): Box {
        const box = this.boxes.get(id);
        if (box === undefined) {
            throw new Error(`An arrow ends at ${id}, which is not on the board.`);
        }
        return moved(box, move);
    }
}
