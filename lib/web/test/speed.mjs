// The editor's rows of the benchmark: node speed.mjs LARGE_GRAPH LONG_STORY. It prints milliseconds as JSON.
// tests/bench/editor_speed.py writes the two stories, and runs this.
import { Editor } from "./editor.mjs";
import { Hands } from "./hands.mjs";

const [largeGraph, longStory] = process.argv.slice(2);

/** From the start of plotc until the first cards are painted. The browser is running already. */
async function timeOpening(editor) {
    const page = await editor.open();
    await page.locator(".frame .row").first().waitFor();
    await page.goto("about:blank");
    await editor.stopServer();
    const began = performance.now();
    await editor.serve();
    await page.goto(editor.address);
    await page.waitForFunction(() => document.querySelector(".frame .row"));
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
    return performance.now() - began;
}

/** The time of each frame, while the pointer moves in every one. */
async function timeDrag(page, { x, y }) {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 10, y + 10);
    const frames = await page.evaluate(async (start) => {
        const times = [];
        for (let step = 0, last; step <= 120; step++) {
            const now = await new Promise(requestAnimationFrame);
            times.push(...(last ? [now - last] : []));
            last = now;
            window.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX: start.x + 10 + step * 2, clientY: start.y + 10 + step }));
        }
        return times;
    }, { x, y });
    await page.mouse.up();
    await page.getByRole("button", { name: "Undo: Move 1 node" }).click();
    await new Hands(page).settled();
    return frames;
}

/** From the key that deletes the only link to a node, until that node shows its warning. */
async function timeEdit(page, hands) {
    await hands.row("Go to lonely").focus();
    await page.evaluate(() => {
        window.timing = new Promise((resolve) => {
            const wait = ({ timeStamp }) => {
                const changes = new MutationObserver(() => {
                    if (document.querySelector('.frame[aria-label="lonely"] .problem-note')) {
                        changes.disconnect();
                        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
                    }
                });
                changes.observe(document.body, { childList: true, subtree: true });
            };
            window.addEventListener("keydown", wait, { once: true, capture: true });
        });
    });
    await hands.press("Delete");
    const taken = await page.evaluate(() => window.timing);
    await hands.press("Control+z");
    await hands.row("Go to lonely").waitFor();
    await hands.settled();
    return taken;
}

const large = new Editor(largeGraph);
const opening = await timeOpening(large);
const hands = new Hands(large.page);
const near = await timeDrag(large.page, await hands.middleOf(hands.card("s0").locator("h3")));
await hands.card("s0").locator("h3").click();
await hands.press("0");
await large.page.locator(".board-name").waitFor();
const far = await timeDrag(large.page, await hands.card("s0").evaluate((card) => {
    const { x, y, width, height } = card.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
}));
await large.close();

const long = new Editor(longStory);
await long.open("#part1.probe");
const edits = [];
while (edits.length < 40) edits.push(await timeEdit(long.page, new Hands(long.page)));
await long.close();
console.log(JSON.stringify({ opening, near, far, edits }));
