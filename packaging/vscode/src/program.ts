// Which plotc to run, and how. No shell is ever involved, so a name in a story is only ever text.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import * as path from "node:path";
import { text } from "node:stream/consumers";

export interface Program {
    /** Always a full path. Given less, Windows would look in the working folder first, which holds other people's files. */
    readonly command: string;
    readonly firstArguments: readonly string[];
    readonly env: NodeJS.ProcessEnv;
    /** How a person would tell it from the others. */
    readonly label: string;
}

export interface Ending {
    readonly status: number | null;
    readonly output: string;
    readonly errors: string;
}

/** The WebAssembly build, in the Node that runs this extension. */
export function builtInProgram(script: string): Program {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
    return { command: process.execPath, firstArguments: [script], env, label: "built in" };
}

export function nativeProgram(command: string): Program {
    return { command, firstArguments: [], env: process.env, label: command };
}

export function withColour(program: Program): Program {
    return { ...program, env: { ...program.env, CLICOLOR_FORCE: "1" } };
}

/** Where plotc may be on a PATH. An entry that is not a full path depends on the working folder, and is passed over. */
export function placesOnPath(searchPath: string, paths: path.PlatformPath = path): string[] {
    const isWindows = paths.sep === "\\";
    return searchPath
        .split(paths.delimiter)
        .map((folder) => (isWindows ? folder.replaceAll('"', "") : folder))
        .filter((folder) => paths.isAbsolute(folder))
        .map((folder) => paths.join(folder, isWindows ? "plotc.exe" : "plotc"));
}

export function start(program: Program, words: readonly string[], cwd: string, signal?: AbortSignal): ChildProcessWithoutNullStreams {
    const child = spawn(program.command, [...program.firstArguments, ...words], { cwd, env: program.env, signal, windowsHide: true });
    child.stdin.on("error", () => undefined); // It may end before it has read its input, and its status then says why.
    return child;
}

/** Rejects if it cannot be started, or is aborted. */
export async function run(program: Program, words: readonly string[], cwd: string, signal?: AbortSignal): Promise<Ending> {
    const child = start(program, words, cwd, signal);
    const ended = new Promise<number | null>((resolve, reject) => child.on("close", resolve).on("error", reject));
    child.stdin.end();
    const [status, output, errors] = await Promise.all([ended, text(child.stdout), text(child.stderr)]);
    return { status, output, errors };
}

/** Why this cannot be the language server, if it cannot. An older plotc takes `lsp --help` too, so its verbs are read. */
export async function flawOf(program: Program): Promise<string | undefined> {
    try {
        const { output } = await run(program, ["--help"], path.dirname(program.command), AbortSignal.timeout(30_000));
        return /^ +lsp /m.test(output) ? undefined : "it is too old to have `plotc lsp`, or is not plotc";
    } catch (error) {
        const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
        return isMissing ? "there is no such program" : `it cannot be run (${reasonOf(error)})`;
    }
}

export function reasonOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
