// The story as plotc sends it, from lib/cards. The app shows this, and knows nothing else of the language.
// A key that is marked `?` is left out when it is empty or false, since a large story has 200,000 rows.
import type { Cutscene } from "./cutscene";

/** A node's name in the whole story, and its address in the page: `inn.cellar`, a cutscene's name or a Yarn title. */
export type CardKey = string;
/** From the project's folder, with `/` between its parts. */
export type FilePath = string;

/** Plain words, with no escapes in them; or something that plotc works out, such as a variable, as it is written. */
export type Piece = string | { code: string };
/** What a field holds: a constant in its plainest form (`true`, `1.5`, `0|0|4`, any text), or an expression. */
export type Value = Piece;

export type Side = "player" | "npc";

export interface Comparison {
    variable: string;
    /** `has` and `lacks` are for a set. */
    is: "==" | "!=" | "<" | "<=" | ">" | ">=" | "has" | "lacks";
    value: Value;
}
/** Comparisons, where the condition is no more than that, and otherwise the expression as it is written. */
export type Condition = { needs: "all" | "any"; comparisons: Comparison[] } | { code: string };

export interface Guard {
    kind: "if" | "elif" | "else" | "once";
    condition?: Condition;
}

export type Content =
    | { is: "line"; words: Piece[]; speaker?: string; direction?: Piece[] }
    /** An argument that is null is left to its default. */
    | { is: "command"; name: string; arguments: (Value | null)[] }
    | { is: "assignment"; name: string; how: "set" | "add" | "subtract"; value: Value }
    /** `name` is a card's key, an instance, `END` or `RETURN`; or what is written, if there is no such thing. */
    | { is: "link"; name: string; arguments?: (Value | null)[]; plays?: boolean }
    | { is: "order"; name: "shuffle" | "cycle" | "sequence" }
    /** A guard or a sigil that stands alone above its block. */
    | { is: "block" }
    | { is: "separator" }
    /** These can be changed only as text. */
    | { is: "comment" | "broken" | "other"; text: string };

/** One statement, or a comment on a line of its own. The rows that follow it at a greater depth are its block. */
export interface Row {
    /** Which line of its card's text it is, from 0. */
    line: number;
    depth?: number;
    member?: "option" | "random";
    guard?: Guard;
    content: Content;
    /** The words of an option that is made of the first line of the node that it leads to. */
    borrowed?: string;
    side?: Side;
    /** Without their `#`, and without those that plotc reads itself. */
    tags?: string[];
    /** It is a plain link that ends an option or the node, so its arrow says all, and it needs no row. */
    isArrow?: boolean;
}

export interface Way {
    /** The line of the row that it leaves. Without one, it leaves the card's foot. */
    port?: number;
    /** The line of the statement that makes it. */
    line: number;
    kind: "link" | "play" | "handed" | "dangling" | "computed" | "end" | "return";
    to?: CardKey;
    /** A dangling or computed link as it is written, or the instance that the way leads into. */
    name?: string;
}

/** Three numbers for each token: UTF-16 units since the last one began, its length, and its index in `colours`. */
export type Tokens = number[];

export interface Card {
    /** It changes whenever anything else here does. */
    stamp: string;
    key: CardKey;
    name: string;
    file: FilePath;
    /** Its lines end in `\n`, whatever the file has. */
    text: string;
    /** Only in the page of `plotc graph`, which cannot ask for them. */
    tokens?: Tokens;
    /** Of its top left corner, if one is written. */
    position?: { x: number; y: number };
    isEntry?: boolean;
    /** It is an entry because it says so, and not because nothing leads to it. */
    isTagged?: boolean;
    isUnreachable?: boolean;
    /** Flow can pass its last row, and the run then ends or goes back to what played it. */
    reachesFoot?: boolean;
    parameters?: Parameter[];
    rows: Row[];
    ways: Way[];
}

export interface ScriptFile<C = Card> {
    path: FilePath;
    uri: string;
    /** Its graph, or a Yarn script's stem. */
    name: string;
    kind: "dialogue" | "cutscene" | "yarn" | "asset";
    /** What stands before its first node. */
    head: string;
    cards: C[];
    /** The line of the file, from 0, on which each card's text begins. */
    starts: number[];
    /** Only in the page of `plotc graph`. */
    cutscene?: Cutscene;
}

export interface Type {
    kind: "bool" | "int" | "float" | "string" | "text" | "enum" | "set" | "vec2" | "vec3" | "actor" | "link" | "state" | "asset";
    /** That of one of the story's `types`. */
    name: string;
    low?: number;
    high?: number;
    /** The command brings this actor on. */
    isNewActor?: boolean;
}

export interface Parameter {
    name: string;
    type: Type;
    default?: Value;
    isExposed?: boolean;
}

/** Where something is declared, if it is: much is built in, and Yarn's speakers need no declaration. */
export interface Declared {
    name: string;
    file?: FilePath;
}

export interface Speaker extends Declared {
    side: Side;
    shownName?: Piece[];
}

export interface Variable extends Declared {
    /** A `local` or a `param` belongs to its file. */
    kind: "var" | "extern" | "local" | "param" | "let" | "drive";
    type: Type;
    value?: Value;
}

export interface Command extends Declared {
    parameters: Parameter[];
}

export interface NamedType extends Declared {
    type: Type;
    /** Cases, states or assets. */
    choices: string[];
}

/** A param, or an exposed argument of the command at `place`. */
export interface Setting extends Parameter {
    command?: string;
    place?: Place;
}

export interface Instance extends Place {
    name: string;
    /** The graph or instance that it is made from, whose overrides it inherits. */
    base: string;
    /** Its own. `setting` is an index into its template's. */
    overrides: { setting: number; value: Value }[];
}

/** A graph that has something to override, or that has instances. */
export interface Template {
    name: string;
    file: FilePath;
    settings: Setting[];
    instances: Instance[];
}

export interface Names {
    speakers: Speaker[];
    variables: Variable[];
    commands: Command[];
    types: NamedType[];
    /** Those that are declared, and those that some command creates. */
    actors: Declared[];
    templates: Template[];
}

/** A line of a card, or without a card, of the file. Both count from 0. */
export interface Place {
    file: FilePath;
    card?: CardKey;
    line: number;
}

export interface Problem extends Place {
    id: number;
    severity: "error" | "warning";
    rule: string;
    message: string;
    help: string;
    /** In UTF-16 units of its line. */
    columns: [number, number];
    /** verify's playthrough to it, as `plotc/play` takes one. */
    witness?: string;
}

export interface Story<C = Card> {
    title: string;
    files: ScriptFile<C>[];
    names: Names;
    problems: Problem[];
    /** The kinds of token. */
    colours: string[];
}
