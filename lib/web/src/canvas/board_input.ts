// What the pointer and the keyboard do on any board.
import type { DOMAttributes, KeyboardEvent, PointerEvent, SyntheticEvent } from "react";
import { flushSync } from "react-dom";

import type { Point } from "../protocol/operations";
import { isTyping, nameOfKey } from "../ui/keys";
import { useBoard } from "./board_state";
import { boardElement, bringIntoView, centreOn, inView, keepInView, panBy, rectOnBoard, toBoard, viewport } from "./camera";
import { frameOf } from "./frame";
import { between, centreOf, overlaps } from "./geometry";
import { beginGesture, isInGesture } from "./gesture";

export interface BoardActions {
    selected: readonly string[];
    onSelect: (ids: readonly string[]) => void;
    /** Without it, boxes cannot be dragged. */
    onMove?: (ids: readonly string[], by: Point) => void;
    /** Enter on a box. */
    onOpen: (id: string) => void;
    onClickBox?: (id: string) => void;
    /** `at` is a point of the window. */
    onMenu?: (at: Point, box: string | undefined, arrow: string | undefined) => void;
    /** A double click on empty space, at a point of the board. */
    onAdd?: (at: Point) => void;
    /** A key that no board has a use for. It gives whether it had one. */
    onKey?: (event: KeyboardEvent) => boolean;
}

const GRID = 10;
const arrowKeys: Record<string, Point> = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

export function snapped({ x, y }: Point): Point {
    return { x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID };
}

/** React passes up the events of menus and dialogs too, which lie elsewhere in the page. */
function targetOf({ target, currentTarget }: SyntheticEvent): Element | undefined {
    return target instanceof Element && currentTarget.contains(target) ? target : undefined;
}

function boxUnder(event: SyntheticEvent & { clientX: number; clientY: number }): string | undefined {
    const { plan, sight } = useBoard.getState();
    return sight?.isFar ? plan.boxAt(toBoard({ x: event.clientX, y: event.clientY }), 3 / sight.zoom)?.id : targetOf(event)?.closest<HTMLElement>(".frame")?.dataset.box;
}

export function focusBox(id: string): void {
    flushSync(() => useBoard.setState({ focused: id }));
    frameOf(id)?.focus({ preventScroll: true });
}

function pressBox(event: PointerEvent, id: string, { selected, onSelect, onMove, onClickBox }: BoardActions): void {
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    const ids = selected.includes(id) ? selected : adds ? [...selected, id] : [id];
    const moving = new Set(ids);
    const offset = (now: Point, start: Point) => ({ x: now.x - start.x, y: now.y - start.y });
    const click = () => {
        onSelect(adds ? (selected.includes(id) ? selected.filter((other) => other !== id) : ids) : [id]);
        onClickBox?.(id);
    };
    if (onMove === undefined) {
        // The board pans under the pointer, and only a press that goes nowhere selects.
        const { x, y } = viewport();
        window.addEventListener("pointerup", () => Math.hypot(viewport().x - x, viewport().y - y) < 4 && click(), { once: true, capture: true });
        return;
    }
    onSelect(ids);
    beginGesture(event, {
        move: (now, start) => useBoard.setState({ move: { ...offset(now, start), ids: moving } }),
        drop: (now, start) => onMove(ids, offset(now, start)),
        click,
        finish: () => useBoard.setState({ move: undefined }),
    });
}

function onPointerDownCapture(event: PointerEvent, actions: BoardActions): void {
    const target = targetOf(event);
    if (target === undefined || event.button !== 0 || target.closest(".nodrag") !== null) {
        return;
    }
    const id = boxUnder(event);
    // No element lies under the pointer here, so React Flow must be kept from panning.
    if (id === undefined ? event.shiftKey : useBoard.getState().sight?.isFar && actions.onMove) {
        event.preventDefault();
        event.stopPropagation();
        boardElement()?.focus();
    }
    if (id !== undefined) {
        pressBox(event, id, actions);
    } else if (event.shiftKey) {
        beginGesture(event, {
            move: (now, start) => useBoard.setState({ band: between(start, now) }),
            drop: (now, start) => actions.onSelect([...new Set([...actions.selected, ...useBoard.getState().plan.grid.within(between(start, now)).map((box) => box.id)])]),
            finish: () => useBoard.setState({ band: undefined }),
        });
    }
}

/** Tab goes through every box, also those that are not in the page. */
function tabToBox(event: KeyboardEvent, from: string | undefined, { onSelect, selected }: BoardActions): boolean {
    const boxes = [...useBoard.getState().plan.boxes.values()];
    const first = boxes.find(({ id }) => id === selected[0]) ?? boxes.find((box) => overlaps(box, inView())) ?? boxes[0];
    const next = from === undefined ? (event.shiftKey ? undefined : first) : boxes[boxes.findIndex(({ id }) => id === from) + (event.shiftKey ? -1 : 1)];
    if (next !== undefined) {
        onSelect([next.id]);
        bringIntoView(next);
        focusBox(next.id);
    }
    return next !== undefined;
}

function takeKey(event: KeyboardEvent, target: Element, actions: BoardActions): boolean {
    const id = target.closest<HTMLElement>(".frame")?.dataset.box;
    const way = arrowKeys[event.key];
    const opened = id ?? actions.selected[0];
    if (event.key === "Tab") {
        return tabToBox(event, id, actions);
    }
    if (way !== undefined && event.shiftKey && actions.onMove && actions.selected.length > 0) {
        actions.onMove(actions.selected, { x: way.x * 4 * GRID, y: way.y * 4 * GRID });
    } else if (way !== undefined && !event.altKey && !event.metaKey) {
        panBy(way.x * 80, way.y * 80);
    } else if ((event.key === "Enter" || event.key === " ") && opened !== undefined && !target.matches("button")) {
        actions.onOpen(opened);
    } else if (event.key === "Escape" && id !== undefined && !target.matches(".frame")) {
        focusBox(id);
    } else if (event.key === "Escape" && actions.selected.length > 0) {
        actions.onSelect([]);
        boardElement()?.focus();
    } else if (nameOfKey(event) === "Mod+a") {
        actions.onSelect([...useBoard.getState().plan.boxes.keys()]);
    } else {
        return actions.onKey?.(event) ?? false;
    }
    return true;
}

export function boardInput(actions: BoardActions): DOMAttributes<HTMLElement> {
    return {
        onPointerDownCapture: (event) => onPointerDownCapture(event, actions),
        onPointerMove(event) {
            const hovered = boxUnder(event);
            if (!isInGesture() && event.buttons === 0 && hovered !== useBoard.getState().hovered) {
                useBoard.setState({ hovered });
            }
        },
        onPointerLeave: () => useBoard.setState({ hovered: undefined }),
        onClick: (event) => targetOf(event) && !event.shiftKey && boxUnder(event) === undefined && actions.onSelect([]),
        onDoubleClick(event) {
            const { plan, sight } = useBoard.getState();
            const box = plan.boxes.get(boxUnder(event) ?? "");
            if (box !== undefined && sight?.isFar) {
                centreOn(centreOf({ ...box, height: Math.min(box.height, 400) }), 0.9);
            } else if (box === undefined && targetOf(event)) {
                actions.onAdd?.(toBoard({ x: event.clientX, y: event.clientY }));
            }
        },
        onContextMenu(event) {
            if (actions.onMenu && !isTyping(event)) {
                event.preventDefault();
                actions.onMenu({ x: event.clientX, y: event.clientY }, boxUnder(event), targetOf(event)?.closest<SVGElement>(".arrow")?.dataset.arrow);
            }
        },
        onFocus(event) {
            const target = targetOf(event);
            const frame = target?.closest<HTMLElement>(".frame");
            useBoard.setState({ focused: frame?.dataset.box ?? useBoard.getState().focused });
            if (frame && target?.matches(".row:focus-visible")) {
                keepInView(rectOnBoard(target));
            }
        },
        // A browser scrolls to whatever takes the focus, which would leave the board adrift from its view.
        onScrollCapture: ({ target }) => target instanceof HTMLElement && target.closest(".frame") === null && target.scrollTo(0, 0),
        onKeyDown(event) {
            const target = targetOf(event);
            if (target !== undefined && !isTyping(event) && takeKey(event, target, actions)) {
                event.preventDefault();
                event.stopPropagation();
            }
        },
    };
}
