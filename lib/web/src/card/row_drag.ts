// Dragging a row by its grip, to another place in its card.
import type { PointerEvent as ReactPointerEvent } from "react";

import type { Card, Row } from "../protocol/story";
import { edit, refTo } from "../state/editing";
import { depthOf } from "./items";
import { focusResult, holdsRows } from "./row_actions";

export function beginRowDrag(press: ReactPointerEvent<HTMLElement>, card: Card, row: Row, onClick: () => void): void {
    const grip = press.currentTarget;
    const rows = [...(grip.closest(".card")?.querySelectorAll<HTMLElement>(".row[data-line]") ?? [])];
    const listening = new AbortController();
    let target: { element: HTMLElement; side: "before" | "after" } | undefined;
    const finish = () => {
        listening.abort();
        target?.element.removeAttribute("data-drop");
    };
    const onMove = ({ clientY }: PointerEvent) => {
        const element = rows.findLast((one) => one.getBoundingClientRect().top <= clientY) ?? rows[0];
        if (element === undefined || (target === undefined && Math.abs(clientY - press.clientY) < 5)) {
            return;
        }
        target?.element.removeAttribute("data-drop");
        const { top, height } = element.getBoundingClientRect();
        target = { element, side: clientY < top + height / 2 ? "before" : "after" };
        element.dataset.drop = target.side;
    };
    const onUp = () => {
        finish();
        const other = card.rows.find(({ line }) => String(line) === target?.element.dataset.line);
        if (target === undefined) {
            onClick();
        } else if (other !== undefined && other !== row && other.content.is !== "comment") {
            const ref = refTo(card, other.line);
            // Just below an option is the start of its block, unless it is another option that is dropped there.
            const goesInside = holdsRows(other) && row.member !== "option" && (other.member !== "random" || depthOf(card.rows[card.rows.indexOf(other) + 1]) > depthOf(other));
            const spot = target.side === "before" ? { before: ref } : goesInside ? { inside: ref } : { after: ref };
            void edit({ do: "moveRow", row: refTo(card, row.line), spot }).then(focusResult);
        }
    };
    const options = { signal: listening.signal };
    window.addEventListener("pointermove", onMove, options);
    window.addEventListener("pointerup", onUp, options);
    window.addEventListener("pointercancel", finish, options);
    window.addEventListener("keydown", ({ key }) => key === "Escape" && finish(), options);
}
