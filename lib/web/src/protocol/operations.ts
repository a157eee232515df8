// The changes that the app can ask for. lib/edit makes them, and is the only one to know how they are spelt.
import type { Playing } from "./play";
import type { CardKey, Content, FilePath, Guard, Parameter, Piece, Problem, Side, Value } from "./story";

/** A row as the app saw it. If lines have moved since, plotc finds it by its text; if that is gone, it is a clash. */
export interface RowRef {
    card: CardKey;
    line: number;
    source: string;
}

/** Whole lines of a file as the app saw them, from the file's line `line` on. They are found as a row is. */
export interface Region {
    file: FilePath;
    line: number;
    text: string;
}

/** Without a row, it is the card's foot. */
export type Port = { card: CardKey } | RowRef;

/** `after` is past the row's block, and `inside` at its start. `end` is above the link that ends the card. */
export type Spot = { before: RowRef } | { after: RowRef } | { inside: RowRef } | { end: CardKey };

export interface Point {
    x: number;
    y: number;
}

export type Declaration =
    | { declares: Side; name: string; shownName?: Piece[] }
    | ({ declares: "var" | "extern" | "local" | "param" } & Parameter)
    | { declares: "command"; name: string; parameters: Parameter[] }
    | { declares: "enum"; name: string; cases: string[] }
    | { declares: "actor"; name: string }
    | { declares: "instance"; name: string; base: string };

export interface DeclarationRef {
    declares: Declaration["declares"];
    name: string;
    file: FilePath;
}

/** Where saves could not be kept, plotc refuses with `breaks-saves` until this is set. */
interface MayBreakSaves {
    breaksSaves?: boolean;
}

/** A new name is as the writer typed it: plotc makes a valid one of it, and picks one if there is none. */
export type Operation =
    | { do: "startStory"; withExample: boolean }
    | { do: "addFile"; name: string; kind: "dialogue" | "cutscene"; beside?: FilePath }
    | { do: "addNode"; file: FilePath; at: Point; name?: string; from?: Port }
    | { do: "place"; cards: (Point & { card: CardKey })[] }
    | ({ do: "renameNode"; card: CardKey; name: string } & MayBreakSaves)
    | ({ do: "moveNode"; card: CardKey; file: FilePath } & MayBreakSaves)
    | { do: "duplicate"; cards: (Point & { card: CardKey })[] }
    | { do: "deleteNodes"; cards: readonly CardKey[] }
    | { do: "setEntry"; card: CardKey; isEntry: boolean }
    | { do: "link"; port: Port; to: string; arguments?: (Value | null)[] }
    | { do: "unlink"; port: Port }
    | { do: "addRow"; spot: Spot; content: Content; member?: "option" | "random"; guard?: Guard }
    /** It goes to the other side: an option after an npc's line, and an npc's line inside an option. */
    | { do: "addReply"; row: RowRef; words: Piece[]; speaker?: string; isRandom?: boolean }
    | { do: "retype"; row: RowRef; words: Piece[] }
    /** Without a speaker it is narration. */
    | { do: "setSpeaker"; row: RowRef; speaker?: string }
    | { do: "setContent"; row: RowRef; content: Content }
    | { do: "setGuard"; row: RowRef; guard?: Guard }
    /** A row moves, and goes, with its block. */
    | { do: "moveRow"; row: RowRef; spot: Spot }
    | { do: "deleteRow"; row: RowRef }
    /** `file` is the one that the writer is in. What the whole story shares goes where its like is declared. */
    | { do: "declare"; file?: FilePath; declaration: Declaration }
    /** It keeps the old name. */
    | { do: "redeclare"; old: DeclarationRef; declaration: Declaration }
    | ({ do: "renameName"; old: DeclarationRef; name: string } & MayBreakSaves)
    | { do: "undeclare"; old: DeclarationRef }
    /** Of a param, or of that argument of the command on `row`. Without a value, the override is taken out. */
    | { do: "override"; instance: string; name: string; row?: RowRef; value?: Value }
    /** With `joinsLast`, one undo takes back this and the text that was set before it. */
    | { do: "setText"; was: Region; text: string; joinsLast?: boolean }
    /** `title` is one that `plotc/fixes` gave for the same problem. */
    | { do: "fix"; problem: Problem; title: string }
    /** Saves a playthrough as a story test, beside the file of `card`. */
    | { do: "addTest"; card: CardKey; name: string; playing: Playing };

export interface Outcome {
    /** What was made or changed, for the app to go to: a file, and a line of that file. */
    file?: FilePath;
    line?: number;
    /** What is left for people to do, in whole sentences. */
    notes: string[];
}
