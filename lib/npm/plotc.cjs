#!/usr/bin/env node
// The `plotc` command: starts plotc.wasm, and gives it its arguments, its environment, a clock and dice.
"use strict";

const fs = require("node:fs");
const { Host } = require("./host.cjs");

/** Carries the status out through WebAssembly's frames. */
class Exit {
    /** @param {number} status */
    constructor(status) {
        this.status = status;
    }
}

/**
 * The few calls of the WebAssembly System Interface that the C library makes by itself.
 * @param {Host} host
 */
function systemInterface(host) {
    const notSupported = 58;
    /** @param {string[]} texts */
    const sizesOf = (texts) => (/** @type {number} */ count, /** @type {number} */ size) => {
        host.bytes(count, 4).writeUInt32LE(texts.length);
        host.bytes(size, 4).writeUInt32LE(texts.reduce((sum, text) => sum + Buffer.byteLength(text) + 1, 0));
        return 0;
    };
    /** @param {string[]} texts */
    const copyOf = (texts) => (/** @type {number} */ pointers, /** @type {number} */ at) => {
        texts.forEach((text, index) => {
            host.bytes(pointers + 4 * index, 4).writeUInt32LE(at);
            at += host.bytes(at, Buffer.byteLength(text) + 1).write(text + "\0");
        });
        return 0;
    };
    const words = ["plotc", ...process.argv.slice(2)];
    const environment = Object.entries(process.env).map(([name, value]) => `${name}=${value}`);
    return {
        args_sizes_get: sizesOf(words),
        args_get: copyOf(words),
        environ_sizes_get: sizesOf(environment),
        environ_get: copyOf(environment),
        clock_time_get(/** @type {number} */ clock, /** @type {bigint} */ _precision, /** @type {number} */ time) {
            host.bytes(time, 8).writeBigUInt64LE(clock === 0 ? BigInt(Date.now()) * 1000000n : process.hrtime.bigint());
            return 0;
        },
        random_get(/** @type {number} */ at, /** @type {number} */ size) {
            require("node:crypto").randomFillSync(host.bytes(at, size));
            return 0;
        },
        proc_exit(/** @type {number} */ status) {
            throw new Exit(status);
        },
        // plotc reads and writes through the host, and never through the C library's streams.
        fd_read: () => notSupported,
        fd_write: () => notSupported,
        fd_seek: () => notSupported,
        fd_close: () => notSupported,
    };
}

function run() {
    if (parseInt(process.versions.node, 10) < 20) {
        throw new Error(`plotc needs Node 20 or later, and this is ${process.versions.node}`);
    }
    // V8 would set about optimising hundreds of functions that are done long before it is, which takes the second core
    // and holds up the exit. Only a search runs long enough to gain, and this budget waits for its hottest functions.
    const searches = process.argv.includes("verify") || process.argv.includes("compat");
    // A server runs for hours, which is what V8's own settings are for.
    if (!process.argv.includes("lsp") && !process.argv.includes("edit")) {
        require("node:v8").setFlagsFromString(
            searches ? "--wasm-tiering-budget=1000000000" : "--no-wasm-dynamic-tiering --no-wasm-tier-up",
        );
    }
    const host = new Host();
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(`${__dirname}/plotc.wasm`)), {
        node: host.imports(),
        wasi_snapshot_preview1: systemInterface(host),
        env: { emscripten_notify_memory_growth() {} },
    });
    host.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    /** @type {() => void} */ (exports._start)();
}

try {
    run();
} catch (thrown) {
    process.exitCode = thrown instanceof Exit ? thrown.status : 2;
    if (!(thrown instanceof Exit)) {
        // Node's own status for this would be 1, which tells a hook that the story has errors.
        console.error(`error: plotc was stopped: ${thrown instanceof Error ? thrown.message : "an internal error"}`);
    }
}
