// The stage from above: x runs to the right, and z up.
import { type KeyboardEvent, type PointerEvent, useRef, useState } from "react";

import { boundsOf, centreOf } from "../canvas/geometry";
import type { Cue, Cutscene, Vector } from "../protocol/cutscene";
import type { Card } from "../protocol/story";
import { useSize } from "../ui/use_size";
import { actorColour, followDrag, inSteps, poseAt, setterOf } from "./motion";

export interface ViewProps {
    card: Card;
    cutscene: Cutscene;
    time: number;
    /** The line whose cues are marked. */
    line?: number;
    onPick: (cue: Cue) => void;
}

/** A round number that is at least `least`. */
export function roundStep(least: number): number {
    const power = 10 ** Math.floor(Math.log10(least));
    return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
}

export function Stage({ card, cutscene, time, line, onPick }: ViewProps) {
    const element = useRef<HTMLDivElement>(null);
    const { width, height } = useSize(element);
    const [dragged, setDragged] = useState<{ line: number; to: Vector }>();
    const moves = cutscene.cues.flatMap((cue) => (cue.kind === "move" && cue.to ? { cue, to: dragged?.line === cue.line && !cue.inside ? dragged.to : cue.to } : []));
    const bounds = boundsOf([[0, 0, 0], ...moves.map(({ cue }) => cue.to ?? [])].map(([x = 0, , z = 0]) => ({ x, y: z, width: 0, height: 0 })));
    const middle = centreOf(bounds);
    const scale = Math.max(1e-9, Math.min((width - 140) / Math.max(bounds.width, 10), (height - 110) / Math.max(bounds.height, 6)));
    const toScreen = ([x, , z]: Vector) => ({ x: width / 2 + (x - middle.x) * scale, y: height / 2 - (z - middle.y) * scale });
    const step = roundStep(36 / scale);
    const linesAcross = (centre: number, size: number) => Array.from({ length: Math.ceil(size / scale / step) + 1 }, (_, index) => inSteps(centre - size / 2 / scale + index * step, step));

    const target = (cue: Cue, to: Vector) => {
        const set = setterOf(card, cue, "vec3");
        const shifted = (across: number, up: number): Vector => [inSteps(to[0] + across, step / 10), to[1], inSteps(to[2] + up, step / 10)];
        const drop = (at: Vector) => {
            setDragged({ line: cue.line, to: at });
            void set?.(at.join("|")).then(() => setDragged(undefined));
        };
        const onPointerDown = (event: PointerEvent) =>
            followDrag(event, (x, y) => setDragged({ line: cue.line, to: shifted(x / scale, -y / scale) }), (by) => (by ? drop(shifted(by.x / scale, -by.y / scale)) : setDragged(undefined)));
        const onKeyDown = ({ key }: KeyboardEvent) => {
            const [across, up] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key] ?? [];
            if (across !== undefined && up !== undefined) {
                drop(shifted((across * step) / 2, (up * step) / 2));
            }
        };
        return set && { tabIndex: 0, role: "button", onPointerDown, onKeyDown };
    };
    return (
        <div ref={element} className="stage">
            {width > 0 && (
                <svg width={width} height={height} role="group" aria-label="The stage, from above">
                    {linesAcross(middle.x, width).map((x) => (
                        <g key={x} className="stage-rule" data-axis={x === 0} transform={`translate(${toScreen([x, 0, 0]).x})`}>
                            <line y2={height} />
                            <text x={4} y={height - 6}>{x}</text>
                        </g>
                    ))}
                    {linesAcross(middle.y, height).map((z) => (
                        <g key={z} className="stage-rule" data-axis={z === 0} transform={`translate(0 ${toScreen([0, 0, z]).y})`}>
                            <line x2={width} />
                            {toScreen([0, 0, z]).y < height - 20 && <text x={6} y={-4}>{z}</text>}
                        </g>
                    ))}
                    {moves.map(({ cue, to }, index) => {
                        const [start, end] = [toScreen(cue.from ?? to), toScreen(to)];
                        return <line key={index} className="stage-path" style={{ color: actorColour(cue.actor ?? 0) }} x1={start.x} y1={start.y} x2={end.x} y2={end.y} />;
                    })}
                    {cutscene.actors.map(({ label }, actor) => {
                        const pose = poseAt(cutscene, actor, time);
                        const { x, y } = toScreen(pose?.at ?? [0, 0, 0]);
                        const twins = cutscene.actors.slice(0, actor).filter((_other, index) => poseAt(cutscene, index, time)?.at.join() === pose?.at.join()).length;
                        return (
                            pose && (
                                <g key={actor} className="stage-actor" data-guessed={pose.isGuessed} style={{ color: actorColour(actor) }} transform={`translate(${x} ${y})`}>
                                    <path d="M-7 -9L0 -20L7 -9z" transform={`rotate(${pose.heading})`} />
                                    <circle r={12} />
                                    <text y={30 + 14 * twins}>{label}</text>
                                </g>
                            )
                        );
                    })}
                    {moves.map(({ cue, to }, index) => {
                        const { x, y } = toScreen(to);
                        return (
                            <g key={index} className="stage-target" data-picked={cue.line === line} aria-label={`Target of ${cue.label}`} style={{ color: actorColour(cue.actor ?? 0) }} transform={`translate(${x} ${y})`} onClick={() => onPick(cue)} {...target(cue, to)}>
                                <circle r={7} />
                                <text x={12} y={-10}>{`${to[0]}, ${to[2]}`}</text>
                            </g>
                        );
                    })}
                </svg>
            )}
            {cutscene.actors.length === 0 && <p className="board-remark">The stage, from above. Add a step that brings an actor on.</p>}
        </div>
    );
}
