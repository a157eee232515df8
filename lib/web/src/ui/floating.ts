import "./floating.css";

import type { SyntheticEvent } from "react";

import { isComposing } from "./keys";

function stop(event: SyntheticEvent) {
    event.stopPropagation();
}

/** React passes a portal's events up to whatever opened it, so Delete in a menu would reach the card and the canvas. */
export const keepsItsEvents = { onKeyDown: stop, onClick: stop, onDoubleClick: stop, onContextMenu: stop };

/** Escape in an input method cancels the composition alone. */
export function stayWhileComposing(event: KeyboardEvent): void {
    if (isComposing(event)) {
        event.preventDefault();
    }
}

/** Gives the focus back to what had it, unless something else has taken it since. */
export function giveFocusBack(to: Element | null): void {
    if (document.activeElement === document.body && (to instanceof HTMLElement || to instanceof SVGElement)) {
        to.focus({ preventScroll: true });
    }
}
