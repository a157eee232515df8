// React Flow's own minimap has an element for each node, which is too slow for thousands.
import { useViewport } from "@xyflow/react";
import { type PointerEvent, useLayoutEffect, useRef } from "react";

import { centreOn, inView } from "./camera";
import { centreOf, holds } from "./geometry";
import { coloursOf, usePalette } from "./painting";
import type { Plan } from "./plan";

const WIDTH = 168;
const HEIGHT = 108;

export function Minimap({ plan, selected }: { plan: Plan; selected: readonly string[] }) {
    const element = useRef<HTMLCanvasElement>(null);
    const colours = usePalette();
    const { bounds } = plan;
    const scale = Math.min(0.1, (WIDTH - 16) / bounds.width, (HEIGHT - 16) / bounds.height);
    const middle = centreOf(bounds);
    const [left, top] = [middle.x - WIDTH / 2 / scale, middle.y - HEIGHT / 2 / scale];
    useLayoutEffect(() => {
        const pen = element.current?.getContext("2d");
        if (pen) {
            const chosen = new Set(selected);
            pen.setTransform(2, 0, 0, 2, 0, 0);
            pen.clearRect(0, 0, WIDTH, HEIGHT);
            for (const box of plan.boxes.values()) {
                pen.fillStyle = chosen.has(box.id) ? colours.accent : coloursOf(box, colours).line;
                pen.fillRect((box.x - left) * scale, (box.y - top) * scale, Math.max(1, box.width * scale), Math.max(1, box.height * scale));
            }
        }
    }, [plan, selected, colours, left, top, scale]);

    useViewport();
    const view = inView();
    const follow = (event: PointerEvent<HTMLElement>) => {
        if (event.type === "pointerdown") {
            event.currentTarget.setPointerCapture(event.pointerId);
        }
        if (event.currentTarget.hasPointerCapture(event.pointerId)) {
            const corner = event.currentTarget.getBoundingClientRect();
            centreOn({ x: left + (event.clientX - corner.x) / scale, y: top + (event.clientY - corner.y) / scale });
        }
    };
    return (
        <div className="minimap" aria-hidden data-needed={plan.boxes.size > 0 && !holds(view, bounds)} onPointerDown={follow} onPointerMove={follow}>
            <canvas ref={element} width={2 * WIDTH} height={2 * HEIGHT} style={{ width: WIDTH, height: HEIGHT }} />
            <div
                className="minimap-view"
                style={{ translate: `${(view.x - left) * scale}px ${(view.y - top) * scale}px`, width: view.width * scale, height: view.height * scale }}
            />
        </div>
    );
}
