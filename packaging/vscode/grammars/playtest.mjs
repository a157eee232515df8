// The TextMate grammar of .playtest: each line starts with the words that say what it is.
import { blank, gap, include, re, restOfLine, scopes, shared, speaker, token } from "./common.mjs";

/**
 * @param {string} keywords
 * @param {object[]} patterns
 */
const statement = (keywords, patterns, scope = scopes.keyword) =>
    restOfLine(re`^${gap}(${keywords.replaceAll(" ", `${blank}+`)})(?!\S)${gap}`, [scope], [...include("comment"), ...patterns]);

const text = [token(re`\G(#\S+)`, scopes.tag), token(re`\G(\\@)`, scopes.escape), speaker, ...include("escape")];

export const playtest = {
    scopeName: "source.plotc.playtest",
    patterns: [
        ...include("comment"),
        statement("test", [token(re`(\S+)`, "markup.bold.plotc")], "markup.heading.plotc"),
        statement("see", [token(re`\G(@[^\s:：]+)`, scopes.command), ...text]),
        statement("choose|offer|no offer", text),
        statement("start|end in|end|can reach|can always reach|never reach", [
            token(re`\G([^\s(]+)`, scopes.node),
            ...include("expression"),
        ]),
        statement("seed|set|expect|always", include("expression")),
    ],
    repository: shared,
};
