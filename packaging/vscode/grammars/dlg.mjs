// The TextMate grammar of .dlg: declarations, and from the first `==` on, nodes.
import {
    atTrailer, blank, gap, include, link, name, placeName, re, restOfLine, scopes, shared, speaker, token, word,
} from "./common.mjs";

const code = include("trailer", "expression");
const typedCode = [
    token(re`:${gap}(${word(re`(?:set|state)${blank}+of|new|old`)})?${gap}(${name})`, scopes.declaring, scopes.type),
    token(re`(${word("expose|by")})(?=${blank}+${name})`, scopes.declaring),
    ...code,
];

/**
 * @param {string} keywords
 * @param {string} declared
 * @param {string} scope
 */
const declaration = (keywords, declared, scope, patterns = typedCode) =>
    restOfLine(`^${gap}(${word(keywords)})${gap}(${declared})?`, [scopes.declaring, scope], patterns);

const declarations = [
    ...include("comment"),
    // What is indented is an item of the declaration above: an override, a state or a row of a `drive`.
    restOfLine(`^${blank}+`, [], [...include("comment"), restOfLine("(=)", [scopes.operator], code)]),
    declaration("player|npc", re`[^"#/\n]*[^"#/\s]`, scopes.speaker, include("trailer", "string")),
    declaration("dialogue|instance", placeName, scopes.node),
    declaration("enum|assets|animator", name, scopes.type),
    declaration("command|function", name, scopes.command),
    declaration("var|local|let|param|extern|actor|drive", name, scopes.variable),
];

const prose = [speaker, token(re`\G(\\[-*?~@=])`, scopes.escape), ...include("trailer", "escape", "placeholder")];
const jump = restOfLine(re`\G(->)${gap}(${link})?`, [scopes.keyword, scopes.node], [...include("placeholder"), ...code]);
/** @param {string} sign */
const sigil = (sign) => re`\G(${sign})${blank}${gap}(?=\S)(?!//)`;

/**
 * @param {string} rest The rule for what may follow the guard.
 */
const guarded = (rest) => [
    restOfLine(re`\G(\[${gap}(?:else|once)${gap}\])${gap}`, [scopes.keyword], include(rest)),
    restOfLine(re`\G(\[${gap}${word(`if|elif|once${blank}+if`)})`, [scopes.keyword], [
        restOfLine(re`(\])${gap}`, [scopes.keyword], include(rest)),
        ...include("comment", "expression"),
    ]),
    ...include(rest),
];

const statement = [
    restOfLine(re`\G(==)${gap}(${placeName})?`, ["markup.heading.plotc", `markup.bold.plotc ${scopes.node}`], typedCode),
    restOfLine(sigil(re`\?|\*(?=${gap}\[${gap}else${gap}\])`), [scopes.keyword], guarded("body")),
    restOfLine(sigil(re`\*`), [scopes.keyword], guarded("choice")),
    token(re`\G(-|~${blank}+(?:shuffle|cycle|sequence))${atTrailer}`, scopes.keyword),
    ...guarded("body"),
];

export const dlg = {
    scopeName: "source.plotc.dlg",
    patterns: [
        // This never ends: once the nodes have begun, a line that starts with `let` or `player` is prose.
        { begin: `^(?=${gap}==)`, end: "(?!)", patterns: [restOfLine(re`^${gap}(?=\S)`, [], statement)] },
        ...declarations,
    ],
    repository: {
        ...shared,
        choice: { patterns: [jump, ...prose] },
        body: {
            patterns: [
                restOfLine(re`\G(@${name})`, [scopes.command], include("arguments")),
                restOfLine(sigil("~"), [scopes.keyword], code),
                ...include("choice"),
            ],
        },
    },
};
