// Other programs, other tabs, and things that go wrong. No words may be lost, and none may be overwritten.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { eventually } from "./editor.mjs";
import { Hands, inEditor } from "./hands.mjs";

const story = "npc Host\n\n== door\nHost: Come in.\nHost: Sit down.\n";

async function typeOver(hands, words, more) {
    await hands.row(words).getByText(words).click();
    await hands.typing(words);
    await hands.press("End");
    await hands.page.keyboard.type(more);
}

inEditor("changes from outside", { "inn.dlg": story }, async ({ editor, page, hands }) => {
    await typeOver(hands, "Sit down.", " Now.");
    editor.write("inn.dlg", story.replace("Host: Come", "It rains.\nHost: Come"));
    await hands.row("It rains.").waitFor();
    await hands.press("Enter");
    await editor.saved("inn.dlg", "npc Host\n\n== door\nIt rains.\nHost: Come in.\nHost: Sit down. Now.\n");

    await typeOver(hands, "Come in.", " Mine.");
    editor.write("inn.dlg", editor.read("inn.dlg").replace("Come in.", "Theirs."));
    await hands.press("Enter");
    assert.equal(await hands.field("In the file now").inputValue(), "Theirs.");
    assert.equal(await hands.field("What you typed").inputValue(), "Come in. Mine.");
    assert.doesNotMatch(editor.read("inn.dlg"), /Mine/);
    await hands.agree("Keep both");
    await editor.saved("inn.dlg", /\nHost: Theirs.\nHost: Come in. Mine.\nHost: Sit/);

    // An undo takes back only its own change, and gives up if that has been built on.
    await hands.settled();
    editor.write("inn.dlg", editor.read("inn.dlg").replace("It rains.", "It pours.").replace("Now.", "Please."));
    await hands.press("Control+z", "Control+z");
    await page.getByText("that step is dropped").waitFor();
    assert.equal(editor.read("inn.dlg"), "npc Host\n\n== door\nIt pours.\nHost: Theirs.\nHost: Sit down. Please.\n");

    editor.write("inn.dlg", "npc 1 2 {\n== door\n[if oops\nHost: Still here.\n");
    await hands.row("Still here.").waitFor();
    await hands.row("[if oops").locator(".problem-note").waitFor();
    await page.getByRole("listbox", { name: "Files" }).locator('.problem-count[data-severity="error"]', { hasText: "2" }).waitFor();
});

inEditor("typing ahead of a slow save", { "inn.dlg": story }, async ({ editor, page, hands }) => {
    const held = [];
    await hands.card("door").hover();
    await hands.button("Add line").click();
    await page.route("**/*", (route) => (route.request().postData()?.includes("plotc/edit") && held.length === 0 ? held.push(route) : route.fallback()));
    await hands.write("First.", "Enter");
    await page.keyboard.type("Sec");
    await (await eventually(() => held[0] ?? assert.fail("nothing was sent"))).fallback();
    await hands.typing("Sec");
    await page.keyboard.type("ond.");
    await hands.press("Enter");
    await editor.saved("inn.dlg", /Sit down.\n[\w: ]*First.\n[\w: ]*Second.\n$/);
});

inEditor("a clash in the text", { "inn.dlg": story }, async ({ editor, page, hands }) => {
    await hands.nodeMenu("door", "Show the text");
    await page.getByLabel("Script").click();
    // With this request left unanswered, the page cannot hear of the change before it saves.
    await new Promise((held) => page.route("**/version", held));
    editor.write("inn.dlg", story.replace("Sit down.", "Theirs."));
    await hands.press("Control+End");
    await page.keyboard.type(" Mine.");
    await hands.field("In the file now").waitFor();
    assert.match(editor.read("inn.dlg"), /Theirs.\n$/);
    await hands.agree("Use mine");
    await editor.saved("inn.dlg", story.replace("Sit down.", "$& Mine."));
});

inEditor("two tabs, a failed save and a lost connection", { "inn.dlg": story }, async ({ editor, page, hands }) => {
    const other = new Hands(await editor.open());
    await typeOver(other, "Come in.", " Quick!");
    await other.press("Enter");
    await page.bringToFront();
    await hands.row("Quick!").waitFor();

    const file = path.join(editor.folder, "inn.dlg");
    fs.chmodSync(file, 0o444);
    await typeOver(hands, "Sit down.", " Here.");
    await hands.press("Enter");
    await page.getByRole("alert").getByText(/Not saved: .*inn.dlg is read-only/).waitFor();
    assert.doesNotMatch(editor.read("inn.dlg"), /Here/);
    fs.chmodSync(file, 0o644);
    await hands.button("Try again").click();
    await editor.saved("inn.dlg", /Sit down. Here.\n/);

    await typeOver(hands, "Come in. Quick!", " Precious words.");
    await editor.stopServer();
    await page.getByText("The connection to plotc is lost").waitFor();
    await hands.press("Enter");
    await page.getByText("Not saved yet.").waitFor();
    await hands.typing("Come in. Quick! Precious words.");
});

const awkward = ['</script><script>throw new Error("ran")</script>', "<img src=x onerror=alert(1)> &amp; <!-- ]]>", "雨が降る 👩‍👩‍👧 שלום"];
const files = { "<i>&odd.dlg": `npc "<b>"\n== __proto__\n${awkward.map((text) => `${text}\n* <b>: ${text}\n`).join("")}-> constructor\n== constructor\n-> toString\n` };

for (const [host, open] of [["editor", (editor) => editor.open()], ["page", (editor) => editor.openPage()]]) {
    inEditor(`text stays text in the ${host}`, files, async ({ page, hands }) => {
        for (const text of awkward) assert.equal(await hands.card("__proto__").getByText(text, { exact: true }).first().textContent(), text);
        await hands.card("constructor").locator(".stub", { hasText: "toString" }).waitFor();
        await hands.button("Problems").click();
        await hands.nodeMenu("__proto__", "Show the text");
        await page.getByLabel("Search").fill("<script>");
        await page.getByRole("listbox", { name: "Results" }).getByRole("option").first().click();
        assert.equal(await page.locator(".app :is(img, script)").count(), 0);
    }, open);
}
