// A track for the script, and one for each actor's moves and turns.
import { type CSSProperties, type PointerEvent, useRef, useState } from "react";

import { addTo } from "../canvas/geometry";
import { openRow } from "../card/row_actions";
import type { Cue } from "../protocol/cutscene";
import { accessTo, useStore } from "../state/store";
import { useSize } from "../ui/use_size";
import { actorColour, followDrag, inSteps, setterOf } from "./motion";
import { roundStep, type ViewProps } from "./stage";

const LABELS = 110;
const MARGIN = 14;
const NARROWEST_LABELLED = 44;
const words: Record<Cue["kind"], string> = { create: "Comes on", remove: "Goes off", move: "Moves", turn: "Turns", delay: "Waits", await: "Waits for all", command: "Command", line: "Line", menu: "Choice" };
const signs: Partial<Record<Cue["kind"], string>> = { create: "+", remove: "×", move: "→", turn: "↻", await: "|", delay: "|" };

function tracksOf({ cutscene: { actors, cues } }: ViewProps) {
    const ofActors = actors.flatMap(({ label }, actor) => {
        const own = cues.filter((cue) => cue.actor === actor);
        const tracks = [own.filter(({ kind }) => kind !== "turn"), own.filter(({ kind }) => kind === "turn")].filter((track) => track.length > 0);
        return tracks.map((track, index) => ({ label: index === 0 ? label : "", actor, cues: track }));
    });
    return [{ label: "Script", actor: undefined, cues: cues.filter(({ actor }) => actor === undefined) }, ...ofActors];
}

export function Timeline(props: ViewProps & { onTime: (time: number) => void }) {
    const { card, cutscene, time, line, onPick, onTime } = props;
    const element = useRef<HTMLDivElement>(null);
    const { width } = useSize(element);
    const [dragged, setDragged] = useState<{ line: number; seconds: number }>();
    // There is room to make the last move longer.
    const span = Math.max(4, cutscene.length * 1.2);
    const scale = Math.max(1, width - LABELS - 2 * MARGIN) / span;
    const step = roundStep(60 / scale);
    const left = (seconds: number) => LABELS + MARGIN + seconds * scale;
    const scrub = (press: PointerEvent) => {
        const start = (press.clientX - press.currentTarget.getBoundingClientRect().left - left(0)) / scale;
        const goTo = (across: number) => onTime(Math.min(cutscene.length, Math.max(0, start + across / scale)));
        goTo(0);
        followDrag(press, goTo, () => undefined);
    };
    const open = (cue: Cue) => card.rows.filter((row) => row.line === cue.line && accessTo(useStore.getState(), card.file) === "all").forEach((row) => openRow(card, row));

    const bar = (cue: Cue, index: number) => {
        const set = cue.kind === "move" || cue.kind === "delay" ? setterOf(card, cue, "float") : undefined;
        const written = cue.seconds ?? cue.end - cue.start;
        const seconds = dragged?.line === cue.line ? dragged.seconds : written;
        const longer = (by: number) => Math.max(0, inSteps(written + by, step / 10));
        const drop = (value: number) => {
            setDragged({ line: cue.line, seconds: value });
            void set?.(String(value)).then(() => setDragged(undefined));
        };
        return (
            <div key={index} className="cue" data-kind={cue.kind} data-picked={cue.line === line} data-cut={cue.isCutShort} title={[cue.label, cue.doubt].filter(Boolean).join("\n")} style={{ left: left(cue.start), width: seconds * scale }} onPointerDown={() => onPick(cue)} onDoubleClick={() => open(cue)}>
                <span>{seconds * scale >= NARROWEST_LABELLED && `${words[cue.kind]} ${inSteps(seconds, 0.01)} s`}</span>
                {set && (
                    <div
                        className="cue-end"
                        role="slider"
                        tabIndex={0}
                        aria-label={`Length of ${cue.label}`}
                        aria-valuenow={seconds}
                        onPointerDown={(press) => followDrag(press, (x) => setDragged({ line: cue.line, seconds: longer(x / scale) }), (by) => (by ? drop(longer(by.x / scale)) : setDragged(undefined)))}
                        onKeyDown={({ key }) => (key === "ArrowLeft" || key === "ArrowRight") && drop(longer(((key === "ArrowLeft" ? -1 : 1) * step) / 2))}
                    />
                )}
            </div>
        );
    };
    const marks = (cues: Cue[]) => {
        const moments = new Map<number, Cue[]>();
        cues.filter((cue) => cue.end === cue.start && cue.kind !== "await").forEach((cue) => addTo(moments, cue.start, cue));
        return [...moments].map(([moment, [first, ...more]]) => {
            const all = first ? [first, ...more] : [];
            return (
                <div key={moment} className="cue-mark" data-picked={all.some((cue) => cue.line === line)} title={all.map(({ label }) => label).join("\n")} style={{ left: left(moment) }} onPointerDown={() => first && onPick(first)} onDoubleClick={() => first && open(first)}>
                    {more.length > 0 ? all.length : (signs[first?.kind ?? "line"] ?? "?")}
                </div>
            );
        });
    };
    return (
        <div ref={element} className="timeline">
            <div className="timeline-tracks" onPointerDown={scrub}>
                <div className="timeline-ruler">
                    {Array.from({ length: Math.floor(span / step) + 1 }, (_, index) => (
                        <span key={index} style={{ left: left(index * step) }}>{`${inSteps(index * step, step)} s`}</span>
                    ))}
                </div>
                {tracksOf(props).map(({ label, actor, cues }, index) => (
                    <div key={index} className="track" role="group" aria-label={label || "Turns"} style={{ "--voice": actor === undefined ? "var(--arrow)" : actorColour(actor) } as CSSProperties}>
                        <b dir="auto" style={{ width: LABELS }}>{label}</b>
                        {cues.filter((cue) => cue.end > cue.start || cue.kind === "move" || cue.kind === "delay").map(bar)}
                        {marks(cues)}
                    </div>
                ))}
                <div className="playhead" style={{ left: left(time) }} />
            </div>
        </div>
    );
}
