// As play.cpp, for ink's JSON. The third argument is the folder of inkjs.
"use strict";

const fs = require("node:fs");

const [path, wanted, inkjs] = process.argv.slice(2);
const story = new (require(inkjs).Story)(fs.readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
story.BindExternalFunction("camera", () => {}, true);
story.BindExternalFunction("play_sound", () => {}, true);

let lines = 0;
const began = performance.now();
for (let turn = 1, choices = Number(wanted); choices > 0; ) {
    if (story.canContinue) {
        lines += story.Continue().trim() === "" ? 0 : 1;
    } else if (story.currentChoices.length > 0) {
        turn = (turn * 75 + 74) % 65537;
        story.ChooseChoiceIndex(turn % story.currentChoices.length);
        choices -= 1;
    } else {
        story.ChoosePathString("s0");
    }
}
console.log(lines, (performance.now() - began) / 1000);
