// What a server waits for: standard input, or requests over HTTP. plotc.wasm never returns to Node's event loop, so a
// thread of its own does the listening, and plotc waits on a counter that the two share.
"use strict";

const threads = require("node:worker_threads");

/**
 * @typedef {import("node:worker_threads").MessagePort} Port
 * @typedef {(load: NodeRequire, pass: (message: unknown) => void, port: Port, settings: any) => void} Producer
 */

/**
 * This and a Producer run on the other thread, from their source text.
 * @param {NodeRequire} load
 * @param {Producer} produce
 */
function startProducer(load, produce) {
    /** @type {{ port: Port, count: Int32Array, settings: unknown }} */
    const { port, count, settings } = load("node:worker_threads").workerData;
    /** @param {unknown} message */
    const pass = (message) => {
        port.postMessage(message);
        Atomics.add(count, 0, 1);
        Atomics.notify(count, 0);
    };
    produce(load, pass, port, settings);
}

class Feed {
    #count = new Int32Array(new SharedArrayBuffer(4));
    #taken = 0;
    #channel = new threads.MessageChannel();

    /**
     * @param {Producer} produce
     * @param {unknown} [settings]
     */
    constructor(produce, settings) {
        const port = this.#channel.port1;
        const options = { eval: true, workerData: { port, count: this.#count, settings }, transferList: [port] };
        new threads.Worker(`(${startProducer})(require, ${produce})`, options).unref();
    }

    /** @param {number} milliseconds */
    wait(milliseconds) {
        Atomics.wait(this.#count, 0, this.#taken, milliseconds);
    }

    /** Undefined if nothing has come. */
    next() {
        if (this.#taken === Atomics.load(this.#count, 0)) {
            return undefined;
        }
        this.#taken = (this.#taken + 1) | 0;
        return threads.receiveMessageOnPort(this.#channel.port2)?.message;
    }

    /** @param {unknown} message */
    answer(message) {
        this.#channel.port2.postMessage(message);
    }
}

/**
 * Passes on what comes on standard input, and then a null.
 * @type {Producer}
 */
function passInputOn(load, pass) {
    // A plain read of a pipe or a terminal cannot be broken off, and would keep Node from ending.
    const open = () => {
        try {
            return load("node:tty").isatty(0)
                ? new (load("node:tty").ReadStream)(0)
                : new (load("node:net").Socket)({ fd: 0, readable: true, writable: false });
        } catch {
            return load("node:fs").createReadStream("", { fd: 0, autoClose: false });
        }
    };
    open().on("data", pass).on("end", () => pass(null)).on("error", () => pass(null));
}

class Input {
    #feed = new Feed(passInputOn);
    #hasEnded = false;

    /** @param {number} milliseconds */
    take(milliseconds) {
        this.#feed.wait(this.#hasEnded ? 0 : milliseconds);
        const blocks = [];
        for (let bytes; (bytes = this.#feed.next()) !== undefined; ) {
            this.#hasEnded ||= bytes === null;
            blocks.push(bytes ?? Buffer.alloc(0));
        }
        const input = Buffer.concat(blocks);
        if (this.#hasEnded && input.length === 0) {
            throw Object.assign(new Error("the end of input"), { code: "EOF" });
        }
        return input;
    }
}

/**
 * Passes on the port that it listens on, or -1. Then it passes each request, once the one before has its response.
 * @type {Producer}
 */
function passRequestsOn(load, pass, port, { wantedPort, mostBytes }) {
    /** @type {typeof import("node:http")} */
    const http = load("node:http");
    /** @type {{ parts: unknown[], response: import("node:http").ServerResponse }[]} */
    const waiting = [];
    port.on("message", ({ status, headers, body }) => {
        waiting.shift()?.response.writeHead(status, headers).end(body);
        if (waiting.length > 0) {
            pass(waiting[0].parts);
        }
    });
    const server = http.createServer({ maxHeaderSize: 64 << 10 }, (request, response) => {
        /** @type {Buffer[]} */
        const blocks = [];
        let size = 0;
        const refuse = () => response.headersSent || response.writeHead(413, { Connection: "close" }).end();
        if (Number(request.headers["content-length"]) > mostBytes) {
            refuse();
        }
        request.on("data", (block) => ((size += block.length) > mostBytes ? refuse() : blocks.push(block)));
        request.on("end", () => {
            const parts = [request.method, request.url, request.headers.host ?? "", request.headers.origin ?? "", Buffer.concat(blocks)];
            if (!response.headersSent && waiting.push({ parts, response }) === 1) {
                pass(parts);
            }
        });
    });
    server.on("error", () => server.listening || pass(-1));
    server.listen(wantedPort, "127.0.0.1", () => pass(/** @type {import("node:net").AddressInfo} */ (server.address()).port));
}

class Requests extends Feed {
    /**
     * @param {number} wantedPort
     * @param {number} mostBytes
     */
    constructor(wantedPort, mostBytes) {
        super(passRequestsOn, { wantedPort, mostBytes });
        this.wait(Infinity);
        /** @type {number} */
        this.port = this.next();
    }
}

module.exports = { Input, Requests };
