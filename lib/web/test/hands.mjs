// What a writer does with the mouse and the keyboard.
import { test } from "node:test";

import { Editor, eventually } from "./editor.mjs";

export class Hands {
    constructor(page) {
        this.page = page;
    }

    card(name) {
        return this.page.locator(`.frame[aria-label="${name}"]`);
    }

    row(words) {
        return this.page.locator(".row[data-line]").filter({ has: this.page.locator(".row-parts", { hasText: words }) }).first();
    }

    button(name, within = this.page) {
        return within.getByRole("button", { name, exact: true });
    }

    field(name) {
        return this.page.getByRole("dialog").last().getByLabel(name, { exact: true });
    }

    /** Waits until no change is on its way to plotc. */
    async settled() {
        await this.page.getByText("Saving…").waitFor({ state: "hidden" });
    }

    /** Waits until the caret is in a line that has these words so far. */
    async typing(words = "") {
        const hasCaret = (wanted) => {
            const editor = document.activeElement;
            return editor.matches(".is-draft .cm-content") && (editor.querySelector(".cm-placeholder") ? "" : editor.textContent) === wanted;
        };
        await this.page.waitForFunction(hasCaret, words);
    }

    /** Types into the new line that has the caret, and then presses `keys`. */
    async write(words, ...keys) {
        await this.typing();
        await this.page.keyboard.type(words);
        await this.press(...keys);
    }

    async press(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** Writes one line, and closes the one that opens after it. */
    async writeLast(words) {
        await this.write(words, "Enter");
        await this.write("", "Escape");
    }

    async choose(...path) {
        for (const name of path) await this.page.locator("[role^=menuitem]").filter({ has: this.page.getByText(name, { exact: true }) }).click();
    }

    async rowMenu(words, ...path) {
        await this.row(words).click({ button: "right" });
        await this.choose(...path);
    }

    async nodeMenu(name, ...path) {
        await this.card(name).locator(".card-header").click({ button: "right" });
        await this.choose(...path);
    }

    /** Presses a button of the uppermost dialog, and waits for that to close. */
    async agree(name) {
        const dialog = await this.page.getByRole("dialog").last().elementHandle();
        await this.button(name, this.page.getByRole("dialog").last()).click();
        await dialog.waitForElementState("hidden");
    }

    async middleOf(locator) {
        await locator.hover();
        const { x, y, width, height } = await locator.boundingBox();
        return { x: x + width / 2, y: y + height / 2 };
    }

    /** `to` is an element, or how far to go. */
    async drag(from, to) {
        const target = "boundingBox" in to ? await this.middleOf(to) : undefined;
        const start = await this.middleOf(from);
        const end = target ?? { x: start.x + to.x, y: start.y + to.y };
        await this.page.mouse.move(start.x, start.y);
        await this.page.mouse.down();
        await this.page.mouse.move(end.x, end.y, { steps: 4 });
        await this.page.mouse.up();
    }

    async openFile(name) {
        await this.page.getByRole("listbox", { name: "Files" }).getByText(name, { exact: true }).click();
    }

    /** Waits until it lies in the window, and nothing covers it. */
    inSight(locator) {
        return eventually(() =>
            locator.evaluate((element) => {
                const { x, y, width, height } = element.getBoundingClientRect();
                if (!element.contains(document.elementFromPoint(x + width / 2, y + height / 2))) throw new Error("it is not in sight");
            }),
        );
    }
}

/** One test, with an editor of its own on these files. */
export function inEditor(name, files, body, open = (editor) => editor.open()) {
    test(name, async () => {
        const editor = new Editor(files);
        try {
            const page = await open(editor);
            await body({ editor, page, hands: new Hands(page) });
        } finally {
            if (process.env.PLOTC_SCREENSHOTS) await editor.page?.screenshot({ path: `${process.env.PLOTC_SCREENSHOTS}/${name.replace(/\W+/g, "-")}.png` });
            await editor.close();
        }
    });
}
