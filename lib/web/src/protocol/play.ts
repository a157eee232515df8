// Playing. plotc keeps nothing: it is given all that the writer has done, and plays that again on the story as it is now.
import type { Place, Side, Type, Variable } from "./story";

/** Enough about an option to find it again after an edit. */
export interface Pick {
    index: number;
    words: string;
    /** The ids of all the options that were open. */
    menu: string[];
}

/** Values are constants in their plainest form. The last arguments may be left to their defaults. */
export type Act = { start: string; arguments?: string[] } | { choose: Pick } | { set: string; value: string };

/** A witness is played up to the choice or the start that would be its move number `moves`, from 0. */
export type Playing = { seed: number; acts: Act[] } | { witness: string; moves: number };

/** `act` is the index of the act, or of the witness's move, that made it. */
export type Entry = { place?: Place } & (
    | { is: "start"; name: string; act: number }
    | { is: "node"; name: string }
    | { is: "line"; words: string; speaker?: string; shownName?: string; side?: Side; direction?: string }
    | { is: "command"; words: string }
    | { is: "assignment"; name: string; value: string }
    | { is: "choice"; pick: Pick; act: number }
    | { is: "set"; name: string; value: string; act: number }
    /** What the game or the dice did in a witness. */
    | { is: "note"; words: string }
    /** Stands for the later rounds of a loop. */
    | { is: "repeats"; count: number }
    | { is: "fault"; words: string }
    | { is: "end" }
);

export interface Option {
    words: string;
    place?: Place;
    /** A locked option has none. */
    pick?: Pick;
    /** Of a locked option: its `once` is used up. */
    isSpent?: boolean;
    /** The witness takes it next. */
    isNext?: boolean;
}

export interface Reading {
    name: string;
    kind: Variable["kind"] | "function" | "parameter";
    /** It is missing if it cannot be worked out here, as when it rolls dice. */
    value?: string;
    /** Only what can be set has one. */
    type?: Type;
    /** It is not what it is in a new game. */
    isChanged?: boolean;
}

export interface Playthrough {
    /** `errors`: the story has some, and nothing was played. `loop`: it went on and on with no menu. */
    state: "errors" | "idle" | "menu" | "end" | "fault" | "loop" | "paused";
    entries: Entry[];
    options: Option[];
    variables: Reading[];
    /** Each line that has run, once. */
    passed: Place[];
    at?: Place;
    /** The first act that the story no longer allows. Those before it were played. */
    misfit?: { act: number; message: string };
    /** How many moves a witness has in all. */
    moves?: number;
}
