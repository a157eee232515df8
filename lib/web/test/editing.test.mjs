// Each kind of edit to a story that someone has written as text, checked in the file.
import assert from "node:assert/strict";

import { eventually } from "./editor.mjs";
import { inEditor } from "./hands.mjs";

const inn = `player Hero
npc Host
npc Cook

// The way in.
== door #pos:0,0
Host:  Come in.  #id:welcome #warm  // Said twice.
* Hero: A room
\t-> room
* Hero: A meal
\tCook: Sit down.

== room #pos:450,0
Host: Second door.

== cellar #pos:450,250 #entry
It is dark.
-> room
`.replaceAll("\n", "\r\n");

/** Checks that the file is `inn` with just these changes, and then undoes them. */
async function changed({ editor, hands }, ...pairs) {
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    await editor.saved("inn.dlg", pairs.reduce((text, [before, after]) => text.replace(crlf(before), () => crlf(after)), inn));
    await hands.settled();
    await hands.page.getByRole("button", { name: /^Undo: / }).click();
    await editor.saved("inn.dlg", inn);
    await hands.settled();
}

inEditor("the rows of a card", { "inn.dlg": inn }, async (session) => {
    const { page, hands } = session;
    await hands.row("Come in.").getByText("Come in.").click();
    await hands.typing("Come in.");
    await hands.press("Control+a");
    await page.keyboard.type("Room {7} // is #free");
    await page.mouse.click(700, 720);
    await changed(session, ["Come in.", String.raw`Room \{7\} \// is \#free`]);

    await hands.row("Second door.").getByText("Host").click();
    await page.getByRole("option", { name: "Cook" }).click();
    await changed(session, ["Host: Second", "Cook: Second"]);

    await hands.rowMenu("Sit down.", "Add a condition…");
    await hands.button("Only once").click();
    await hands.agree("Save");
    await changed(session, ["\tCook: Sit", "\t[once] Cook: Sit"]);

    await hands.rowMenu("Sit down.", "Add below", "A command for the game…");
    await hands.field("Command").selectOption("Delay");
    await hands.field("seconds").fill("1.5");
    await hands.agree("Add");
    await changed(session, ["Sit down.\n", "Sit down.\n\t@Delay: 1.5\n"]);

    await hands.row("A meal").hover();
    await hands.drag(hands.row("A meal").locator(".row-grip"), { x: 0, y: -40 });
    await changed(session, ["* Hero: A room\n\t-> room\n", ""], ["Sit down.\n", "Sit down.\n* Hero: A room\n\t-> room\n"]);

    await hands.rowMenu("A meal", "Delete");
    await changed(session, ["* Hero: A meal\n\tCook: Sit down.\n", ""]);

    await hands.drag(hands.row("A room").locator(".port"), hands.card("cellar").locator("h3"));
    await changed(session, ["\t-> room", "\t-> cellar"]);
    await hands.row("A room").locator(".port").click();
    await hands.choose("Unlink");
    await changed(session, ["\t-> room\n", ""]);
});

inEditor("whole nodes", { "inn.dlg": inn, "yard.dlg": "== yard\nMud.\n" }, async (session) => {
    const { editor, page, hands } = session;
    await hands.openFile("inn");
    const bundle = async () => (await editor.run("build", "-o", "../bundle.json")) && editor.read("../bundle.json");
    const before = await bundle();
    await hands.drag(hands.card("room").locator("h3"), { x: 100, y: -50 });
    await editor.saved("inn.dlg", /== room #pos:550,-50\r/);
    assert.match(before, /Second door/);
    assert.equal(await bundle(), before);
    await changed(session, ["#pos:450,0", "#pos:550,-50"]);

    await hands.card("room").locator("h3").click();
    await hands.card("cellar").locator("h3").click({ modifiers: ["Shift"] });
    await hands.drag(hands.card("cellar").locator("h3"), { x: 0, y: 60 });
    await changed(session, ["#pos:450,0", "#pos:450,60"], ["#pos:450,250", "#pos:450,310"]);

    await page.mouse.click(700, 720);
    await hands.nodeMenu("room", "Delete…");
    await page.getByRole("dialog").waitFor();
    assert.deepEqual(await page.getByRole("dialog").getByRole("listitem").allTextContents(), ["door: “A room”", "cellar"]);
    await hands.agree("Delete");
    await changed(session, ["\t-> room\n", ""], ["== room #pos:450,0\nHost: Second door.\n\n", ""], ["dark.\n-> room\n", "dark.\n"]);

    await hands.card("room").locator("h3").dblclick();
    await hands.field("Name").fill("best room");
    await hands.agree("Rename");
    await editor.saved("inn.dlg", /\t-> best_room\r\n[^]*== best_room #pos:450,0 #was:room\r\n[^]*\n-> best_room\r\n$/);
    await hands.press("Control+z");
    await editor.saved("inn.dlg", inn);

    await hands.nodeMenu("room", "Move to", "yard.dlg");
    await editor.saved("yard.dlg", /Mud.\n\n== room #pos:450,0 #was:inn.room\nHost: Second door./);
    await hands.settled();
    await hands.press("Control+z");
    await editor.saved("yard.dlg", "== yard\nMud.\n");
    await hands.settled();

    await hands.openFile("inn");
    await hands.nodeMenu("door", "Duplicate");
    await editor.saved("inn.dlg", /-> room\r\n\r\n\/\/ The way in.\r\n== door_copy #pos:0,\d+\r\nHost: {2}Come in. #warm {2}\/\/ Said twice.\r\n/);
    await hands.settled();
    await hands.press("Control+z");
    await editor.saved("inn.dlg", inn);
    await hands.settled();

    await hands.button("Tidy").click();
    await eventually(() => assert.notEqual(editor.read("inn.dlg"), inn));
    assert.equal(editor.read("inn.dlg").replace(/#pos:\S+/g, ""), inn.replace(/#pos:\S+/g, ""));
});

inEditor("the keyboard alone, and an input method", { "inn.dlg": inn }, async ({ editor, page, hands }) => {
    const focusIs = (selector) => page.locator(`${selector}:focus`).waitFor({ state: "attached" });
    await focusIs(".board-surface");
    await hands.press("Tab", "Tab", "Shift+ArrowDown");
    await editor.saved("inn.dlg", /== room #pos:450,40\r/);
    await hands.press("Enter");
    await focusIs(".row");
    await hands.press("r");
    await hands.typing();

    // Enter and Escape belong to the input method while it is composing.
    const device = await page.context().newCDPSession(page);
    await device.send("Input.imeSetComposition", { text: "ありがとう", selectionStart: 5, selectionEnd: 5 });
    for (const key of ["Enter", "Escape"]) await device.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code: key, windowsVirtualKeyCode: 229 });
    await device.send("Input.insertText", { text: "有難う：" });
    await hands.typing("有難う：");
    await hands.press("Enter");
    await hands.write("", "Escape");
    await focusIs('.row[data-member="option"]');
    await hands.press("l");
    await page.getByRole("combobox").waitFor();
    await page.keyboard.type("attic");
    await hands.press("Enter");
    await hands.writeLast("Dust.");
    await editor.saved("inn.dlg", /Second door.\r\n\* Hero: 有難う：\r\n\t-> attic\r\n[^]*\r\n== attic #pos:900,40\r\nHost: Dust.\r\n$/);

    await focusIs(".row");
    await hands.press("Delete");
    await editor.saved("inn.dlg", /== attic #pos:900,40\r\n$/);
    await focusIs(".frame");
    await hands.press("Delete");
    await page.getByRole("dialog").waitFor();
    await hands.press("Enter");
    await editor.saved("inn.dlg", /有難う：\r\n\r\n== cellar[^=]*$/);
});

inEditor("the text of a node, and its problems", { "inn.dlg": inn }, async ({ editor, page, hands }) => {
    await hands.nodeMenu("room", "Show the text");
    await page.locator(".token-class", { hasText: "Host" }).waitFor();
    await page.getByLabel("Script").click();
    await hands.press("Control+End", "Enter");
    await page.keyboard.type("-> cel");
    await page.getByRole("option", { name: "cellar" }).click();
    await editor.saved("inn.dlg", inn.replace("Second door.\r\n", "$&-> cellar\r\n"));

    await hands.button("Problems").click();
    await page.getByLabel("Script").click();
    await hands.press("Control+End", "Backspace");
    await hands.card("room").getByText("cella", { exact: true }).first().waitFor();
    await page.getByRole("listbox", { name: "Problems" }).getByText("dangling-link").click();
    await page.getByRole("listbox", { name: "Problems" }).getByRole("button", { name: /cellar/ }).click();
    await editor.saved("inn.dlg", /Second door.\r\n-> cellar\r\n/);
    await page.getByLabel("Script").getByText("cellar").waitFor();
});

const trap = "var key = false\n== hall\n* Take the key\n    ~ key = true\n* Hurry\n-> cell\n== cell\nThe door is locked.\n[if key] -> END\n-> cell\n";

inEditor("verify, and its witness on the canvas", { "jail.dlg": trap }, async ({ page, hands }) => {
    await hands.button("Problems").click();
    await hands.button("Verify").click();
    await page.getByText("Every question was decided.").waitFor();
    await page.getByRole("listbox", { name: "Problems" }).getByText("soft-lock").click();
    await hands.button("Show how a player gets here").click();
    await page.getByRole("log").getByText("Hurry").waitFor();
    await hands.card("cell").and(page.locator(".is-current")).waitFor();
    await hands.button("Step back").click();
    await page.locator('.play-option[data-next="true"]', { hasText: "Hurry" }).waitFor();
});

const yarn = "title: Start\n---\nMate: Ahoy, {$name}!\n-> Board\n    <<jump Deck>>\n===\ntitle: Deck\nposition: 500,0\n---\n<<set $name to \"Ann\">>\n===\n";

inEditor("a Yarn script", { "ship.yarn": yarn }, async ({ editor, page, hands }) => {
    await page.locator('.arrow[data-from="Start"][data-to="Deck"]').waitFor({ state: "attached" });
    await hands.drag(hands.card("Deck").locator("h3"), { x: 0, y: 100 });
    await editor.saved("ship.yarn", yarn.replace("500,0", "500,50"));
    await hands.drag(hands.card("Start").locator("h3"), { x: 0, y: 100 });
    await editor.saved("ship.yarn", /^title: Start\nposition: -?\d+,-?\d+\n---\n/);
    await hands.row("Ahoy").dblclick();
    await page.getByLabel("Script").getByText("Board").click();
    await hands.press("End");
    await page.keyboard.type(" her");
    await editor.saved("ship.yarn", /\n-> Board her\n/);
    await hands.nodeMenu("Start", "Play from here");
    await page.locator(".play-option", { hasText: "Board her" }).waitFor();
});
