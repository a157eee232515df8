// The language server's methods that the app uses. lib/lsp/canvas.hpp answers them.
import type { Cutscene } from "./cutscene";
import type { Operation, Outcome, Region } from "./operations";
import type { Playing, Playthrough } from "./play";
import type { Card, CardKey, FilePath, Problem, Story, Tokens } from "./story";

export interface Workspace {
    /** A card whose stamp was among those `known` is sent as that stamp alone. An empty folder has no story. */
    story?: Story<Card | string>;
    project?: string;
    /** A folder may hold several, such as one for each .yarnproject. */
    projects: { id: string; title: string }[];
    /** What each would do, such as "Delete 2 nodes"; empty if there is nothing to do. */
    undo: string;
    redo: string;
    verify: "idle" | "running" | "done";
    /** Once verify is done: what it decided, and what it assumed. */
    verdict?: string;
    /** Why the story cannot be read as it is now. */
    obstacle?: string;
}

export interface Completions {
    /** The text before the cursor that an item takes the place of. */
    replaced: string;
    items: { label: string; text: string; detail: string }[];
}

/** The params of each also hold `project`, which the connection adds. */
export interface Methods {
    /** `uri` picks the project that has this file. */
    "plotc/story": (params: { known: string[]; uri?: string }) => Workspace;
    /** It is answered once the change is saved or, in VS Code, is in the buffers. */
    "plotc/edit": (params: { operation: Operation }) => Outcome;
    /** The same answer, with nothing changed. */
    "plotc/preview": (params: { operation: Operation }) => Outcome;
    "plotc/undo": (params: object) => Outcome;
    "plotc/redo": (params: object) => Outcome;
    "plotc/fixes": (params: { problem: Problem }) => string[];
    "plotc/colours": (params: { region: Region }) => Tokens;
    /** `before` and `after` the cursor is what the writer has in place of the region. */
    "plotc/complete": (params: { region: Region; before: string; after: string; isExplicit: boolean }) => Completions;
    "plotc/verify": (params: object) => null;
    "plotc/play": (params: Playing) => Playthrough;
    /** `choices` are the options to take, from 0, at the menus of the dialogue that it plays. */
    "plotc/cutscene": (params: { file: FilePath; choices: number[] }) => Cutscene;
}

/** The `data` of a JSON-RPC error. `lost` is the app's own, for a request that found no server. */
export interface Trouble {
    cause: "refused" | "clash" | "breaks-saves" | "not-saved" | "lost";
    help?: string;
}

export class RequestError extends Error {
    constructor(
        message: string,
        readonly trouble: Trouble,
    ) {
        super(message);
    }
}

/** What a host tells the app unasked. It says `changed` whenever `plotc/story` might answer differently. */
export type News = { is: "changed" } | { is: "connection"; isUp: boolean } | { is: "cursor"; uri: string; line: number };

/** Where to open, if the address does not say. */
export interface Opening {
    uri?: string;
    first?: CardKey;
    level?: "graphs" | "nodes" | "lines";
}

/** One of the three places where the app runs. */
export interface Host {
    kind: "served" | "vscode" | "page";
    opening: Opening;
    /** It rejects with a RequestError. */
    request(method: string, params: object): Promise<unknown>;
    listen(listener: (news: News) => void): void;
    /** Shows a line, counted from 0, in the text editor beside the app. */
    showText?(uri: string, line: number): void;
}
