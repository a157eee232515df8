// Files, the terminal and other programs, for plotc.wasm. lib/system/node_host.hpp declares each call.
"use strict";

const fs = require("node:fs");

const isWindows = process.platform === "win32";
const mostAtOnce = 1 << 24;
const nullOnWindows = "\\\\.\\nul";

/** @param {unknown} error */
function codeOf(error) {
    const code = /** @type {NodeJS.ErrnoException} */ (error).code;
    if (code === undefined) {
        throw error;
    }
    return code;
}

/**
 * A pipe that another Node program set up does not wait for its other end, so this does.
 * @param {() => number} transfer
 */
function patiently(transfer) {
    for (;;) {
        try {
            return transfer();
        } catch (error) {
            if (codeOf(error) !== "EAGAIN") {
                throw error;
            }
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
        }
    }
}

/** @type {boolean[]} */
const terminals = [];

/**
 * Loading `tty` is a good part of Node's whole start, so a file or a pipe is told without it.
 * @param {number} file
 */
function isTerminal(file) {
    return file <= 2 && (terminals[file] ??= fs.fstatSync(file).isCharacterDevice() && require("node:tty").isatty(file));
}

/** @param {number} file */
function streamOf(file) {
    return file === 1 ? process.stdout : process.stderr;
}

/**
 * @param {number} file
 * @param {Buffer} bytes
 */
function writeAll(file, bytes) {
    // Only Node's own stream gives a Windows console the UTF-16 and the colours that it needs.
    if (isWindows && isTerminal(file)) {
        streamOf(file).write(bytes.toString());
        return;
    }
    for (let done = 0; done < bytes.length; ) {
        done += patiently(() => fs.writeSync(file, bytes, done, Math.min(bytes.length - done, mostAtOnce)));
    }
}

/**
 * @param {number} file
 * @param {Buffer} buffer
 */
function readSome(file, buffer) {
    try {
        return patiently(() => fs.readSync(file, buffer, 0, Math.min(buffer.length, mostAtOnce), null));
    } catch (error) {
        if (codeOf(error) !== "EOF") {
            throw error;
        }
        return 0; // This is how a pipe ends on Windows.
    }
}

/** @param {() => void} attempt */
function succeeds(attempt) {
    try {
        attempt();
        return true;
    } catch {
        return false;
    }
}

/** @param {string} path */
function isHeld(path) {
    const sharesNothing = 0x10000000; // libuv calls this UV_FS_O_EXLOCK.
    try {
        fs.closeSync(fs.openSync(path, fs.constants.O_RDONLY | sharesNothing));
        return false;
    } catch (error) {
        return codeOf(error) === "EBUSY";
    }
}

/**
 * @param {string} path
 * @param {number} file
 */
function copyPermissions(path, file) {
    const { uid, gid, mode } = fs.statSync(path);
    // Only root may give a file away, but anyone in the group may keep the group.
    if (!succeeds(() => fs.fchownSync(file, uid, gid))) {
        succeeds(() => fs.fchownSync(file, -1, gid));
    }
    fs.fchmodSync(file, mode & 0o7777);
}

/**
 * @param {string} draft
 * @param {string} destination
 */
function replaceFile(draft, destination) {
    // FileWriter has decided whether a read-only file may be replaced, and Windows would refuse every one.
    const isLocked = isWindows && fs.existsSync(destination) && (fs.statSync(destination).mode & 0o200) === 0;
    if (isLocked) {
        fs.chmodSync(destination, 0o666);
    }
    try {
        fs.renameSync(draft, destination);
        // The rename has just set the file's time of status change, by the file system's own clock. Node would round
        // that down, and so below the folder's.
        const now = Number(fs.statSync(destination, { bigint: true }).ctimeNs / 1000n + 2n) / 1e6;
        succeeds(() => fs.utimesSync(destination, now, now));
    } finally {
        if (isLocked) {
            fs.chmodSync(destination, 0o444);
        }
    }
}

/** @param {fs.Dirent} entry */
function spellEntry(entry) {
    const kind = entry.isSymbolicLink() ? "l" : entry.isFile() ? "f" : entry.isDirectory() ? "d" : "o";
    return Buffer.concat([Buffer.from(kind), Buffer.from(entry.name), Buffer.from("/")]);
}

/** @type {import("./feeds.cjs").Input | undefined} */
let serverInput;
/** @type {import("./feeds.cjs").Requests | undefined} */
let serverRequests;

/** @param {string} address */
function openInBrowser(address) {
    const [program, ...words] = isWindows
        ? [`${process.env.SystemRoot}\\System32\\rundll32.exe`, "url.dll,FileProtocolHandler"]
        : [process.platform === "darwin" ? "open" : "xdg-open"];
    const child = require("node:child_process").spawn(program, [...words, address], { stdio: "ignore", detached: true });
    return child.on("error", () => {}).pid !== undefined;
}

let isHoldingInterrupts = false;

/** A listener runs only once plotc has returned. It then lets the signal end the process after all. */
function holdInterrupts() {
    // A server does not return, so it would never be let go.
    if (!isHoldingInterrupts && !serverInput && !serverRequests) {
        isHoldingInterrupts = true;
        for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
            process.once(signal, () => process.kill(process.pid, signal));
        }
        setImmediate(() => {});
    }
}

class Host {
    memory = new WebAssembly.Memory({ initial: 0 });
    /** @type {Buffer} */
    #reply = Buffer.alloc(0);
    /** @type {(Buffer | null)[]} */
    #programOutput = [];
    /** @type {(string | Uint8Array)[] | undefined} */
    #request;

    /**
     * WebAssembly's numbers are signed, so those above 2 GiB arrive as negative.
     * @param {number} at
     * @param {number} [size]
     */
    bytes(at, size) {
        return Buffer.from(this.memory.buffer, at >>> 0, size === undefined ? undefined : size >>> 0);
    }

    /**
     * Outside Windows a name is any bytes, and may not be UTF-8. Node's types know only the usual case.
     * @param {number} at
     */
    #path(at) {
        const nearby = this.bytes(at, Math.min(this.memory.buffer.byteLength - (at >>> 0), 1 << 20));
        const name = nearby.subarray(0, nearby.indexOf(0));
        if (!isWindows) {
            return /** @type {string} */ (/** @type {unknown} */ (name));
        }
        // Node would make a real file called NUL, which Explorer cannot delete.
        return /(^|[\\/])nul$/i.test(name.toString()) ? nullOnWindows : name.toString();
    }

    /**
     * @param {fs.BigIntStats} status
     * @param {boolean} isWritable
     * @param {number} at
     */
    #storeStatus(status, isWritable, at) {
        const kind = status.isFile() ? 1n : status.isDirectory() ? 2n : 3n;
        // Root may write to anything, so the owner's bit is asked too.
        const isReadOnly = !isWritable || (status.mode & 0o200n) === 0n;
        new BigUint64Array(this.memory.buffer, at >>> 0, 7).set([
            kind, status.size, status.dev, status.ino, status.nlink, BigInt(isReadOnly), status.ctimeNs / 1000n,
        ]);
    }

    /**
     * @param {string} path
     * @param {number} at
     */
    #statusOf(path, at) {
        if (path === nullOnWindows) {
            new BigUint64Array(this.memory.buffer, at >>> 0, 6).set([3n, 0n, 0n, 0n, 1n, 0n]);
            return 0;
        }
        // Most files that plotc asks about are missing, and an exception for each would be slow.
        const status = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
        if (!status) {
            this.#reply = Buffer.from("ENOENT");
            return -1;
        }
        this.#storeStatus(status, !status.isFile() || succeeds(() => fs.accessSync(path, fs.constants.W_OK)), at);
        return 0;
    }

    /**
     * @param {string[]} command
     * @param {Buffer} input
     */
    #runProgram([program, ...words], input) {
        // Left to itself Windows looks in the working folder first, which holds other people's files.
        process.env.NoDefaultCurrentDirectoryInExePath = "1";
        const ended = require("node:child_process").spawnSync(program, words, { input, maxBuffer: Infinity });
        if (ended.error && codeOf(ended.error) !== "EPIPE") {
            throw ended.error;
        }
        this.#programOutput = ended.output;
        return ended.signal ? `signal ${require("node:os").constants.signals[ended.signal]}` : `status ${ended.status}`;
    }

    /** @returns {Record<string, (...numbers: number[]) => number | boolean | string | Buffer | void>} */
    #calls() {
        return {
            reply_size: () => this.#reply.length,
            copy_reply: (into) => this.#reply.copy(this.bytes(into, this.#reply.length)),
            is_windows: () => isWindows,
            process_number: () => process.pid,
            is_terminal: (file) => succeeds(() => isTerminal(file)) && isTerminal(file),
            terminal_width: (file) => (succeeds(() => isTerminal(file)) && isTerminal(file) ? streamOf(file).columns : 0),
            hold_interrupts: holdInterrupts,
            take_input: (milliseconds) => (serverInput ??= new (require("./feeds.cjs").Input)()).take(milliseconds),
            listen_for_requests: (port, mostBytes) => (serverRequests = new (require("./feeds.cjs").Requests)(port, mostBytes)).port,
            wait_for_request: (milliseconds) => serverRequests?.wait(milliseconds),
            take_request: () => (this.#request = serverRequests?.next()) !== undefined,
            request_part: (index) => Buffer.from(this.#request?.[index] ?? ""),
            respond: (status, headers, headersSize, body, size) =>
                serverRequests?.answer({
                    status,
                    headers: this.bytes(headers, headersSize).toString().split("\0").slice(0, -1),
                    body: new Uint8Array(this.bytes(body, size)),
                }),
            open_in_browser: (address, size) => openInBrowser(this.bytes(address, size).toString()),
            open_file: (path, access) => fs.openSync(this.#path(path), ["r", "w", "wx"][access]),
            close_file: (file) => fs.closeSync(file),
            read_some: (file, buffer, size) => readSome(file, this.bytes(buffer, size)),
            read_at: (file, offset, buffer, size) => fs.readSync(file, this.bytes(buffer, size), { position: offset }),
            write_all: (file, bytes, size) => writeAll(file, this.bytes(bytes, size)),
            sync_file: (file) => fs.fsyncSync(file),
            status_of_open: (file, at) => this.#storeStatus(fs.fstatSync(file, { bigint: true }), true, at),
            status_of: (path, at) => this.#statusOf(this.#path(path), at),
            working_folder: () => process.cwd(),
            resolve_path: (path) => fs.realpathSync.native(this.#path(path), "buffer"),
            link_target: (path) => fs.readlinkSync(this.#path(path), "buffer"),
            list_folder: (path) => {
                const options = /** @type {{ withFileTypes: true }} */ ({ withFileTypes: true, encoding: "buffer" });
                return Buffer.concat(fs.readdirSync(this.#path(path), options).map(spellEntry));
            },
            create_folder: (path) => fs.mkdirSync(this.#path(path)),
            copy_permissions: (path, file) => (isWindows ? 0 : copyPermissions(this.#path(path), file)),
            is_held: (path) => isWindows && isHeld(this.#path(path)),
            replace_file: (draft, destination) => replaceFile(this.#path(draft), this.#path(destination)),
            remove_file: (path) => fs.unlinkSync(this.#path(path)),
            run_program: (command, size, input, inputSize) =>
                this.#runProgram(this.bytes(command, size - 1).toString().split("\0"), this.bytes(input, inputSize)),
            program_output: (stream) => this.#programOutput[stream] ?? "",
        };
    }

    /** The calls as WebAssembly takes them: text becomes the reply, and an error becomes -1 with its code as the reply. */
    imports() {
        const entries = Object.entries(this.#calls()).map(([name, call]) => [
            name,
            (/** @type {number[]} */ ...numbers) => {
                try {
                    const result = call(...numbers);
                    if (typeof result !== "string" && !Buffer.isBuffer(result)) {
                        return Number(result ?? 0);
                    }
                    this.#reply = Buffer.from(result);
                    return 0;
                } catch (error) {
                    this.#reply = Buffer.from(codeOf(error));
                    return -1;
                }
            },
        ]);
        return Object.fromEntries(entries);
    }
}

module.exports = { Host };
