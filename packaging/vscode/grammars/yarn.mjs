// The TextMate grammar of Yarn, for those who have no other extension that knows it.
import { between, gap, include, name, re, restOfLine, scopes, shared, token, word } from "./common.mjs";

const comment = token("(//.*)", scopes.comment);
const code = [token(`(${word("as|to|is|eq|neq|gt|gte|lt|lte|xor|if")})`, scopes.keyword), ...include("expression")];
const placeholder = between(re`(\{)`, [scopes.brace], re`(\})`, code);
const withCode = "if|elseif|else|endif|set|declare|call|once|endonce|enum|case|endenum|return|stop";

const line = [
    token(re`\G([^\s:<{\[#\\/][^:<{\[#\\/]*):`, scopes.speaker),
    token(re`(\\.)`, scopes.escape),
    comment,
    token(re`(#[^\s#]+)`, scopes.tag),
    placeholder,
    between(re`(<<)${gap}(${word("jump|detour")})${gap}([^\s>{]*)`, [scopes.keyword, scopes.keyword, scopes.node], "(>>)", [placeholder]),
    between(`(<<)${gap}(${word(withCode)})`, [scopes.keyword, scopes.keyword], "(>>)", code),
    between(`(<<)${gap}(${name})?`, [scopes.keyword, scopes.command], "(>>)", [placeholder]),
];

export const yarn = {
    scopeName: "source.plotc.yarn",
    patterns: [
        comment,
        {
            begin: `^${gap}---`,
            end: `^${gap}===`,
            captures: { 0: { name: "markup.heading.plotc" } },
            patterns: [restOfLine(re`^${gap}(?=\S)(->|=>)?${gap}`, [scopes.keyword], line)],
        },
        token(re`^${gap}(title)${gap}:${gap}([^\s/]*)`, scopes.declaring, `markup.bold.plotc ${scopes.node}`),
        restOfLine(`^${gap}(when)${gap}:`, [scopes.declaring], [comment, token(`(${word("always|once")})`, scopes.keyword), ...code]),
        token(`^${gap}(${name})${gap}:`, scopes.declaring),
        token(re`^${gap}(#\S+)`, scopes.tag),
    ],
    repository: shared,
};
