// Zoomed out, the board is two bitmaps: one of what stands still, and one of what is selected, hovered or dragged.
import { useLayoutEffect, useMemo, useRef } from "react";

import { type Sight, useBoard } from "./board_state";
import { overlaps } from "./geometry";
import { NARROWEST_NAMED, Painter, usePalette } from "./painting";
import { moved, type Plan } from "./plan";

interface Props {
    plan: Plan;
    sight: Sight;
    selected: ReadonlySet<string>;
}

function Bitmap({ sight, paint }: { sight: Sight; paint: (painter: Painter) => void }) {
    const element = useRef<HTMLCanvasElement>(null);
    const colours = usePalette();
    const [width, height] = [sight.width * sight.zoom, sight.height * sight.zoom];
    useLayoutEffect(() => {
        const pen = element.current?.getContext("2d");
        if (pen) {
            pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
            pen.clearRect(0, 0, width + 1, height + 1);
            paint(new Painter(pen, sight, colours));
        }
    }, [paint, sight, colours, width, height]);
    return (
        <canvas
            ref={element}
            className="board-bitmap"
            width={Math.round(width * devicePixelRatio)}
            height={Math.round(height * devicePixelRatio)}
            style={{ width, height, transform: `translate(${sight.x}px, ${sight.y}px) scale(${1 / sight.zoom})` }}
        />
    );
}

function Still({ plan, sight }: Omit<Props, "selected">) {
    const moving = useBoard((state) => state.move?.ids);
    const paint = useMemo(
        () => (painter: Painter) => {
            const still = plan.arrows.filter(({ from, to }) => !moving?.has(from) && !moving?.has(to));
            painter.arrows(plan, plan.arrowsIn(sight, still), "plain");
            plan.grid.within(sight).forEach((box) => moving?.has(box.id) || painter.box(box, false));
        },
        [plan, sight, moving],
    );
    return <Bitmap sight={sight} paint={paint} />;
}

function Lively({ plan, sight, selected }: Props) {
    const move = useBoard((state) => state.move);
    const hovered = useBoard((state) => state.hovered);
    const paint = (painter: Painter) => {
        const ids = new Set(hovered === undefined ? selected : [...selected, hovered]);
        const arrows = plan.arrowsIn(sight, plan.arrowsOf(ids), move);
        painter.arrows(plan, arrows, "lit", move);
        for (const box of [...ids].flatMap((id) => plan.boxes.get(id) ?? []).map((still) => moved(still, move))) {
            if (overlaps(box, sight)) {
                painter.box(box, selected.has(box.id));
            }
        }
    };
    const [first = ""] = selected;
    const pointedAt = plan.boxes.get(hovered ?? (selected.size === 1 ? first : ""));
    const named = pointedAt && pointedAt.width * sight.zoom < 2 * NARROWEST_NAMED ? moved(pointedAt, move) : undefined;
    return (
        <>
            <Bitmap sight={sight} paint={paint} />
            {named && (
                <div className="board-name" style={{ transform: `translate(${named.x + named.width / 2}px, ${named.y}px) scale(${1 / sight.zoom})` }}>
                    <span>{named.label}</span>
                </div>
            )}
        </>
    );
}

export function FarView({ plan, sight, selected }: Props) {
    return (
        <>
            <Still plan={plan} sight={sight} />
            <Lively plan={plan} sight={sight} selected={selected} />
        </>
    );
}
