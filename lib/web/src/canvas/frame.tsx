import { memo, type ReactNode, useLayoutEffect, useRef } from "react";

import { reportMeasure, useBoard } from "./board_state";
import { boardElement } from "./camera";
import type { Box } from "./plan";

export function frameOf(id: string): HTMLElement | undefined {
    return boardElement()?.querySelector<HTMLElement>(`.frame[data-box="${CSS.escape(id)}"]`) ?? undefined;
}

function measure(frame: HTMLElement, id: string): void {
    const { top, width } = frame.getBoundingClientRect();
    if (width === 0) {
        return;
    }
    const zoom = width / frame.offsetWidth;
    const ports = new Map<string, number>();
    for (const port of frame.querySelectorAll<HTMLElement>(".port")) {
        const rect = port.getBoundingClientRect();
        ports.set(port.dataset.port ?? "", Math.round((rect.top + rect.height / 2 - top) / zoom));
    }
    reportMeasure(id, { height: frame.offsetHeight, ports });
}

interface Props extends Omit<Box, "height"> {
    isSelected: boolean;
    /** Where it cannot be dragged, dragging it pans the board. */
    isDraggable: boolean;
    /** It is in the page only to keep the focus. */
    isHidden: boolean;
    Content: (props: { id: string }) => ReactNode;
}

export const Frame = memo(function BoxFrame({ id, x, y, width, label, tone, isOnTrail, isCurrent, isSelected, isDraggable, isHidden, Content }: Props) {
    const element = useRef<HTMLDivElement>(null);
    const move = useBoard((state) => (state.move?.ids.has(id) ? state.move : undefined));
    const isTarget = useBoard((state) => state.wire?.target === id);
    useLayoutEffect(() => {
        const frame = element.current;
        if (frame === null) {
            return undefined;
        }
        // Ports can move while the height stays, as when two rows change places.
        const sizes = new ResizeObserver(() => measure(frame, id));
        const changes = new MutationObserver(() => {
            sizes.unobserve(frame);
            sizes.observe(frame);
        });
        sizes.observe(frame);
        changes.observe(frame, { childList: true, subtree: true, attributeFilter: ["data-port"] });
        return () => {
            sizes.disconnect();
            changes.disconnect();
        };
    }, [id]);
    const states = { nopan: isDraggable, "is-selected": isSelected, "is-moving": move !== undefined, "is-target": isTarget, "is-hidden": isHidden };
    const looks = Object.entries({ ...states, "is-on-trail": isOnTrail, "is-current": isCurrent }).flatMap(([name, isOn]) => (isOn ? name : []));
    return (
        <div
            ref={element}
            className={["frame react-flow__node", ...looks].join(" ")}
            data-box={id}
            data-tone={tone}
            role="group"
            aria-label={label}
            tabIndex={-1}
            style={{ width, transform: `translate(${x + (move?.x ?? 0)}px, ${y + (move?.y ?? 0)}px)` }}
        >
            <Content id={id} />
        </div>
    );
});
