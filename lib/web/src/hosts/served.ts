// Under `plotc edit`. The addresses here are relative, so each carries the token that the page's own has.
import { type Host, type News, RequestError, type Trouble } from "../protocol/methods";

interface Reply {
    result?: unknown;
    error?: { message: string; data?: Trouble };
}

const lookInterval = 200;

async function request(method: string, params: object): Promise<unknown> {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    // This is the server's limit. It hangs up on a longer request, which would look like a lost connection.
    if (new Blob([body]).size > 16 << 20) {
        throw new RequestError("that is more than 16 MiB of text, which is too much for one change", { cause: "refused" });
    }
    const reply = await fetch("rpc", { method: "POST", headers: { "Content-Type": "application/json" }, body })
        .then((response) => response.json() as Promise<Reply>)
        .catch(() => {
            throw new RequestError("plotc cannot be reached", { cause: "lost" });
        });
    if (reply.error !== undefined) {
        throw new RequestError(reply.error.message, reply.error.data ?? { cause: "refused" });
    }
    return reply.result;
}

async function watch(tell: (news: News) => void): Promise<never> {
    for (let known: string | undefined = ""; ; ) {
        const version = await fetch("version")
            .then((response) => (response.ok ? response.text() : undefined))
            .catch(() => undefined);
        if ((version === undefined) !== (known === undefined)) {
            tell({ is: "connection", isUp: version !== undefined });
        }
        if (version !== undefined && version !== known) {
            tell({ is: "changed" });
        }
        known = version;
        await new Promise((resolve) => setTimeout(resolve, lookInterval));
    }
}

export function servedHost(): Host {
    const { first } = document.body.dataset;
    return { kind: "served", opening: first ? { uri: first } : {}, request, listen: (listener) => void watch(listener) };
}
