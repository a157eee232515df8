// What `plotc test --format json` prints, and how to say it to a writer. docs/testing.md describes the format.
import { stripVTControlCharacters } from "node:util";

import type { Ending } from "./program";

export interface Finding {
    readonly message: string;
    readonly help?: string | null;
    readonly file: string;
    readonly line: number;
    readonly test?: string | null;
    readonly events?: readonly string[];
    readonly options?: readonly string[];
    readonly locked?: readonly string[];
    readonly witness?: unknown;
}

export interface Report {
    readonly diagnostics: readonly Finding[];
    readonly tests: readonly { file: string; line: number; result: "passed" | "failed" | "undecided" | "not-run" }[];
    readonly assumptions: readonly { message: string }[];
}

/** Throws what plotc said if it gave no report. One about bad settings has only diagnostics. */
export function readReport({ status, output, errors }: Ending): Report {
    try {
        return { diagnostics: [], tests: [], assumptions: [], ...(JSON.parse(output) as Partial<Report>) };
    } catch {
        throw new Error(errors.trim() || `plotc test ended with ${status === null ? "a signal" : `status ${status}`}, and no report.`);
    }
}

function section(title: string, lines: readonly string[] = []): string {
    const most = 60;
    const shown = lines.length > most ? [`... ${lines.length - most} more, and then:`, ...lines.slice(-most)] : lines;
    return lines.length > 0 ? `\n\n${title}:\n${shown.map((line) => `  ${line}`).join("\n")}` : "";
}

export function describeFinding(finding: Finding, playthrough: string): string {
    // The message is shown beside its test, so it need not begin with the test's name.
    const name = `${finding.test ?? ""}: `;
    return (
        (finding.message.startsWith(name) ? finding.message.slice(name.length) : finding.message) +
        (finding.help ? `\n${finding.help}` : "") +
        section("The last events", finding.events) +
        section("On offer", finding.options) +
        section("Locked", finding.locked) +
        section("The playthrough", stripVTControlCharacters(playthrough).split(/\r?\n/).filter(Boolean))
    );
}

/** A claim that passed is proved only as far as these hold. */
export function describeAssumptions({ assumptions }: Report): string {
    const lines = assumptions.map(({ message }) => `  - ${message}\n`);
    return lines.length > 0 ? `assumed, until plotc.toml or a script says otherwise:\n${lines.join("")}` : "";
}
