// How often the tests play each line and option, from plotc's lcov files.
import * as path from "node:path";
import * as vscode from "vscode";

const details = new WeakMap<vscode.FileCoverage, vscode.StatementCoverage[]>();

export class Coverage {
    /** By file, and then by line. */
    private readonly plays = new Map<string, Map<number, number>>();

    static linesOf(file: vscode.FileCoverage): vscode.StatementCoverage[] {
        return details.get(file) ?? [];
    }

    count(lcov: string, cwd: string): void {
        let lines = new Map<number, number>();
        for (const record of lcov.split(/\r?\n/)) {
            if (record.startsWith("SF:")) {
                const file = path.resolve(cwd, record.slice(3));
                lines = this.plays.get(file) ?? new Map<number, number>();
                this.plays.set(file, lines);
            } else if (record.startsWith("DA:")) {
                const [line = 1, times = 0] = record.slice(3).split(",").map(Number);
                lines.set(line, (lines.get(line) ?? 0) + times);
            }
        }
    }

    addTo(testRun: vscode.TestRun): void {
        for (const [file, lines] of this.plays) {
            const statements = [...lines].map(([line, times]) => new vscode.StatementCoverage(times, new vscode.Position(line - 1, 0)));
            const coverage = vscode.FileCoverage.fromDetails(vscode.Uri.file(file), statements);
            details.set(coverage, statements);
            testRun.addCoverage(coverage);
        }
    }
}
