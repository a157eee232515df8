// Where actors are at a moment of a cutscene, and how a cue is changed.
import type { PointerEvent } from "react";

import { filledArguments } from "../forms/value_field";
import type { Cue, Cutscene, Vector } from "../protocol/cutscene";
import type { Card, Type } from "../protocol/story";
import { edit, refTo } from "../state/editing";
import { accessTo, useStore } from "../state/store";

export interface Pose {
    at: Vector;
    /** In degrees, clockwise from the top of the stage. */
    heading: number;
    /** The scene puts it somewhere, and only the game knows where. */
    isGuessed: boolean;
}

export function actorColour(index: number): string {
    return `var(--speaker-${index % 10})`;
}

/** Undefined while it is not on stage. */
export function poseAt({ cues }: Cutscene, actor: number, time: number): Pose | undefined {
    const own = cues.filter((cue) => cue.actor === actor);
    let pose: Pose | undefined = own[0]?.kind === "create" ? undefined : { at: [0, 0, 0], heading: 0, isGuessed: true };
    for (const { kind, start, end, from, to, seconds = 0, speed = 0 } of own.filter((cue) => cue.start <= time)) {
        const elapsed = Math.min(time, end) - start;
        if (kind === "create" || kind === "remove") {
            // One that goes at this very moment is still shown, or the last frame would be empty.
            pose = kind === "create" ? { at: [0, 0, 0], heading: 0, isGuessed: false } : start === time ? pose : undefined;
        } else if (kind === "move" && pose && to) {
            const share = seconds === 0 ? 1 : elapsed / seconds;
            const at = (from ?? pose.at).map((part, axis) => part + ((to[axis] ?? 0) - part) * share) as Vector;
            pose = { ...pose, at, isGuessed: from === undefined && share < 1 };
        } else if (kind === "turn" && pose && to) {
            const angle = ((((to[1] - pose.heading) % 360) + 540) % 360) - 180;
            pose = { ...pose, heading: pose.heading + angle * (1 - Math.exp(-speed * elapsed)) };
        }
    }
    return pose;
}

/** Sets the cue's one argument of this kind. Undefined if that is worked out, or the cue is in something that is played. */
export function setterOf(card: Card, cue: Cue, kind: Type["kind"]): ((value: string) => Promise<unknown>) | undefined {
    const state = useStore.getState();
    const content = card.rows.find(({ line }) => line === cue.line)?.content;
    if (content?.is !== "command" || cue.inside || accessTo(state, card.file) !== "all") {
        return undefined;
    }
    const parameters = state.names.commands.find(({ name }) => name === content.name)?.parameters ?? [];
    const index = parameters.findIndex(({ type }) => type.kind === kind);
    const values = filledArguments(parameters, content.arguments);
    return typeof values[index] === "string" ? (value) => edit({ do: "setContent", row: refTo(card, cue.line), content: { ...content, arguments: values.with(index, value) } }) : undefined;
}

export function inSteps(value: number, step: number): number {
    return Number((Math.round(value / step) * step).toFixed(3));
}

/** Follows the pointer, in pixels from where it was pressed. Escape, or a press that goes nowhere, ends with nothing. */
export function followDrag(press: PointerEvent, onMove: (x: number, y: number) => void, onEnd: (by?: { x: number; y: number }) => void): void {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let by: { x: number; y: number } | undefined;
    const end = (isDropped: boolean) => {
        listening.abort();
        onEnd(isDropped ? by : undefined);
    };
    const move = ({ clientX, clientY }: globalThis.PointerEvent) => {
        const now = { x: clientX - press.clientX, y: clientY - press.clientY };
        if (by !== undefined || Math.hypot(now.x, now.y) > 3) {
            by = now;
            onMove(now.x, now.y);
        }
    };
    const cancel = (event: KeyboardEvent) => {
        if (event.key === "Escape") {
            event.stopPropagation();
            end(false);
        }
    };
    press.stopPropagation();
    window.addEventListener("pointermove", move, options);
    window.addEventListener("pointerup", () => end(true), options);
    window.addEventListener("pointercancel", () => end(false), options);
    window.addEventListener("keydown", cancel, options);
}
