// The terminal in which `plotc play` runs. It is the extension's own, joined to plotc by pipes: a real one would close
// on the story's last line, and on Windows VS Code's Node cannot read a console.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomInt } from "node:crypto";
import * as readline from "node:readline";
import { PassThrough } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import * as vscode from "vscode";
import wrapAnsi from "wrap-ansi";

import { saveStory } from "./documents";
import { plainLine } from "./plain_text";
import { reasonOf, start, withColour } from "./program";
import type { Runnable } from "./protocol";
import type { Server } from "./server";

/** What plotc prints, with no line break after it, when it waits at a menu. */
const menuPrompt = "> ";
const widestProse = 100;
const dim = (words: string): string => `\x1b[2m${words}\x1b[0m`;

export class PlayTerminal implements vscode.Pseudoterminal {
    private readonly screen = new vscode.EventEmitter<string>();
    private readonly closing = new vscode.EventEmitter<void>();
    readonly onDidWrite = this.screen.event;
    readonly onDidClose = this.closing.event;

    private readonly keys = new PassThrough();
    private readonly echo = Object.assign(new PassThrough({ encoding: "utf8" }), { columns: 80 });
    private readonly editor = readline.createInterface({ input: this.keys, output: this.echo, terminal: true, prompt: menuPrompt });
    private readonly closed = new AbortController();
    /** What to do with the next line that is typed. Keys do nothing while this is unset. */
    private onAnswer: ((answer: string) => void) | undefined;

    constructor(
        private readonly server: Server,
        private readonly node: Runnable,
        private readonly link: string,
    ) {
        this.echo.on("data", (text: string) => this.screen.fire(text));
        this.editor.on("close", () => this.closing.fire());
        this.editor.on("line", (answer) => {
            const onAnswer = this.onAnswer;
            this.onAnswer = undefined;
            onAnswer?.(answer);
        });
    }

    open(size: vscode.TerminalDimensions | undefined): void {
        this.echo.columns = size?.columns ?? this.echo.columns;
        this.play();
    }

    setDimensions(size: vscode.TerminalDimensions): void {
        this.echo.columns = size.columns;
    }

    handleInput(typed: string): void {
        const controlC = "\x03";
        if (this.onAnswer || typed === controlC) {
            this.keys.write(typed);
        }
    }

    close(): void {
        this.closed.abort();
        this.editor.close();
    }

    private show(lines: readonly string[]): void {
        const width = Math.min(this.echo.columns - 1, widestProse);
        // No character is wider than two columns, so most lines need no measuring.
        const wrapped = lines.map((line) => (line.length * 2 <= width ? line : wrap(line, width)));
        this.echo.write(wrapped.map((line) => `${line}\r\n`).join(""));
    }

    private ask(onAnswer: (answer: string) => void): void {
        if (!this.closed.signal.aborted) {
            this.onAnswer = onAnswer;
            this.editor.prompt();
        }
    }

    private play(): void {
        void this.playOnce()
            .catch((error: unknown) => this.show([plainLine(reasonOf(error))]))
            .then(() => {
                this.show(["", dim("Press Enter to play again with your changes, or type q to close.")]);
                this.ask((answer) => (answer.trim() === "q" ? this.closing.fire() : this.play()));
            });
    }

    private async playOnce(): Promise<void> {
        if (!(await saveStory())) {
            throw new Error("A file of the story could not be saved, so it is not played.");
        }
        const seed = randomInt(100_000); // Through a pipe, plotc would throw the same dice each time.
        this.show([dim(`Playing ${plainLine(this.link)} with seed ${seed}. Type a number to choose, help for more, or q to stop.`), ""]);
        const words = ["play", `--start=${this.link}`, `--seed=${seed}`, "--", ...this.node.paths];
        const child = start(withColour(this.server.program), words, this.node.cwd, this.closed.signal);
        // Findings are not wrapped, since their carets must stay under the right words.
        readline.createInterface({ input: child.stderr }).on("line", (line) => this.echo.write(`${line}\r\n`));
        this.converse(child);
        await new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
    }

    private converse(child: ChildProcessWithoutNullStreams): void {
        let unfinished = "";
        let awaitsEcho = false;
        child.stdout.setEncoding("utf8").on("data", (text: string) => {
            const lines = (unfinished + text).split(/\r?\n/);
            unfinished = lines.pop() ?? "";
            if (awaitsEcho && lines.shift() !== undefined) {
                awaitsEcho = false;
            }
            this.show(lines);
            if (stripVTControlCharacters(unfinished) === menuPrompt && !awaitsEcho) {
                this.ask((answer) => {
                    awaitsEcho = true; // plotc repeats an answer that came through a pipe, and this one is on the screen already.
                    child.stdin.write(`${answer}\n`);
                });
            }
        });
    }
}

/** Breaks a line between words, and keeps its indent. */
function wrap(line: string, width: number): string {
    const indent = /^ */.exec(stripVTControlCharacters(line))?.[0] ?? "";
    return indent + wrapAnsi(line, Math.max(width - indent.length, 20), { hard: true }).replaceAll("\n", `\r\n${indent}`);
}
