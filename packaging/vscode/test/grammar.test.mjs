// The TextMate grammars, as VS Code's own tokenizer reads them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

import { scopes } from "../grammars/common.mjs";
import { dlg } from "../grammars/dlg.mjs";
import { playtest } from "../grammars/playtest.mjs";
import { plot } from "../grammars/plot.mjs";
import { yarn } from "../grammars/yarn.mjs";

await oniguruma.loadWASM(fs.readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
    onigLib: Promise.resolve({ createOnigScanner: oniguruma.createOnigScanner, createOnigString: oniguruma.createOnigString }),
    loadGrammar: async (name) => JSON.parse(JSON.stringify([dlg, plot, playtest, yarn].find((each) => each.scopeName === name))),
});
const grammars = {};
for (const language of ["dlg", "plot", "playtest", "yarn"]) {
    grammars[language] = await registry.loadGrammar(`source.plotc.${language}`);
}
const shortNames = new Map(Object.entries(scopes).map(([short, scope]) => [scope, short]));

/** Gives the last line with each run of one scope as `‹scope words›`. */
function marked(language, text) {
    let state = textmate.INITIAL;
    let runs = [];
    for (const line of text.split("\n")) {
        const { tokens, ruleStack } = grammars[language].tokenizeLine(line, state);
        state = ruleStack;
        runs = [];
        for (const token of tokens) {
            const scope = token.scopes.slice(1).at(-1);
            if (runs.length === 0 || runs.at(-1).scope !== scope) runs.push({ scope, words: "" });
            runs.at(-1).words += line.slice(token.startIndex, token.endIndex);
        }
    }
    return runs.map(({ scope, words }) => (scope ? `‹${shortNames.get(scope) ?? scope.split(".").at(-2)} ${words}›` : words)).join("");
}

/** Each line is what is expected, and without its marks it is the input. */
function check(language, above, lines) {
    for (const expected of lines) {
        assert.equal(marked(language, above + expected.replace(/‹\w+ |›/g, "")), expected);
    }
}

test("prose stays plain", () => check("dlg", "== start\n", [
    "*sighs* and ??? and ~ish",
    "We're #1 at https://example.com, <color=#f00>see</color> #not a tag",
    "[Intimidate] [iffy] [once upon a time] he said \"if not true\"",
    "let us go, player one",
    "The sign on the door says: keep out",
    "the sign: keep out",
    "Stranger:",
    "At 10:30 @ noon -> home",
    "*",
]));

test("lines", () => check("dlg", "== start\n", [
    "‹speaker Guard›: Halt! ‹tag #id:halt› ‹tag #loud› ‹comment // why›",
    "    ‹speaker Иван Ильич› ‹direction (двигая стул)›: Садитесь.",
    "‹speaker 老板›‹direction （擦着桌子）›：坐吧。",
    "Note‹escape \\:› a ‹escape \\{›brace} and ‹escape \\u{20}›, but \\d",
    "‹escape \\*› no option",
    "You have ‹brace {›‹variable gold› ‹operator +› ‹number 1›‹brace }› 😀",
    "‹brace {›‹keyword if› ‹variable met›‹keyword :› You, and I ‹keyword |› Halt ‹escape \\|› #now‹brace }›!",
    "‹brace {›‹keyword cycle:› a ‹keyword |› ‹brace {›‹variable b›‹brace }}›",
    "‹brace {›‹variable n›, ‹keyword plural›, ‹form =0› ‹brace {›no // coin‹brace }› ‹form other› ‹brace {›‹variable #› coins‹brace }}›.",
]));

test("statements", () => check("dlg", "== start\n", [
    "‹heading ==› ‹node 3f-sell›(‹variable cost›: ‹type int› ‹number 0›‹operator ..›‹number 9›) ‹tag #entry›",
    "‹keyword *› ‹keyword [once if› ‹command has›(‹string \"a]\"›) ‹keyword and› ‹variable x›‹keyword ]› ‹speaker Hero›: A friend.",
    "‹keyword *› ‹keyword ->› ‹node inn.sell›(‹number 5›)",
    "‹keyword *› @home is ~ prose in an option",
    "‹keyword *› ‹keyword [else]› ‹keyword ~› ‹variable x› ‹operator +=› ‹number 1.5›",
    "‹keyword ?› ‹keyword [if› ‹command seen›(‹node 3f2b-77aa›)‹keyword ]› ‹command @Wave›",
    "‹keyword ->› ‹brace {›‹variable then›‹brace }›",
    "‹keyword ~ shuffle›",
    "‹keyword ~› ‹variable cycle› ‹operator =› ‹language true›",
    "‹keyword -› ‹comment // the next menu›",
    "‹command @Tint›: #ff0000, ‹number 2›, ‹string \"a, // b\"›, it's \"so ‹tag #id:x›",
    "‹command @Play›: ‹node sell›(‹string \"rope\"›)",
]));

test("declarations", () => check("dlg", "", [
    "‹declaring npc› ‹speaker Old Tom› ‹string \"Tom ›‹brace {›‹variable n›‹brace }›‹string \"› ‹comment // him›",
    "‹declaring var› ‹variable 铜钱›: ‹declaring set of› ‹type Clue› ‹operator =› ‹command set›() ‹tag #was:old›",
    "‹declaring command› ‹command Open›(‹declaring expose› ‹variable door›: ‹declaring new› ‹type actor›)",
    "    Base Layer.Combat ‹operator =› ‹variable Combat›",
    "variable x",
]));

test("cutscenes", () => check("plot", "", [
    "‹command SetPosition›:hero,‹number 0›|‹number -1›|‹brace {›‹variable z›‹brace }›,‹number 2› ‹comment // walks›",
    "‹command Await› ‹tag #id:a›",
    "‹command Caption›:3 hours later",
]));

test("story tests", () => check("playtest", "", [
    "‹heading test› ‹bold set› ‹bold sail› ‹comment // why›",
    "    ‹keyword see› ‹speaker Guard›: not in {here}",
    "‹keyword see› ‹command @Chime›: a",
    "‹keyword no offer› ‹tag #bribe›",
    "‹keyword can always reach› ‹node gate.inside›",
    "‹keyword end in› ‹node Inn›",
    "‹keyword expect› ‹variable $gold› ‹operator ==› ‹number 2›",
    "seen nothing",
]));

test("Yarn", () => {
    check("yarn", "title: A\n---\nHi\n===\n", ["‹declaring title›: ‹node Inn›"]);
    check("yarn", "title: A\n---\n", [
        "‹keyword ->› ‹speaker Mae›: Pay ‹brace {›‹variable $n›‹brace }› ‹keyword <<if› ‹variable $n› ‹keyword gt› ‹number 2›‹keyword >>› ‹tag #line:a›",
        "‹keyword <<jump› ‹node Inn›‹keyword >>› ‹comment // on›",
        "‹keyword <<›‹command settle› in 2‹keyword >>›",
    ]);
});

test("a half-typed line of the samples never colours the next", () => {
    const samples = path.join(import.meta.dirname, "../../../samples");
    const around = { dlg: "== start\n", plot: "", playtest: "", yarn: "title: A\n---\n" };
    const next = "see Guard: 2 {x} \"y\" ] ) >> // z";
    let count = 0;
    for (const file of fs.readdirSync(samples, { recursive: true })) {
        const language = path.extname(file).slice(1);
        if (!(language in around)) continue;
        const expected = marked(language, around[language] + next);
        for (const line of fs.readFileSync(path.join(samples, file), "utf8").split("\n").filter((each) => each !== "===")) {
            // Only after one of these can a rule be left open.
            for (const { index } of line.matchAll(/[[{("@:|<\\]|->|~/g)) {
                assert.equal(marked(language, `${around[language]}${line.slice(0, index + 2)}\n${next}`), expected, line);
                count++;
            }
        }
    }
    assert.ok(count > 500);
});
