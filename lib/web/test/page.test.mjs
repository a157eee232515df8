// The page that `plotc graph` writes, and what it shares with the editor: the drawing, search and the keys.
import assert from "node:assert/strict";

import { eventually } from "./editor.mjs";
import { inEditor } from "./hands.mjs";

const files = {
    "gate.dlg": `var rich = false
var broken: wrong = 1
== gate #entry
* Work
    ~ rich = true
* Idle
-> guard
== guard
[if rich]
    * Bribe him
    * Flatter him
[else]
    He waves you through.
-> town
== town
@Play: night
-> log
`,
    "log.dlg": `== log\n${"A dull day.\n".repeat(300)}Oil\\: the keeper’s <b>last</b> café.\n${"A dull night.\n".repeat(50)}`,
    "night.plot": "CreateActor:owl,Owl\nSetPosition:owl,1|0|2,3\nAwait\n",
    "chest.dlg": 'param note: text = "Empty"\ninstance big = chest\n    note = "The keeper\'s savings"\n== open\n{note}\n',
};
const openPage = (hash, ...words) => (editor) => editor.openPage(hash, ...words);

inEditor("addresses, keys and what is drawn", files, async ({ page, hands }) => {
    await hands.card("guard").and(page.locator(".is-selected")).waitFor();
    // The way out of a guarded menu leaves the card's foot, and so is not the menu's own.
    assert.equal(await hands.card("guard").locator('.port[data-linked="true"]').getAttribute("data-port"), "foot");
    await eventually(async () => assert.equal(await page.locator('.arrow[data-from="gate.guard"][data-to="gate.town"]').count(), 1));
    assert.equal(await page.locator(".card-adders, .row-tools, .board-actions").count(), 0);

    await hands.press("0");
    const { x, width } = await hands.card("guard").boundingBox();
    await hands.press("ArrowLeft");
    await eventually(async () => assert.equal(Math.round((await hands.card("guard").boundingBox()).x - x), 80));
    await hands.press("+");
    await eventually(async () => assert.equal(Math.round((100 * (await hands.card("guard").boundingBox()).width) / width), 125));

    await hands.press("0");
    await hands.card("town").locator(".stub", { hasText: "night" }).click();
    await page.getByRole("group", { name: "owl" }).waitFor();
    await eventually(() => assert.match(page.url(), /#night$/));
    await page.goBack();
    await hands.card("guard").waitFor();
    await hands.press("o");
    // The mistake lies above the file's first node.
    await hands.card("gate").and(page.locator('[data-tone="error"]')).waitFor();
    await hands.card("log").click();
    await eventually(() => assert.match(page.url(), /#~log$/));

    const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
    const light = await ink();
    await page.emulateMedia({ colorScheme: "dark" });
    await eventually(async () => assert.notEqual(await ink(), light));
    await hands.button("Light or dark").click();
    await eventually(async () => assert.equal(await ink(), light));
}, openPage("#gate.guard"));

inEditor("search lists every hit, and lands on its line", files, async ({ page, hands }) => {
    await hands.card("gate").waitFor();
    await hands.press("/");
    await page.keyboard.type("OIL: the keeper's last cafe");
    await hands.press("Enter");
    await hands.inSight(hands.row("Oil:"));

    await page.getByLabel("Search").fill("keeper’s");
    const results = page.getByRole("listbox", { name: "Results" }).getByRole("option");
    await results.filter({ hasText: "savings" }).click();
    await page.getByRole("complementary", { name: "Instances" }).getByText("The keeper's savings").waitFor();
    await eventually(async () => assert.equal(await results.count(), 2));
}, openPage("", "--level", "graphs"));

const scenes = Array.from({ length: 2000 }, (_, n) => `== n${n}\nLine ${n} here.\n* On\n    -> n${(n + 1) % 2000}\n* Off\n    -> n${(n * 37) % 2000}\n`);

inEditor("two thousand nodes open at a size that can be read", { "big.dlg": scenes.join("") }, async ({ page, hands }) => {
    await hands.inSight(hands.row("Line 0 here."));
    assert.ok((await hands.card("n0").boundingBox()).width >= 225);
    assert.ok((await page.locator(".frame").count()) < 100);
    await hands.press("0", "/");
    await page.keyboard.type("line 1993 here");
    await hands.press("Enter");
    await hands.inSight(hands.row("Line 1993 here."));
}, openPage());
