// What passes between the app and VS Code's extension.
import type { News, Trouble } from "./methods";

/** A request for the language server, or a line to show in the text editor. */
export type ToExtension = { id: number; method: string; params: object } | { uri: string; line: number };
export type FromExtension = { news: News } | { id: number; result?: unknown; error?: { message: string; trouble: Trouble } };
