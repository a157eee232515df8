import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { type RefObject, useLayoutEffect, useRef } from "react";

import type { Piece } from "../protocol/story";
import { askText } from "../ui/dialog";
import type { Caret } from "./words";
import { chipsIn, fromDocument, positionOf, toDocument, wordsAsDocument } from "./words_state";

interface Props {
    /** It is read once. From then on the editor has the words, and tells of each change. */
    words: readonly Piece[];
    onChange: (words: Piece[]) => void;
    label: string;
    hint?: string;
    /** Where to put the caret as it takes the focus. Without this, it does not take it. */
    caret?: Caret | "end";
    onEnter?: () => void;
    onEscape?: () => void;
    viewRef?: RefObject<EditorView | null>;
}

export function insertCode(view: EditorView, code: string): void {
    view.dispatch(view.state.replaceSelection(toDocument([{ code }])));
    view.focus();
}

async function changeChip(view: EditorView, position: number): Promise<void> {
    const chip = chipsIn(view.state).find(({ from, to }) => from <= position && position < to);
    const code = chip && (await askText({ title: "Change what is filled in", label: "As a script writes it", value: chip.code, action: "Save" }));
    if (chip && code) {
        view.dispatch({ changes: { from: chip.from, to: chip.to, insert: toDocument([{ code }]) } });
    }
    view.focus();
}

export function WordsEditor(props: Props) {
    const holder = useRef<HTMLDivElement>(null);
    const latest = useRef(props);
    latest.current = props;
    useLayoutEffect(() => {
        const { words, label, hint = "", caret, viewRef } = latest.current;
        const call = (name: "onEnter" | "onEscape") => () => {
            latest.current[name]?.();
            return name === "onEnter" || latest.current[name] !== undefined;
        };
        const doc = toDocument(words);
        const view = new EditorView({
            parent: holder.current ?? undefined,
            doc,
            selection: { anchor: caret === undefined || caret === "end" ? doc.length : positionOf(words, caret) },
            extensions: [
                wordsAsDocument,
                history(),
                placeholder(hint),
                keymap.of([
                    { key: "Enter", run: call("onEnter"), shift: (editor) => (editor.dispatch(editor.state.replaceSelection("\n")), true) },
                    { key: "Escape", run: call("onEscape") },
                    ...standardKeymap,
                    ...historyKeymap,
                ]),
                EditorView.lineWrapping,
                EditorView.contentAttributes.of({ "aria-label": label, spellcheck: "true", dir: "auto" }),
                EditorView.updateListener.of(({ docChanged, state }) => docChanged && latest.current.onChange(fromDocument(state.doc.toString()))),
                EditorView.domEventHandlers({
                    dblclick: ({ target }, editor) => void (target instanceof HTMLElement && target.matches(".words-chip") && changeChip(editor, editor.posAtDOM(target))),
                }),
            ],
        });
        if (viewRef) {
            viewRef.current = view;
        }
        if (caret !== undefined) {
            view.focus();
        }
        return () => view.destroy();
    }, []);
    return <div ref={holder} className="words-editor" />;
}
