// Loads runtime.wasm, which is the C API, and makes calls to it: arguments are copied in, and a status becomes an error.
import { Cursor, Kind, readValue } from "./structs.mjs";

/** @import { ErrorCode, GameFunction, Value } from "plotc" */

/** @type {ErrorCode[]} */
const codes = ["bad-argument", "bad-bundle", "bad-save", "busy", "out-of-memory", "internal"];
const encoder = new TextEncoder();

export class PlotcError extends Error {
    /**
     * @param {ErrorCode} code
     * @param {string} message
     */
    constructor(code, message) {
        super(message);
        this.name = "PlotcError";
        this.code = code;
    }
}

/** @type {Record<string, (...numbers: (number | bigint)[]) => number>} */
export let c;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {Promise<void> | undefined} */
let loading;
/** The functions of the player that is taking a step. @type {GameFunction[]} */
let provided = [];

async function readModule() {
    const url = new URL("runtime.wasm", import.meta.url);
    if (url.protocol === "file:") {
        const files = "node:fs/promises"; // As a variable, it is not looked for by a bundler that builds for browsers.
        return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) {
        throw new PlotcError("internal", `cannot get ${url}: status ${response.status}`);
    }
    return response.arrayBuffer();
}

/** @param {ArrayBuffer | ArrayBufferView} [wasm] */
async function instantiate(wasm) {
    const imports = { game: { call: callGame }, env: { emscripten_notify_memory_growth() {} } };
    const { exports } = await WebAssembly.instantiate(await WebAssembly.compile(wasm ?? (await readModule())), imports);
    memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    c = /** @type {typeof c} */ (exports);
    c._initialize();
}

/**
 * Only the first call loads it, unless that one fails.
 * @param {ArrayBuffer | ArrayBufferView} [wasm]
 */
export function loadRuntime(wasm) {
    return (loading ??= instantiate(wasm).catch((error) => {
        loading = undefined;
        throw error;
    }));
}

/** @param {number} pointer */
export const cursorAt = (pointer) => new Cursor(new DataView(memory.buffer), pointer);

/** Holds the arguments of one call in WebAssembly's memory. */
export class Arguments {
    /** @type {number[]} */
    #blocks = [];

    /** @param {Uint8Array} bytes */
    bytes(bytes) {
        const at = c.malloc(bytes.length + 1) >>> 0;
        if (at === 0) {
            throw new PlotcError("out-of-memory", "there is not enough memory");
        }
        this.#blocks.push(at);
        new Uint8Array(memory.buffer, at, bytes.length + 1).fill(0, bytes.length).set(bytes);
        return at;
    }

    /** @param {number[]} words */
    words(words) {
        return this.bytes(new Uint8Array(Uint32Array.from(words).buffer));
    }

    /** @param {string} name */
    name(name) {
        if (typeof name !== "string" || name.includes("\0")) {
            throw new PlotcError("bad-argument", "a name must be a string with no zero in it");
        }
        return this.bytes(encoder.encode(name));
    }

    /**
     * The words of a plotc_value. A whole number goes as an int, which the runtime takes for a float too; and text goes
     * as an enum case, which it takes for a string or a link too.
     * @param {Value} value
     */
    value(value) {
        const floats = (/** @type {number[]} */ [x, y = 0, z = 0]) => new Uint32Array(Float32Array.of(x, y, z).buffer);
        const isSet = Array.isArray(value) && value.every((part) => typeof part === "string");
        if (typeof value === "string" || isSet) {
            const text = encoder.encode([value].flat().join(", "));
            return [isSet ? Kind.set : Kind.enum, 0, 0, 0, 0, this.bytes(text), text.length];
        }
        if (typeof value === "boolean" || (typeof value === "number" && Object.is(value | 0, value))) {
            return [typeof value === "boolean" ? Kind.bool : Kind.int, Number(value), 0, 0, 0, 0, 0];
        }
        if (typeof value === "number") {
            return [Kind.float, 0, ...floats([value]), 0, 0];
        }
        if (Array.isArray(value) && [2, 3].includes(value.length) && value.every((part) => typeof part === "number")) {
            return [value.length === 2 ? Kind.vec2 : Kind.vec3, 0, ...floats(/** @type {number[]} */ (value)), 0, 0];
        }
        throw new PlotcError("bad-argument", "a value must be a boolean, a number, a string, two or three numbers, or a list of cases");
    }

    free() {
        this.#blocks.forEach((at) => c.free(at));
    }
}

/**
 * Makes one call that gives a status, and returns the word that it left at `out`.
 * @param {(given: Arguments, out: number) => number} work
 * @param {GameFunction[]} [functions] Those that the call may run.
 */
export function call(work, functions = []) {
    const given = new Arguments();
    const outer = provided;
    provided = functions;
    try {
        const out = given.words([0]);
        const status = work(given, out);
        if (status !== 0) {
            const message = new Uint8Array(memory.buffer, c.plotc_last_error() >>> 0);
            throw new PlotcError(codes[status - 1], new TextDecoder().decode(message.subarray(0, message.indexOf(0))));
        }
        return cursorAt(out).size();
    } finally {
        provided = outer;
        given.free();
    }
}

/**
 * Reads a result, and frees it.
 * @template T
 * @param {(from: Cursor) => T} read
 * @param {number} result
 */
export function take(read, result) {
    try {
        return read(cursorAt(result));
    } finally {
        c.plotc_free(result);
    }
}

/**
 * No exception may pass through WebAssembly's frames, so one that the game throws ends the run as its fault.
 * @param {number} number
 * @param {number} values
 * @param {number} count
 * @param {number} handle
 */
function callGame(number, values, count, handle) {
    const given = new Arguments();
    try {
        const from = cursorAt(values);
        const result = provided[number - 1](...Array.from({ length: count }, () => readValue(from)));
        if (handle !== 0) {
            c.plotc_call_return(handle, given.words(given.value(result)));
        }
    } catch (thrown) {
        c.plotc_call_fail(handle, given.bytes(encoder.encode(thrown instanceof Error ? thrown.message : String(thrown))));
    } finally {
        given.free();
    }
}
