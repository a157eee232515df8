import { memo, useMemo } from "react";

import { type Sight, useBoard } from "./board_state";
import type { Arrow, Move, Plan } from "./plan";
import { curve, head } from "./routing";

const ArrowView = memo(function ArrowShape({ arrow, path, tip, look }: { arrow: Arrow; path: string; tip: string; look: string }) {
    return (
        <g className={`arrow ${look}`} data-arrow={arrow.id} data-from={arrow.from} data-to={arrow.to} data-kind={arrow.way?.kind}>
            <path className="arrow-reach" d={path} />
            <path className="arrow-line" d={path} />
            <path className="arrow-head" d={tip} />
        </g>
    );
});

function draw(plan: Plan, arrow: Arrow, isLit: boolean, move?: Move) {
    const { path, end, goesBack } = plan.routeOf(arrow, move);
    const look = [goesBack && "goes-back", isLit && "is-lit", arrow.isOnTrail && "is-on-trail"].filter(Boolean).join(" ");
    return <ArrowView key={arrow.id} arrow={arrow} path={path} tip={head(end)} look={look} />;
}

/** Those of the selected and hovered boxes are drawn last, and so on top. They are also all that a drag draws anew. */
export function Arrows({ plan, sight, selected }: { plan: Plan; sight: Sight; selected: ReadonlySet<string> }) {
    const hovered = useBoard((state) => state.hovered);
    const move = useBoard((state) => state.move);
    const inSight = useMemo(() => plan.arrowsIn(sight), [plan, sight]);
    const lit = useMemo(() => plan.arrowsOf(hovered === undefined ? selected : [...selected, hovered]), [plan, selected, hovered]);
    const quiet = useMemo(() => {
        const others = inSight.filter((arrow) => !lit.has(arrow)).sort((a, b) => Number(a.isOnTrail ?? false) - Number(b.isOnTrail ?? false));
        return others.map((arrow) => draw(plan, arrow, false));
    }, [plan, inSight, lit]);
    return (
        <>
            <svg className="board-lines" aria-hidden>
                {quiet}
            </svg>
            <svg className="board-lines" aria-hidden data-moving={move !== undefined}>
                {plan.arrowsIn(sight, lit, move).map((arrow) => draw(plan, arrow, true, move))}
            </svg>
        </>
    );
}

/** The arrow that is being drawn from a port, and the band that selects. */
export function Sketches() {
    const wire = useBoard((state) => state.wire);
    const band = useBoard((state) => state.band);
    const zoom = useBoard((state) => state.sight?.zoom ?? 1);
    return (
        <svg className="board-lines board-sketches" aria-hidden>
            {band && <rect className="band" {...band} strokeWidth={1 / zoom} />}
            {wire && (
                <g className="wire">
                    <path className="arrow-line" d={curve(wire.start, { ...wire.end, x: wire.end.x - 8 })} />
                    <path className="arrow-head" d={head(wire.end)} />
                    {wire.target === undefined && (
                        <g className="wire-ghost" transform={`translate(${wire.end.x} ${wire.end.y - 19})`}>
                            <rect width={300} height={76} rx={10} />
                            <text x={150} y={43}>
                                Let go for a new node
                            </text>
                        </g>
                    )}
                </g>
            )}
        </svg>
    );
}
