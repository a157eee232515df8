// A writer who knows no syntax makes a conversation, a cutscene and a chest's overrides, starting from an empty folder.
import assert from "node:assert/strict";
import fs from "node:fs";

import { eventually } from "./editor.mjs";
import { inEditor } from "./hands.mjs";

async function assertClean(editor) {
    const { status, output } = await editor.run("check", "--strict", "--format", "short");
    assert.equal(status, 0, output);
    assert.equal((await editor.run("fmt", "--check")).status, 0);
}

inEditor("a branching conversation, from nothing", {}, async ({ editor, page, hands }) => {
    await page.getByText("Start a story").waitFor();
    assert.deepEqual(fs.readdirSync(editor.folder), []);
    await page.getByText("Start a story").click();
    await page.getByText("Write the first line").click();
    await hands.button("Who speaks").click();
    await page.keyboard.type("Gate Guard");
    await hands.press("Enter");
    await hands.writeLast("Halt! Who goes there?");
    await editor.saved("story.dlg", "npc Gate Guard\n\n== start #entry #pos:0,0\nGate Guard: Halt! Who goes there?\n");

    await hands.row("Halt!").hover();
    await hands.button("Reply", hands.row("Halt!")).click();
    await hands.write("A friend.", "Enter");
    await hands.write("Ten coins say I am nobody.", "Enter");
    await hands.writeLast("*runs* -> away");
    await hands.rowMenu("runs", "Add a reply");
    await hands.writeLast("Stop!");
    await hands.rowMenu("runs", "Add a random reply");
    await hands.writeLast("Come back!");

    await hands.rowMenu("Ten coins", "Add a condition…");
    await hands.button("New variable…").click();
    await page.keyboard.type("gold coins");
    await hands.field("Kind").selectOption("Whole number");
    await hands.field("Least").fill("0");
    await hands.field("Starts as").fill("12");
    await hands.agree("Add the variable");
    await hands.field("Value").fill("10");
    await hands.agree("Save");
    await hands.rowMenu("Ten coins", "Add inside", "A change to a variable…");
    await hands.field("Change").selectOption("goes down by");
    await hands.field("Value").fill("10");
    await hands.agree("Add");

    await hands.drag(hands.row("A friend.").locator(".port"), { x: 110, y: -120 });
    await hands.write("Friends have ");
    await hands.button("Variable").click();
    await hands.choose("gold_coins");
    await hands.typing("Friends have gold_coins");
    await page.keyboard.type(" coins.");
    await hands.press("Enter");
    await hands.write("", "Escape", "Escape", "0");
    await hands.drag(hands.row("Ten coins").locator(".port"), hands.card("a_friend").locator("h3"));
    await eventually(() =>
        assert.equal(
            editor.read("story.dlg").replace(/(?<=a_friend #pos:).*/, "x,y"),
            String.raw`npc Gate Guard
var gold_coins: int 0.. = 12

== start #entry #pos:0,0
Gate Guard: Halt! Who goes there?
* Player: A friend.
    -> a_friend
* [if gold_coins >= 10] Player: Ten coins say I am nobody.
    ~ gold_coins -= 10
    -> a_friend
* Player: *runs* -\u{3E} away
    ? Gate Guard: Stop!
    ? Gate Guard: Come back!

== a_friend #pos:x,y
Gate Guard: Friends have {gold_coins} coins.
`,
        ),
    );
    await assertClean(editor);

    await hands.nodeMenu("start", "Play from here");
    await hands.button("Ten coins say I am nobody.").click();
    await page.getByRole("log").getByText("Friends have 2 coins.").waitFor();
    await page.locator(".arrow.is-on-trail").waitFor({ state: "attached" });
    await hands.button("Save as a test").click();
    await page.keyboard.type("a bribe works");
    await hands.agree("Save");
    await editor.saved("story.playtest", /^test a bribe works\n[^]*expect gold_coins == 2/);
    assert.equal((await editor.run("test")).status, 0);

    await hands.button("Step back").click();
    await page.getByLabel("gold_coins").fill("3");
    await hands.press("Enter");
    await page.getByRole("img", { name: "Locked" }).waitFor();

    const written = editor.read("story.dlg");
    const undo = page.getByRole("button", { name: /^Undo: / });
    let steps = 0;
    for (; (await undo.count()) > 0; steps++) {
        await undo.click();
        await hands.settled();
    }
    assert.deepEqual(fs.readdirSync(editor.folder), []);
    for (; steps > 0; steps--) await hands.press("Control+Shift+Z");
    await editor.saved("story.playtest", /a bribe works/);
    assert.equal(editor.read("story.dlg"), written);
});

inEditor("a cutscene", { "story.dlg": "== start\nThe gate opens.\n" }, async ({ editor, page, hands }) => {
    await hands.button("New file").click();
    await hands.choose("Cutscene…");
    await page.getByLabel("Name", { exact: true }).fill("the chase");
    await hands.agree("Add");
    const addStep = async (kind, fields = {}) => {
        await hands.button("Add a step").click();
        await hands.choose(kind);
        for (const [name, value] of Object.entries(fields)) await hands.field(name).fill(value);
        if (Object.keys(fields).length > 0) await hands.agree("Add");
    };
    await addStep("Bring an actor on…", { name: "thief", model: "Thief, small" });
    await addStep("Move an actor…", { "position x": "4", "position z": "3" });
    await addStep("Wait until all have arrived");
    await addStep("A new command for the game…");
    await hands.field("Name").fill("Shake");
    await hands.button("Add a value that it takes").click();
    await page.keyboard.type("force");
    await hands.agree("Add the command");
    await hands.field("force").fill("3");
    await hands.agree("Add");
    await editor.saved("the_chase.plot", 'CreateActor:thief,"Thief, small"\nSetPosition:thief,4|0|3,2\nAwait\nShake:3\n');
    await hands.settled();

    const second = (await page.locator('.cue[data-kind="move"]').boundingBox()).width / 2;
    await hands.drag(page.getByRole("slider", { name: /^Length of/ }), { x: second, y: 0 });
    await editor.saved("the_chase.plot", /\nSetPosition:thief,4\|0\|3,3\n/);
    await hands.settled();
    const path = page.locator(".stage-path");
    const unit = ((await path.getAttribute("x2")) - (await path.getAttribute("x1"))) / 4;
    await hands.drag(page.locator(".stage-target circle"), { x: -6 * unit, y: unit });
    await editor.saved("the_chase.plot", /\nSetPosition:thief,-2\|0\|2,3\n/);
    await hands.settled();
    await page.getByLabel("Playhead").fill("3");
    const placeOf = (selector) => page.locator(selector).getAttribute("transform");
    await eventually(async () => assert.equal(await placeOf(".stage-actor"), await placeOf(".stage-target")));

    await hands.openFile("story");
    await hands.nodeMenu("start", "Add", "Play a cutscene or a node…");
    await page.getByRole("option", { name: "the_chase" }).click();
    await editor.saved("story.dlg", "command Shake(force: int)\n\n== start\nThe gate opens.\n@Play: the_chase\n");
    await assertClean(editor);
});

const chest = "command PlaySound(expose clip: string, volume: float = 1)\n\n== open\n@PlaySound: creak\nThe lid lifts.\n";

inEditor("a chest and its overrides", { "chest.dlg": chest }, async ({ editor, page, hands }) => {
    await hands.button("Instances").click();
    await hands.button("New setting…").click();
    await hands.field("Name").fill("coins");
    await hands.field("Least").fill("1");
    await hands.field("Most").fill("500");
    await hands.field("Usual value").fill("20");
    await hands.agree("Add the setting");
    await hands.button("New instance…").click();
    await hands.field("Name").fill("big chest");
    await hands.agree("Add the instance");

    const coins = page.getByRole("form", { name: "coins" });
    await coins.getByText("1 to 500 · usually 20").waitFor();
    await coins.getByLabel("coins", { exact: true }).fill("50");
    await hands.press("Enter");
    await page.getByRole("form", { name: "clip of PlaySound" }).getByLabel("clip", { exact: true }).fill('big "fanfare"');
    await hands.press("Enter");
    await editor.saved("chest.dlg", /\nparam coins: int 1..500 = 20\ninstance big_chest = chest\n {4}coins = 50\n {4}(\w{12})\.clip = "big \\"fanfare\\""\n\n== open\n@PlaySound: creak {2}#id:\1\n/);
    assert.match((await editor.run("play", "--start", "big_chest")).output, /big .?"fanfare/);

    await hands.button("Go back to the usual value", coins).click();
    await editor.saved("chest.dlg", /= chest\n {4}\w{12}\.clip/);
});

inEditor("the steps of docs/tutorial.md", {}, async ({ editor, page, hands }) => {
    await page.getByText("Start a story").click();
    await page.getByText("Write the first line").click();
    await hands.card("start").getByText("Npc").click();
    await page.keyboard.type("Ferrywoman");
    await hands.press("Enter");
    await hands.writeLast("Two coins to cross.");
    await hands.card("start").getByText("Option").click();
    await hands.write("Pay", "Enter");
    await hands.writeLast("Walk away");
    await hands.drag(hands.row("Pay").locator(".port"), { x: 140, y: 0 });
    await hands.writeLast("Sit still, then.");
    await hands.rowMenu("Pay", "Add a condition…");
    await hands.button("New variable…").click();
    await page.keyboard.type("coins");
    await hands.field("Kind").selectOption("Whole number");
    await hands.field("Starts as").fill("3");
    await hands.agree("Add the variable");
    await hands.field("Value").fill("2");
    await hands.agree("Save");
    await editor.saved("story.dlg", /\n\* \[if coins >= 2\] Player: Pay\n {4}-> pay\n\* Player: Walk away\n\n== pay .*\nFerrywoman: Sit still, then.\n$/);
    await hands.card("start").hover();
    await hands.button("Play from here", hands.card("start")).click();
    await page.locator(".play-option", { hasText: "Pay" }).click();
    await page.getByRole("log").getByText("Sit still, then.").waitFor();
    await assertClean(editor);
});
