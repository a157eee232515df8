// The TextMate grammar of .plot: one command a line.
import { gap, include, name, restOfLine, scopes, shared } from "./common.mjs";

export const plot = {
    scopeName: "source.plotc.plot",
    patterns: [...include("comment"), restOfLine(`^${gap}(${name})`, [scopes.command], include("arguments"))],
    repository: shared,
};
