// The editor as a writer meets it: `plotc edit` on a folder of its own, in Chromium. PLOTC names the program.
// With PLOTC_WEB, the app comes from that folder, as build.mjs wrote it, so a change to it needs no build of plotc.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** Nothing is timed. This only ends a wait that would otherwise never end. */
const patience = Number(process.env.PATIENCE ?? 60_000);
/** Holds each request back by this many milliseconds, so that a test which reads without waiting fails every time. */
const lag = Number(process.env.PLOTC_LAG ?? 0);
const { PLOTC: plotc, PLOTC_WEB: freshApp } = process.env;
const places = (process.env.PATH ?? "").split(path.delimiter);

/** Tries again until it stops throwing, and gives what it gave. If it never does, its last complaint is thrown. */
export async function eventually(attempt) {
    for (const deadline = Date.now() + patience; ; await pause(30)) {
        try {
            return await attempt();
        } catch (error) {
            if (Date.now() > deadline) throw error;
        }
    }
}

export class Editor {
    /** All that the pages threw, or asked of another host. `close` fails if there is any. */
    faults = [];
    #home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "plotc-editor-")));
    folder = path.join(this.#home, "story");
    #server;
    #browser;
    #context;

    /** `files` is each file's text by its name, or a folder to copy. `options` go to the browser's context. */
    constructor(files = {}, options = {}) {
        this.options = { viewport: { width: 1366, height: 768 }, locale: "en-US", reducedMotion: "reduce", ...options };
        fs.mkdirSync(this.folder);
        if (typeof files === "string") {
            fs.cpSync(files, this.folder, { recursive: true });
        } else {
            Object.entries(files).forEach(([name, text]) => this.write(name, text));
        }
    }

    write(name, text) {
        const file = path.join(this.folder, name);
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, text);
    }

    read(name) {
        return fs.readFileSync(path.join(this.folder, name), "utf8");
    }

    /** Waits until the file is this text, or matches this pattern. */
    saved(name, wanted) {
        return eventually(() => (typeof wanted === "string" ? assert.equal : assert.match)(this.read(name), wanted));
    }

    /** Runs another verb in the story's folder. */
    run(...words) {
        return new Promise((resolve) => {
            execFile(plotc, words, { cwd: this.folder }, (error, output, errors) => resolve({ status: error?.code ?? 0, output, errors }));
        });
    }

    async serve(...words) {
        this.#server = spawn(plotc, ["edit", "--no-open", "--quiet", ...words], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
        process.once("exit", () => this.#server.kill("SIGKILL"));
        const lines = readline.createInterface(this.#server.stdout);
        [this.address] = await Promise.race([once(lines, "line"), once(lines, "close")]);
        assert.ok(this.address, "plotc edit printed no address");
    }

    async stopServer() {
        if (this.#server?.exitCode === null && this.#server.signalCode === null) {
            this.#server.kill("SIGKILL");
            await once(this.#server, "exit");
        }
    }

    /** Serves the story and opens it. Each further call gives another tab. `page` stays the first. */
    async open(hash = "") {
        if (this.address === undefined) await this.serve();
        return this.#newTab(this.address + hash);
    }

    /** Opens the page that `plotc graph` writes. */
    async openPage(hash = "", ...words) {
        const file = path.join(this.#home, "story.html");
        const { errors } = await this.run("graph", "-o", file, ...words);
        assert.ok(fs.existsSync(file), errors);
        if (freshApp) {
            const fresh = (name) => (_whole, start, end) => start + fs.readFileSync(path.join(freshApp, name), "utf8") + end;
            const page = fs.readFileSync(file, "utf8").replace(/(<style id="app-style">)[^]*?(<\/style>)/, fresh("app.css"));
            fs.writeFileSync(file, page.replace(/(<script id="app">)[^]*?(<\/script>)/, fresh("app.js")));
        }
        return this.#newTab(pathToFileURL(file).href + hash);
    }

    async #launch() {
        const executablePath = process.env.CHROMIUM ?? places.map((place) => path.join(place, "chromium")).find(fs.existsSync);
        this.#browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"], timeout: 4 * patience });
        this.#context = await this.#browser.newContext(this.options);
        this.#context.setDefaultTimeout(patience);
        this.#context.on("weberror", (fault) => this.faults.push(fault.error().stack));
        this.#context.on("request", (request) => {
            if (!/^(http:\/\/127\.0\.0\.1:|file:|data:)/.test(request.url())) this.faults.push(`asked for ${request.url()}`);
        });
        if (lag) await this.#context.route("**/*", (route) => pause(lag).then(() => route.fallback()));
        if (freshApp) {
            const nameIn = (request) => path.basename(new URL(request.url()).pathname);
            await this.#context.route(/\/app\.(js|css)/, (route, request) => route.fulfill({ path: path.join(freshApp, nameIn(request)) }));
        }
    }

    async #newTab(address) {
        if (this.#context === undefined) await this.#launch();
        const page = await this.#context.newPage();
        this.page ??= page;
        await page.goto(address);
        return page;
    }

    async close() {
        await this.#browser?.close();
        await this.stopServer();
        fs.rmSync(this.#home, { recursive: true, force: true, maxRetries: 5 });
        assert.deepEqual(this.faults, []);
    }
}
