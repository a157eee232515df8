// What the board on show is in the middle of. There is one board at a time.
import { create } from "zustand";

import type { Point } from "../protocol/operations";
import type { Rect } from "./geometry";
import { type Measure, type Move, Plan } from "./plan";

/** The part of the board that is drawn: what is in view, and a margin so that a short pan draws nothing anew. */
export interface Sight extends Rect {
    zoom: number;
    isFar: boolean;
}

export interface BoardState {
    plan: Plan;
    measures: ReadonlyMap<string, Measure>;
    sight?: Sight;
    hovered?: string;
    /** These stay in the page when they are out of sight: the box with the focus, and the one that is being gone to. */
    focused?: string;
    sought?: string;
    move?: Move;
    band?: Rect;
    wire?: { start: Point; end: Point; target?: string };
}

export const useBoard = create<BoardState>(() => ({ plan: new Plan([], [], new Map()), measures: new Map() }));

export function clearBoard(): void {
    useBoard.setState((state) => ({ plan: state.plan, measures: state.measures }), true);
}

const unreported = new Map<string, Measure>();

function isSame(a: Measure, b: Measure | undefined): boolean {
    return a.height === b?.height && a.ports.size === b.ports.size && [...a.ports].every(([port, y]) => b.ports.get(port) === y);
}

/** The measures of one frame's boxes are taken in together, since each change plans the board anew. */
export function reportMeasure(id: string, measure: Measure): void {
    if (isSame(measure, unreported.get(id) ?? useBoard.getState().measures.get(id))) {
        return;
    }
    if (unreported.size === 0) {
        queueMicrotask(() => {
            const measures = new Map([...useBoard.getState().measures, ...unreported]);
            unreported.clear();
            useBoard.setState({ measures });
        });
    }
    unreported.set(id, measure);
}
