// One drag of the pointer on the board, which pans when the pointer nears its edge.
import type { Point } from "../protocol/operations";
import { panBy, screenRect, toBoard } from "./camera";

export interface Gesture {
    /** Both are points of the board. */
    move(now: Point, start: Point): void;
    drop(now: Point, start: Point, isOnBoard: boolean): void;
    /** The pointer was let go where it was pressed. */
    click?(): void;
    /** It follows whatever ends the gesture, Escape included. */
    finish(): void;
}

const THRESHOLD = 4;
const EDGE = 28;

let isPressed = false;

export function isInGesture(): boolean {
    return isPressed;
}

function push(position: number, low: number, high: number): number {
    return Math.max(-EDGE, Math.min(0, position - low - EDGE)) / 2 + Math.min(EDGE, Math.max(0, position - high + EDGE)) / 2;
}

/** The click that ends a drag must not also open what is under the pointer. */
function swallowClick(): void {
    const swallow = (event: Event) => event.stopPropagation();
    window.addEventListener("click", swallow, { capture: true, once: true });
    window.setTimeout(() => window.removeEventListener("click", swallow, { capture: true }));
}

export function beginGesture(press: { clientX: number; clientY: number; pointerId: number }, gesture: Gesture): void {
    const pressedAt = { x: press.clientX, y: press.clientY };
    const start = toBoard(pressedAt);
    const board = screenRect();
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let pointer = pressedAt;
    let isDragging = false;
    let frame = 0;

    const panAtEdge = () => {
        const [across, down] = [push(pointer.x, board.left, board.right), push(pointer.y, board.top, board.bottom)];
        if (across !== 0 || down !== 0) {
            panBy(across, down);
            gesture.move(toBoard(pointer), start);
        }
        frame = requestAnimationFrame(panAtEdge);
    };
    const stop = () => {
        listening.abort();
        cancelAnimationFrame(frame);
        isPressed = false;
        gesture.finish();
    };
    const onMove = (event: PointerEvent) => {
        if (event.pointerId !== press.pointerId) {
            return;
        }
        pointer = { x: event.clientX, y: event.clientY };
        if (!isDragging && Math.hypot(pointer.x - pressedAt.x, pointer.y - pressedAt.y) > THRESHOLD) {
            isDragging = true;
            frame = requestAnimationFrame(panAtEdge);
        }
        if (isDragging) {
            gesture.move(toBoard(pointer), start);
        }
    };
    const onUp = () => {
        if (isDragging) {
            swallowClick();
            gesture.drop(toBoard(pointer), start, pointer.x > board.left && pointer.x < board.right && pointer.y > board.top && pointer.y < board.bottom);
        } else {
            gesture.click?.();
        }
        stop();
    };
    const onKey = (event: KeyboardEvent) => {
        if (event.key === "Escape") {
            event.stopPropagation();
            stop();
        }
    };
    isPressed = true;
    window.addEventListener("pointermove", onMove, options);
    window.addEventListener("pointerup", onUp, options);
    window.addEventListener("pointercancel", stop, options);
    window.addEventListener("contextmenu", stop, options);
    window.addEventListener("keydown", onKey, options);
}
