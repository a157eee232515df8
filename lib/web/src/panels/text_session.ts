// Keeps the text of one card, or of a file's head, in step with the file while the writer types in it.
import { askWhichToKeep } from "../forms/clash_dialog";
import type { Region } from "../protocol/operations";
import type { CardKey, FilePath } from "../protocol/story";
import { type Done, edit } from "../state/editing";
import { lineInFile, placeAt, select, useStore } from "../state/store";

const pauseBeforeSaving = 400;
/** Those with text that is not saved. One is taken up again when the writer comes back to its card. */
const unsaved = new Set<TextSession>();

export function hasUnsavedText(): boolean {
    return unsaved.size > 0;
}

export class TextSession {
    /** What the writer has. */
    text: string;
    /** What the file has there. Blank lines or a new header may have made it more than the card's own text. */
    saved: Region;
    /** Is told when any of this changes other than by typing. */
    listener?: () => void;
    hasFailed = false;
    private seen: string | undefined;
    private timer?: number;
    private isSaving = false;
    private joinsLast = false;

    private constructor(
        readonly file: FilePath,
        public card: CardKey | undefined,
    ) {
        this.saved = this.inStore() ?? { file, line: 0, text: "" };
        this.seen = this.text = this.saved.text;
    }

    static of(file: FilePath, card: CardKey | undefined): TextSession {
        return [...unsaved].find((session) => session.file === file && session.card === card) ?? new TextSession(file, card);
    }

    type(text: string): void {
        this.text = text;
        unsaved.add(this);
        window.clearTimeout(this.timer);
        this.timer = window.setTimeout(() => void this.save(), pauseBeforeSaving);
    }

    /** Takes in a change from elsewhere, unless the writer has one of their own. */
    follow(): void {
        const now = this.inStore();
        if (!unsaved.has(this) && now !== undefined) {
            const isChanged = now.text !== this.seen;
            this.saved = isChanged ? now : { ...this.saved, line: now.line };
            this.joinsLast &&= !isChanged;
            this.seen = now.text;
            this.text = this.saved.text;
            this.listener?.();
        }
    }

    async save(): Promise<void> {
        window.clearTimeout(this.timer);
        if (this.isSaving || !unsaved.has(this)) {
            return;
        }
        this.isSaving = true;
        const done = await this.write(this.saved, this.text);
        this.isSaving = false;
        this.hasFailed = done === undefined;
        if (this.text === this.saved.text) {
            unsaved.delete(this);
        } else if (done !== undefined) {
            void this.save();
        }
        this.listener?.();
    }

    private inStore(): Region | undefined {
        const { files, cards } = useStore.getState();
        const { file, card } = this;
        const text = card === undefined ? files.get(file)?.head : cards.get(card)?.text;
        return text === undefined ? undefined : { file, line: lineInFile({ file, card, line: 0 }), text };
    }

    private async write(was: Region, text: string): Promise<Done | undefined> {
        const clash = { hasCome: false };
        const done = await edit({ do: "setText", was, text, joinsLast: this.joinsLast }, () => {
            clash.hasCome = true;
            return this.settleClash();
        });
        if (done === undefined || clash.hasCome) {
            return done;
        }
        this.saved = { file: this.file, line: done.line ?? was.line, text };
        this.joinsLast = true;
        // The writer may have changed the name in the node's first line.
        const renamed = this.card !== undefined && this.inStore() === undefined ? placeAt(this.file, this.saved.line + text.split("\n").length - 1).card : undefined;
        if (renamed !== undefined && this.listener !== undefined) {
            this.card = renamed;
            select([renamed]);
        }
        this.seen = this.inStore()?.text;
        return done;
    }

    private async settleClash(): Promise<Done | undefined> {
        const theirs = this.inStore();
        const kept = await askWhichToKeep(this.text, theirs?.text, theirs === undefined ? ["theirs"] : ["theirs", "mine", "both"]);
        this.joinsLast = false;
        if (theirs === undefined || kept === "theirs") {
            this.saved = theirs ?? this.saved;
            this.seen = this.text = this.saved.text;
            return { notes: [] };
        }
        this.text = kept === "both" ? `${theirs.text}\n\n${this.text}` : this.text;
        return this.write(theirs, this.text);
    }
}
