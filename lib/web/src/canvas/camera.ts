// Where the board is looked at from. React Flow does the panning and zooming.
import { getViewportForBounds, type ReactFlowInstance, type Viewport } from "@xyflow/react";

import type { Point } from "../protocol/operations";
import { useBoard } from "./board_state";
import { centreOf, grow, holds, type Rect, type Size } from "./geometry";
import type { Plan } from "./plan";

export const MIN_ZOOM = 0.01;
export const MAX_ZOOM = 2;
/** Further out than this, a card's words are too small to read, and it shows its name. */
const FAR_ZOOM = 0.55;
const READING_ZOOM = 0.9;

let attached: { flow: ReactFlowInstance; element: HTMLElement } | undefined;

export function attachCamera(flow: ReactFlowInstance, element: HTMLElement): () => void {
    attached = { flow, element };
    return () => {
        attached = undefined;
    };
}

export function boardElement(): HTMLElement | undefined {
    return attached?.element;
}

export function viewport(): Viewport {
    return attached?.flow.getViewport() ?? { x: 0, y: 0, zoom: 1 };
}

/** The board's place in the window. */
export function screenRect(): DOMRect {
    return attached?.element.getBoundingClientRect() ?? new DOMRect();
}

export function toBoard(point: Point): Point {
    return attached?.flow.screenToFlowPosition(point) ?? point;
}

export function rectOnBoard(element: Element): Rect {
    const { x, y, width, height } = element.getBoundingClientRect();
    const { zoom } = viewport();
    return { ...toBoard({ x, y }), width: width / zoom, height: height / zoom };
}

export function inView(): Rect {
    const { x, y, zoom } = viewport();
    const { width, height } = screenRect();
    return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

/** While the view moves, the old sight serves for as long as it can. Once the view rests, what is painted is made sharp. */
export function updateSight(isAtRest: boolean): void {
    const { sight } = useBoard.getState();
    const view = inView();
    const { zoom } = viewport();
    const isFar = zoom < FAR_ZOOM;
    const drift = sight === undefined ? Infinity : Math.abs(Math.log(zoom / sight.zoom));
    if (sight?.isFar !== isFar || drift > (isAtRest ? 0.001 : 0.4) || !holds(sight, grow(view, 40 / zoom))) {
        useBoard.setState({ sight: { ...grow(view, 280 / zoom, 220 / zoom), zoom, isFar } });
    }
}

function goTo(wanted: Viewport, glides: boolean): void {
    const now = viewport();
    const isShort = Math.hypot(wanted.x - now.x, wanted.y - now.y) < 2000 && wanted.zoom === now.zoom;
    const duration = glides && isShort && !matchMedia("(prefers-reduced-motion: reduce)").matches ? 220 : 0;
    void attached?.flow.setViewport(wanted, { duration, interpolate: "linear" });
}

export function panBy(across: number, down: number): void {
    const { x, y, zoom } = viewport();
    goTo({ x: x - across, y: y - down, zoom }, false);
}

export function centreOn(point: Point, zoom = viewport().zoom, glides = false): void {
    const { width, height } = screenRect();
    goTo({ x: Math.round(width / 2 - point.x * zoom), y: Math.round(height / 2 - point.y * zoom), zoom }, glides);
}

export function zoomBy(factor: number): void {
    centreOn(centreOf(inView()), Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, viewport().zoom * factor)));
}

function fitting(bounds: Rect, { width, height }: Size): Viewport {
    // Marks stand to the right of the last cards, and buttons lie over the board's edges.
    return getViewportForBounds({ ...grow(bounds, 40, 60), width: bounds.width + 170 }, width, height, MIN_ZOOM, 1, 0.02);
}

export function fit(bounds = useBoard.getState().plan.bounds): void {
    goTo(fitting(bounds, screenRect()), false);
}

/** All of a small board, and of a larger one its entry, at a size that can be read. */
export function openingView({ bounds, boxes }: Plan, size: Size): Viewport {
    const whole = fitting(bounds, size);
    const [first] = boxes.values();
    const entry = [...boxes.values()].find((box) => box.isEntry) ?? first;
    if (entry === undefined || whole.zoom >= 0.75) {
        return whole;
    }
    const zoom = 0.85;
    const top = bounds.height * zoom < size.height - 100 ? (size.height - bounds.height * zoom) / 2 - bounds.y * zoom : undefined;
    const middle = Math.max(80, (size.height - entry.height * zoom) / 2) - entry.y * zoom;
    const left = Math.min(size.width / 3, 56 + (entry.x - bounds.x) * zoom);
    return { x: Math.round(left - entry.x * zoom), y: Math.round(top ?? Math.min(middle, 80 - bounds.y * zoom)), zoom };
}

/** Pans as little as shows it. Of what is too large, it shows the top left. */
export function keepInView(rect: Rect, margin = 24): void {
    const view = grow(inView(), -margin / viewport().zoom);
    const shift = (start: number, length: number, from: number, room: number) => Math.min(start - from, Math.max(0, start + length - from - room));
    const { zoom } = viewport();
    const [across, down] = [shift(rect.x, rect.width, view.x, view.width), shift(rect.y, rect.height, view.y, view.height)];
    if (across !== 0 || down !== 0) {
        panBy(Math.round(across * zoom), Math.round(down * zoom));
    }
}

/** Unless it can be read already, it goes to the middle, at a size at which it can. */
export function bringIntoView(rect: Rect, mayZoom = true): void {
    const now = viewport().zoom;
    const zoom = mayZoom && now < FAR_ZOOM ? READING_ZOOM : now;
    if (zoom !== now || !holds(grow(inView(), -16 / zoom, -48 / zoom), rect)) {
        const room = (screenRect().height - 140) / zoom;
        centreOn(centreOf({ ...rect, height: Math.min(rect.height, room) }), zoom, true);
    }
}
