// VS Code as a writer meets it: code-server on loopback, in Chromium. tests/dist/test_vscode.py says where each is.
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";

import { chromium } from "playwright-core";

/** Nothing is timed. This only ends a wait that would otherwise never end. */
const patience = Number(process.env.PATIENCE ?? 120_000);

const settings = {
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    "extensions.autoCheckUpdates": false,
    "files.autoSave": "off",
    "git.enabled": false,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "terminal.integrated.gpuAcceleration": "off", // Its text is then in the page.
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.enableExperiments": false,
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
};

/** Tries again until it gives something true. */
export async function until(what, attempt) {
    for (const deadline = Date.now() + patience; Date.now() < deadline; await pause(100)) {
        const result = await attempt();
        if (result) return result;
    }
    throw new Error(`waited in vain for ${what}`);
}

export class Workbench {
    home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "plotc-vscode-")));
    /** It is first on the PATH. */
    bin = path.join(this.home, "bin");
    #password = randomUUID();
    #server;
    #browser;

    write(name, content, mode) {
        const file = path.resolve(this.home, name);
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, content, { mode });
        return file;
    }

    #codeServer(...words) {
        const env = {
            HOME: this.home,
            PATH: `${this.bin}:/usr/bin:/bin`,
            PASSWORD: this.#password,
            EXTENSIONS_GALLERY: "{}",
            VSCODE_CLI: "1", // Otherwise it asks a login shell for the PATH.
        };
        const quiet = ["--disable-telemetry", "--disable-update-check", "--user-data-dir", path.join(this.home, "data")];
        // conda-forge's own script would split the words at spaces, and install extensions among the toolchains.
        const [node, script] = ["bin/node", "share/code-server/out/node/entry.js"].map((name) => path.join(process.env.CODE_SERVER, name));
        return [node, [script, ...quiet, ...words], { env, cwd: this.home }];
    }

    async install(vsix) {
        await promisify(execFile)(...this.#codeServer("--install-extension", vsix));
    }

    async open(folder) {
        this.write("data/User/settings.json", JSON.stringify(settings));
        const [program, words, options] = this.#codeServer("--bind-addr", "127.0.0.1:0", "--disable-proxy");
        this.#server = spawn(program, words, { ...options, detached: true });
        process.once("exit", () => this.#endServer()); // Ctrl-C does not reach it.
        let said = "";
        [this.#server.stdout, this.#server.stderr].forEach((stream) => stream.on("data", (text) => (said += text)));
        this.#browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"], timeout: patience });
        const [address] = await until("code-server", () => /http:\/\/127\.0\.0\.1:\d+\//.exec(said));
        const context = await this.#browser.newContext({ viewport: { width: 1100, height: 680 }, locale: "en-US" });
        context.setDefaultTimeout(patience);
        await context.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
        await context.request.post(`${address}login`, { form: { password: this.#password }, maxRedirects: 0 });
        this.page = await context.newPage();
        this.keys = this.page.keyboard;
        await this.page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
        await this.page.locator(".explorer-item").first().waitFor();
    }

    /** It leads a group of its own, which holds the extension host and plotc. Gives whether it was running. */
    #endServer() {
        return this.#server?.exitCode === null && this.#server.signalCode === null && process.kill(-this.#server.pid, "SIGKILL");
    }

    async close() {
        await this.#browser?.close();
        if (this.#endServer()) {
            await once(this.#server, "exit");
        }
        fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    }

    /** Waits for an element that shows these words. */
    async see(selector, hasText) {
        const element = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
        await element.waitFor();
        return element;
    }

    async click(selector, hasText) {
        await (await this.see(selector, hasText)).click();
    }

    async #quickOpen(typed, wanted) {
        const row = this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: wanted });
        // The list is made once, so it is opened again for a command or a file that was not there yet.
        await until(wanted, async () => {
            await this.keys.press("F1");
            await this.page.locator(".quick-input-box input").fill(typed, { timeout: 10_000 }).catch(() => {});
            return row.waitFor({ timeout: 10_000 }).then(() => true, () => false);
        });
        await this.keys.press("Enter");
    }

    async command(title) {
        await this.#quickOpen(`>${title}`, title);
    }

    async edit(name) {
        await this.#quickOpen(name, name);
        await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
    }

    async goTo(line, column) {
        await this.#quickOpen(`:${line}:${column}`, `line ${line}`);
        await this.see(".statusbar-item", `Ln ${line}, Col ${column}`);
    }

    seeLine(text) {
        return this.see(".editor-instance .view-line", text);
    }

    async seeErrors(count) {
        await this.see("[id='status.problems']", new RegExp(`^\\s*${count}\\s`));
    }

    /** Pictures are kept only if PLOTC_SCREENSHOTS names a folder for them. */
    async screenshot(name) {
        if (process.env.PLOTC_SCREENSHOTS) await this.page?.screenshot({ path: path.join(process.env.PLOTC_SCREENSHOTS, `${name}.png`) });
    }
}
