// One sitting with the .vsix, since VS Code is slow to start. Each step goes on from the last.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { createVSIX } from "@vscode/vsce";

import { until, Workbench } from "./workbench.mjs";

const GATE = `player Hero
npc Guard
// What the purse holds.
var gold: int 0..99 = 12

== start #entry:once
Guard (yawning): Стой! Who goes there?
* [if gold >= 10] Hero: Would {gold} coins help?
    ~ gold -= 10
    -> inside
* Walk away

== inside
The gate {cycle: creaks | swings} open.
* Look around
    -> farewell("friend")
* Leave

== farewell(who: string)
Guard: Good night, {who}.
`;
const TESTS = `test ten coins open the gate
    start gate
    choose coins
    expect gold == 2

test the guard can be dodged
    start gate
    choose Walk awry

test nobody is left poor
    always gold > 2
`;

const code = new Workbench();
// A shell would make something else of this name.
const story = path.join(code.home, "the $(story) 故事");
const read = (name) => fs.readFileSync(path.join(story, name), "utf8");
const starts = code.write("starts.txt", "");
const putOnPath = (script) => code.write("bin/plotc", `#!/bin/sh\necho "$1" >>'${starts}'\n${script}\n`, 0o755);
const native = `exec '${process.env.NATIVE_PLOTC}' "$@"`;
const startedWith = () => fs.readFileSync(starts, "utf8").split("\n").filter(Boolean);
const terminal = (text) => code.see(".xterm-rows", text);
after(() => code.close());

let hasFailed = false;
function step(name, body) {
    test(name, async (context) => {
        if (hasFailed) return context.skip("an earlier step failed");
        hasFailed = true;
        await body().finally(() => code.screenshot(name.replaceAll(/\W+/g, "-")));
        hasFailed = false;
    });
}

async function answer(text) {
    await terminal(/>\s*$/);
    await code.keys.type(`${text}\n`);
}

step("before the folder is trusted, the built-in plotc underlines a mistake as it is typed", async () => {
    code.write(`${story}/plotc.toml`, "");
    code.write(`${story}/gate.dlg`, GATE);
    code.write(`${story}/gate.playtest`, TESTS);
    putOnPath(native);
    await code.install(process.env.VSIX);
    await code.open(story);
    await code.edit("gate.dlg");
    await code.see(".codelens-decoration", "Play from here");
    await code.goTo(10, 14);
    await code.keys.type("e");
    await code.seeErrors(1);
    await code.see(".squiggly-error");
    assert.equal(read("gate.dlg"), GATE);
    assert.deepEqual(startedWith(), []);
    assert.equal(await code.page.locator(".unicode-highlight").count(), 0);
});

step("a plotc that is too old is passed over", async () => {
    putOnPath("echo '  check   Report the mistakes in a project'");
    await code.command("Workspaces: Manage Workspace Trust");
    await code.click(".workspace-trust-editor .monaco-button", /^Trust$/);
    await until("it to be asked", () => startedWith().includes("--help"));
    await code.command("plotc: Show Log");
    await code.see(".panel .view-lines", /too\sold[^]*built\sin/);
    await code.command("View: Toggle Panel Visibility");
    await code.seeErrors(1);
});

step("a quick fix", async () => {
    await code.edit("gate.dlg");
    await code.goTo(10, 10);
    await code.see(".lightBulbWidget, .codicon-gutter-lightbulb, .codicon-gutter-lightbulb-auto-fix");
    await code.keys.press("Control+.");
    await code.see(".action-widget .monaco-list-row.focused", /\binside\b/);
    await code.screenshot("fixes");
    await code.keys.press("Enter");
    await code.seeLine(/->\sinside$/);
    await code.seeErrors(0);
});

step("completion", async () => {
    await code.goTo(10, 8);
    await code.keys.press("Shift+End");
    await code.keys.type("ins");
    await code.see(".suggest-widget .monaco-list-row.focused", "inside");
    await code.screenshot("suggestions");
    await code.keys.press("Tab");
    await code.seeLine(/->\sinside$/);
    await code.seeErrors(0);
});

step("prose is left alone, and a snippet waits for Tab", async () => {
    await code.goTo(21, 1);
    await code.keys.type("Walk in if\nmenu");
    await code.seeLine(/^menu$/);
    await code.keys.press("Tab");
    await code.seeLine(/^\*\sSecond\soption$/);
    await code.seeLine(/^Walk\sin\sif$/);
    await code.command("File: Revert File");
    await code.keys.press("Escape");
});

step("hover", async () => {
    await code.goTo(9, 8);
    await code.command("Show or Focus Hover");
    await code.see(".monaco-hover", /0\.\.99[^]*What\sthe\spurse\sholds/);
});

step("rename", async () => {
    await code.keys.press("Escape");
    await code.keys.press("F2");
    await (await code.see(".rename-box input")).fill("purse");
    await code.keys.press("Enter");
    await code.seeLine(/var\spurse.*#was:gold/);
    await code.command("File: Save All");
    await until("the test to follow", () => read("gate.playtest").includes("expect purse == 2"));
});

step("story tests, with failures at their lines", async () => {
    await code.edit("gate.playtest");
    await code.see(".testing-run-glyph");
    await code.command("Testing: Focus on Test Explorer View");
    await code.command("Test: Run All Tests with Coverage");
    await code.see(".test-coverage-list-item", "gate.dlg");
    await code.screenshot("coverage");
    await code.click(".test-explorer .monaco-list-row", "gate.playtest");
    await code.see(".test-explorer [aria-label^='the guard can be dodged (Failed)']");
    await code.see(".test-explorer [aria-label^='ten coins open the gate (Passed)']");
    await code.see(".test-explorer [aria-label^='nobody is left poor (Failed)']");
    await code.edit("gate.playtest");
    const message = await (await code.see(".test-error-content-widget", /no\sopen\soption/)).boundingBox();
    const line = await (await code.seeLine(/Walk\sawry/)).boundingBox();
    assert.ok(Math.abs(message.y - line.y) < line.height / 2);
    await code.click(".test-explorer .monaco-list-row", "nobody is left poor");
    await code.see(".zone-widget", /The\splaythrough:/);
    await code.screenshot("claim");
    await code.click(".zone-widget .codicon-close");
});

step("a test that is mended, and not saved, passes", async () => {
    await code.goTo(8, 19);
    await code.keys.press("Delete");
    await code.keys.type("a");
    await code.command("Test: Run Test at Cursor");
    await code.see(".test-explorer [aria-label^='the guard can be dodged (Passed)']");
});

step("play from here", async () => {
    await code.edit("gate.dlg");
    await code.goTo(13, 1);
    await code.page.locator(".codelens-decoration a", { hasText: "Play from here" }).nth(1).click();
    await terminal(/The\sgate\screaks\sopen\.\s*1\.\sLook\saround/);
    await answer("1");
    await terminal(/Good\snight,\sfriend\.[^]*play\sagain/);
    await code.screenshot("played");
    await answer("");
    await terminal(/2\.\sLeave\s*>\s*$/);
});

step("play from a node that needs a value", async () => {
    await code.edit("gate.dlg");
    await code.goTo(20, 1);
    await code.command("plotc: Play from Here");
    await code.see(".quick-input-message", "farewell(who: string)");
    await code.keys.type('"$HOME & `id`"\n');
    await terminal(/Good\snight,\s\$HOME\s&\s`id`\./);
    await answer("q");
});

step("the visual editor follows the cursor, and writes to the unsaved text", async () => {
    await code.edit("gate.dlg");
    await code.goTo(14, 1);
    await code.command("plotc: Open Visual Editor");
    const canvas = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await canvas.locator('.frame.is-selected[aria-label="inside"]').waitFor();
    await canvas.getByText("Leave", { exact: true }).click();
    await canvas.locator(".is-draft .cm-content:focus").waitFor();
    await code.keys.press("End");
    await code.keys.type(" quietly\n");
    await code.seeLine(/\*\sLeave\squietly/);
    await code.screenshot("visual-editor");
    assert.doesNotMatch(read("gate.dlg"), /quietly/);
    await canvas.getByRole("button", { name: /^Undo: Retype/ }).click();
    await canvas.getByText("Leave", { exact: true }).waitFor();
    await code.click(".tab[aria-label^='Story'] .codicon-close");
    await until("the panel to close", async () => (await code.page.locator("iframe.webview").count()) === 0);
});

step("moving a node to a new file", async () => {
    code.write(`${story}/inn.yarn`, "title: Inn\n---\nMae: Welcome.\n===\n"); // For later, as VS Code is slow to list a new file.
    await code.edit("gate.dlg");
    await code.goTo(20, 1);
    await code.command("plotc: Move Node to Another File");
    await code.click(".quick-input-list .monaco-list-row", "A new file");
    await code.see(".quick-input-message", "The name of the new file");
    await code.keys.type("night\n");
    await until("the new file", () => fs.existsSync(path.join(story, "night.dlg")));
    await code.edit("gate.dlg");
    await code.seeLine(/->\snight(\.farewell)?\(/);
    // Save All saves only what has a tab, and VS Code opens one for a changed file some time after the change.
    await code.see(".tab.dirty", "night.dlg");
    await code.command("File: Save All");
    await until("the node", () => read("night.dlg").includes("== farewell"));
    await code.seeErrors(0);
});

step("plotc.toml is checked as it is typed, and a rule's name leads to its page", async () => {
    await code.edit("plotc.toml");
    await code.keys.insertText("colour = 1");
    await code.seeErrors(1);
    await code.command("View: Focus Problems");
    await code.click(".markers-panel a", "bad-setting");
    await code.page.frameLocator("iframe.webview").frameLocator("#active-frame").getByText("bad-setting").first().waitFor();
    await code.screenshot("rule");
    await code.click(".tab[aria-label*='bad-setting'] .codicon-close");
    await code.edit("plotc.toml");
    await code.command("File: Revert File");
    await code.seeErrors(0);
    assert.deepEqual(startedWith(), ["--help"], "all of this was the built-in plotc");
});

step("a native plotc is preferred", async () => {
    putOnPath(native);
    await code.command("plotc: Restart");
    await until("it to be the server", () => startedWith().includes("lsp"));
});

step("Yarn by itself", async () => {
    await code.edit("inn.yarn");
    await code.see(".statusbar-item", "Yarn (plotc)");
    await code.see(".codelens-decoration", "Play from here");
    await code.goTo(3, 14);
    await code.keys.insertText("\n<<set $a = >>");
    await code.seeErrors(1);
});

step("beside Yarn Spinner's extension, its errors and its preview are not doubled", async () => {
    const manifest = { name: "yarn-spinner", publisher: "SecretLab", version: "0.0.1", engines: { vscode: "^1.91.0" } };
    const cwd = path.dirname(code.write("stand-in/package.json", JSON.stringify({ ...manifest, files: ["package.json"] })));
    const packagePath = path.join(code.home, "stand-in.vsix");
    await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
    await code.install(packagePath);
    await until("a new server", () => startedWith().filter((verb) => verb === "lsp").length === 2);
    await until("the lens to go", async () => (await code.page.locator(".codelens-decoration a").count()) === 0);
    // Once this mistake is counted, the other would have been too.
    await code.edit("gate.dlg");
    await code.goTo(4, 1);
    await code.keys.insertText("nonsense\n");
    await code.see(".markers-panel .monaco-list-row", "gate.dlg");
    await code.seeErrors(1);
});
