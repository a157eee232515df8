// The runtime, for Node and browsers. docs/npm.md shows it in use.

/** An enum case is its name, a link or an asset its text, a vector two or three numbers, and a set its cases. */
export type Value = boolean | number | string | number[] | string[];

/** A stretch of a line that Yarn's markup marks. It counts as `String.slice` does. */
export interface Mark {
    name: string;
    start: number;
    length: number;
    properties: [key: string, value: string][];
}

/** A spoken line, narration or an option. */
export interface Line {
    id: string;
    /** The name that scripts use; null for narration. */
    speaker: string | null;
    shownName: string;
    byPlayer: boolean;
    direction: string;
    text: string;
    tags: string[];
    /** The language that `text` is in. Empty for a source whose language is not stated. */
    locale: string;
    marks: Mark[];
    /** Of an option, among the open and locked ones together. */
    position: number;
    /** Of a locked option: its `[once]` is used up. */
    spent: boolean;
}

export interface Menu {
    /** None only in Yarn. Then there is nothing to choose, and the story goes on. */
    options: Line[];
    /** Those whose guard fails, for a game that greys them out. */
    locked: Line[];
}

export interface Command {
    id: string;
    name: string;
    arguments: Value[];
    tags: string[];
    /** The whole of a Yarn command that nothing declares. Its arguments are then its words. */
    text: string;
}

/** After `faulted` or `ended` the run is over. */
export type StoryEvent =
    | ({ kind: "line" } & Line)
    | ({ kind: "menu" } & Menu)
    | ({ kind: "command" } & Command)
    | { kind: "faulted"; message: string; node: string }
    | { kind: "ended" };

/** A param, or an exposed argument of one command. */
export interface Overridable {
    /** `coins`, or `id.parameter`. */
    name: string;
    /** Empty for a param. */
    command: string;
    /** As a script writes it, with its range. */
    type: string;
    isRequired: boolean;
    /** What it is unless overridden; null if that is not a constant. */
    value: Value | null;
}

/** Something in a save that the bundle has no room for. */
export interface Loss {
    kind: "variable" | "instance" | "override" | "visits" | "once" | "seen" | "place";
    name: string;
    message: string;
}

export interface Loaded {
    losses: Loss[];
    /** The place was lost, so no run is under way, but its node is still there. */
    canRestart: boolean;
}

/** Someone whom the run has brought on or moved. */
export interface Actor {
    /** Empty for the main character, whom scripts call -1. */
    name: string;
    isCreated: boolean;
    isRemoved: boolean;
    model: string;
    position: number[] | null;
    rotation: number[] | null;
}

export type Saliency = "random-best-least-recent" | "best-least-recent" | "best" | "first" | "random";
export type ErrorCode = "bad-argument" | "bad-bundle" | "bad-save" | "busy" | "out-of-memory" | "internal";
export type GameFunction = (...values: Value[]) => Value;

/** What any call here throws. Unless memory ran out, nothing has changed. */
export class PlotcError extends Error {
    readonly code: ErrorCode;
}

export class Bundle {
    private constructor();
    /**
     * Reads and validates a binary bundle.
     * @param wasm The bytes of runtime.wasm, for a game that does not serve it beside runtime.mjs.
     */
    static load(bytes: ArrayBuffer | ArrayBufferView, wasm?: ArrayBuffer | ArrayBufferView): Promise<Bundle>;
    /** The links at which the game is expected to start. */
    readonly entries: string[];
    /** The locales that the story is translated into. */
    readonly locales: string[];
    /** What `Player.start` can set in a graph or an instance. */
    overridables(graph: string): Overridable[];
    /** Gives its memory back now, rather than when it is collected. Its players go on working. */
    free(): void;
}

/** One playthrough: its state, its dice and the game's functions. */
export type Settings = Record<string, Value> | [string, Value][];
export type Watcher = (variable: string, value: Value) => void;

/** A run beside the conversation, on the same variables. Give it to `next`. No save holds it. */
export class Bark {
    /** Stops it, and gives its memory back now. */
    free(): void;
}

export class Player {
    constructor(bundle: Bundle, seed?: number | bigint);
    /** Begins a run at `graph`, `graph.node` or a Yarn title. Under a key, the graph has its own locals and visits. */
    start(link: string, key?: string, settings?: Settings, values?: Value[]): void;
    /** Begins a bark, which leaves the run under way as it is. */
    startBark(link: string, key?: string, settings?: Settings, values?: Value[]): Bark;
    /** Begins a run at a node with parameters. Under a key, give their `values` to `start`. */
    startWith(link: string, ...values: Value[]): void;
    stop(): void;
    get isRunning(): boolean;
    /** The story moves only here. Call it again once a line is read, a command is done or an option is chosen. */
    next(bark?: Bark): StoryEvent;
    /** Until the next menu or the end of the run, `next` passes over lines. It still gives every command. */
    skip(): void;
    /** The same, but it also ends when the innermost `Play` under way returns. */
    skipPlay(): void;
    get isSkipping(): boolean;
    /** It is told each variable that `next`, `set`, `reportState` or `load` has changed. Null is none. */
    watch(watcher: Watcher | null): void;
    /** Takes option `index`, from 0, of the last menu. */
    choose(index: number): void;
    get(variable: string): Value;
    /** As a placeholder shows it in the locale in use. */
    getText(variable: string): string;
    set(variable: string, value: Value): void;
    /** Tells `drive` variables an animator's state, by Unity's `fullPathHash`. False if it has no such state. */
    reportState(animator: string, hash: number): boolean;
    setSaliency(saliency: Saliency): void;
    /** Provides a declared `function`, or with null takes it away. If it throws, the run ends with that as its fault. */
    provide(name: string, body: GameFunction | null): void;
    /** False if the story has nothing for that language. */
    setLocale(locale: string): boolean;
    get locale(): string;
    /** An earlier event of the same bundle, such as the line on screen, in the locale now in use. It runs nothing. */
    translate(event: StoryEvent): StoryEvent;
    /** The whole playthrough, as JSON. */
    save(): string;
    /** The same, but if the last event was a line, `next` gives that line again after loading. */
    saveOnLine(): string;
    load(save: string | Uint8Array): Loaded;
    /** After a load that gave `canRestart`, begins a run at the top of that node. */
    restart(): void;
    /** For setting the stage after a load. */
    actors(): Actor[];
    /** Gives its memory back now, rather than when it is collected. */
    free(): void;
}
