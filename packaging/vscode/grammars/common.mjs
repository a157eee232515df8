// What the TextMate grammars share. They follow the real one, in grammar/ at the project's root, as far as one line can
// tell; the server's semantic tokens add what depends on declarations. Every rule ends with its line at the latest, so a
// half-typed line never colours the next. Prose has no scope, and so keeps the theme's plain colour.

export const re = String.raw;

export const blank = re`[ \t\x{A0}]`;
export const gap = re`[ \t\x{A0}\p{Cf}]*`;
export const namePart = re`[\p{L}\p{M}\p{N}_]`;
export const name = re`[\p{L}_][\p{L}\p{M}\p{N}_\p{Cf}]*`;
export const placeName = re`${namePart}[\p{L}\p{M}\p{N}_\p{Cf}-]*`;
export const link = re`${placeName}(?:\.${placeName})?`;
const numeral = re`(?:\d+(?:\.\d+)?|(?<!\.)\.\d+)(?:[eE][+-]?\d+)?`;
const commentSign = re`(?:^|(?<=${blank}))//`;
/** Looks ahead: only tags and a comment are left. */
export const atTrailer = re`(?=(?:${blank}++#\p{L}\S*+)*+${gap}(?:$|${commentSign}))`;

export const scopes = {
    keyword: "keyword.control.plotc",
    operator: "keyword.operator.plotc",
    declaring: "storage.type.plotc",
    node: "entity.name.function.node.plotc",
    speaker: "entity.name.type.class.speaker.plotc",
    direction: "markup.italic.direction.plotc",
    command: "entity.name.function.command.plotc",
    type: "entity.name.type.plotc",
    variable: "variable.other.plotc",
    number: "constant.numeric.plotc",
    string: "string.quoted.double.plotc",
    escape: "constant.character.escape.plotc",
    tag: "entity.other.attribute-name.tag.plotc",
    comment: "comment.line.double-slash.plotc",
    brace: "punctuation.definition.template-expression.begin.plotc",
};

/** @param {string} choices */
export const word = (choices) => re`(?<!${namePart})(?:${choices})(?!${namePart})`;

/** @param {string[]} rules */
export const include = (...rules) => rules.map((rule) => ({ include: `#${rule}` }));

/** @param {string[]} groups */
const captures = (groups) => Object.fromEntries(groups.map((scope, index) => [index + 1, { name: scope }]));

/**
 * @param {string} match
 * @param {string[]} groups The scope of each group in turn.
 */
export const token = (match, ...groups) => ({ match, captures: captures(groups) });

/**
 * The rest of the line after `begin`. In `patterns`, `\G` stands straight after it.
 * @param {string} begin
 * @param {string[]} groups
 * @param {object[]} patterns
 */
export const restOfLine = (begin, groups, patterns) => ({ begin, beginCaptures: captures(groups), end: "$", patterns });

/**
 * The same, but only up to `end`, whose group has the scope of the first one of `begin`.
 * @param {string} begin
 * @param {string[]} groups
 * @param {string} end
 * @param {object[]} patterns
 */
export const between = (begin, groups, end, patterns) => ({
    ...restOfLine(begin, groups, patterns),
    end: `${end}|$`,
    endCaptures: captures(groups.slice(0, 1)),
});

const closingBrace = re`(\})`;
const beforeClosingBrace = re`(?=\})`;
const forms = between(re`,${gap}(plural|selectordinal|select)${gap},`, [scopes.keyword], beforeClosingBrace, [
    between(re`(\{)`, [scopes.brace], closingBrace, [...include("escape", "placeholder"), token(re`(?<!=)(#)`, scopes.variable)]),
    token(re`(offset:|=?-?${numeral}|${placeName})`, "constant.language.form.plotc"),
]);

/** The rules that `include` can name in any grammar. */
export const shared = {
    comment: token(`(${commentSign}.*)`, scopes.comment),
    trailer: { patterns: [...include("comment"), token(re`((?:^|(?<=${blank}))#\p{L}\S*+)${atTrailer}`, scopes.tag)] },
    escape: token(re`(\\(?:u\{\h{1,6}\}|[\\{}\[#/:："n]))`, scopes.escape),
    string: { ...between('(")', [scopes.string], '(")', include("escape", "placeholder")), contentName: scopes.string },
    expression: {
        patterns: [
            ...include("string"),
            token(re`(${word("visits|seen")})${gap}\(${gap}(${link})(?=${gap}\))`, scopes.command, scopes.node),
            token(`(${word("and|or|not|in")})`, scopes.keyword),
            token(`(${word("true|false")})`, "constant.language.plotc"),
            token(re`(${name})(?=${gap}\()`, scopes.command),
            token(re`(\$?${name})`, scopes.variable),
            token(`(${numeral})`, scopes.number),
            token(re`([-+*/%<>=!|]|\.\.)`, scopes.operator),
        ],
    },
    parts: { patterns: [token(re`(\\\|)`, scopes.escape), token(re`(\|)`, scopes.keyword), ...include("escape", "placeholder")] },
    placeholder: {
        patterns: [
            between(re`(\{)${gap}((?:sequence|cycle|shuffle)${gap}[:：])`, [scopes.brace, scopes.keyword], closingBrace, include("parts")),
            between(re`(\{)${gap}(${word("if")})(?=.*[:：])`, [scopes.brace, scopes.keyword], closingBrace, [
                between("([:：])", [scopes.keyword], beforeClosingBrace, include("parts")),
                ...include("expression"),
            ]),
            between(re`(\{)`, [scopes.brace], closingBrace, [forms, ...include("expression")]),
        ],
    },
    // What follows a command's name. Straight after a separator, `#` starts an argument and not a tag.
    arguments: {
        patterns: [
            restOfLine(re`\G(?<=Play)${gap}[:：]${gap}(${link})`, [scopes.node], include("trailer", "expression")),
            token(re`(?:\G${gap}[:：]|[,，])${gap}#`),
            between(re`(?:\G${gap}[:：]|[,，])${gap}(?=")`, [], re`(?!\G)`, include("string")),
            token(re`(?<=[:：,，|｜])${gap}([+-]?${numeral})(?=${gap}[,，|｜]|${atTrailer})`, scopes.number),
            ...include("trailer", "escape", "placeholder"),
        ],
    },
};

// A name that is not declared is taken for a speaker's if it has one to three words, none starting in lower case.
const speakerWord = re`(?!\p{Ll})${namePart}[\p{L}\p{M}\p{N}_.'’・·-]*+`;
export const speaker = token(
    re`\G(${speakerWord}(?:${blank}+${speakerWord}){0,2})${gap}([(（][^)）]*[)）])?${gap}(?:：|:(?=${blank}))(?!${atTrailer})`,
    scopes.speaker,
    scopes.direction,
);
