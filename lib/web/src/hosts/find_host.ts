import type { Host } from "../protocol/methods";
import { pageHost } from "./page";
import { servedHost } from "./served";
import { vscodeHost } from "./vscode";

export function findHost(): Host {
    return vscodeHost() ?? (document.getElementById("story") === null ? servedHost() : pageHost());
}
