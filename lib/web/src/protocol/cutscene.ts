// One run of a cutscene on its clock. Times are seconds, and the earliest possible: what only the game can time counts as none.
import type { Place } from "./story";

export type Vector = [x: number, y: number, z: number];

export interface Cue {
    kind: "create" | "remove" | "move" | "turn" | "delay" | "await" | "command" | "line" | "menu";
    /** The line of the cutscene's card that it comes from. */
    line: number;
    /** Where it is written, if that is in something that the line plays. */
    inside?: Place;
    label: string;
    start: number;
    end: number;
    /** An index in `actors`. */
    actor?: number;
    /** Where a move begins, unless only the game knows. */
    from?: Vector;
    /** A move's position, or a turn's angles, if they are known. */
    to?: Vector;
    /** How long a move would take if nothing cut it short. */
    seconds?: number;
    speed?: number;
    isCutShort?: boolean;
    /** Why its length is not certain. */
    doubt?: string;
    /** Of a menu. Without `chosen`, the rest of what its line plays is left out. */
    options?: string[];
    chosen?: number;
}

export interface Actor {
    /** As an argument names it. */
    name: string;
    label: string;
}

export interface Cutscene {
    actors: Actor[];
    cues: Cue[];
    length: number;
    /** Such as "at least 4 s". */
    summary: string;
    /** What the timeline leaves out or takes for granted, in whole sentences. */
    notes: { line?: number; words: string }[];
}
