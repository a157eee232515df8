// In VS Code the app is a webview, and the extension passes its requests to the language server.
import { type Host, type News, RequestError } from "../protocol/methods";
import type { FromExtension, ToExtension } from "../protocol/webview";

declare const acquireVsCodeApi: (() => { postMessage(message: ToExtension): void }) | undefined;

export function vscodeHost(): Host | undefined {
    if (typeof acquireVsCodeApi === "undefined") {
        return undefined;
    }
    const extension = acquireVsCodeApi();
    const waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: RequestError) => void }>();
    const listeners: ((news: News) => void)[] = [];
    let lastId = 0;
    window.addEventListener("message", ({ data }: MessageEvent<FromExtension>) => {
        if ("news" in data) {
            listeners.forEach((listener) => listener(data.news));
            return;
        }
        if (data.error === undefined) {
            waiting.get(data.id)?.resolve(data.result);
        } else {
            waiting.get(data.id)?.reject(new RequestError(data.error.message, data.error.trouble));
        }
        waiting.delete(data.id);
    });
    return {
        kind: "vscode",
        opening: {},
        request: (method, params) =>
            new Promise((resolve, reject) => {
                waiting.set(++lastId, { resolve, reject });
                extension.postMessage({ id: lastId, method, params });
            }),
        listen: (listener) => listeners.push(listener),
        showText: (uri, line) => extension.postMessage({ uri, line }),
    };
}
