// The text of the selected node, or what stands above a file's nodes.
import "./panels.css";

import { acceptCompletion, autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useRef, useState } from "react";

import { Segments } from "../forms/form_dialog";
import type { Tokens } from "../protocol/story";
import { ask } from "../state/connection";
import { accessTo, lineInFile, useStore } from "../state/store";
import { Button } from "../ui/button";
import { TextSession } from "./text_session";

const fromElsewhere = Annotation.define<boolean>();
const recolour = StateEffect.define<DecorationSet>();
const colours = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, change) => change.effects.find((effect) => effect.is(recolour))?.value ?? marks.map(change.changes),
    provide: (field) => EditorView.decorations.from(field),
});

function marksOf(tokens: Tokens, length: number): DecorationSet {
    const kinds = useStore.getState().story?.colours ?? [];
    const marks = [];
    for (let index = 0, from = 0; index < tokens.length; index += 3) {
        const [step = 0, size = 0, kind = 0] = tokens.slice(index, index + 3);
        from += step;
        if (size > 0 && from + size <= length) {
            marks.push(Decoration.mark({ class: `token-${kinds[kind] ?? ""}` }).range(from, from + size));
        }
    }
    return Decoration.set(marks);
}

async function complete(session: TextSession, { state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    const question = { region: session.saved, before: state.sliceDoc(0, pos), after: state.sliceDoc(pos), isExplicit: explicit };
    const found = await ask("plotc/complete", question).catch(() => undefined);
    return found?.items.length ? { from: pos - found.replaced.length, filter: false, options: found.items.map(({ label, text, detail }) => ({ label, detail, apply: text })) } : null;
}

async function annotate(view: EditorView, session: TextSession): Promise<void> {
    const { cards, story, host } = useStore.getState();
    const { saved } = session;
    const tokens = host === "page" ? cards.get(session.card ?? "")?.tokens : await ask("plotc/colours", { region: saved }).catch(() => undefined);
    const { doc } = view.state;
    if (doc.toString() !== saved.text) {
        return;
    }
    const diagnostics = (story?.problems ?? []).flatMap((problem) => {
        const number = problem.file === saved.file ? lineInFile(problem) - saved.line + 1 : 0;
        const line = number >= 1 && number <= doc.lines ? doc.line(number) : undefined;
        const [from = 0, to = 0] = problem.columns.map((column) => Math.min((line?.from ?? 0) + column, line?.to ?? 0));
        return line ? { from, to, severity: problem.severity, message: `${problem.message}\n${problem.help}`.trim() } : [];
    });
    view.dispatch(setDiagnostics(view.state, diagnostics), { effects: recolour.of(marksOf(tokens ?? [], doc.length)) });
}

function createView(session: TextSession, parent: HTMLElement): EditorView {
    return new EditorView({
        parent,
        doc: session.text,
        extensions: [
            colours,
            history(),
            lineNumbers({ formatNumber: (number) => String(number + session.saved.line) }),
            autocompletion({ override: [(context) => complete(session, context)], icons: false }),
            keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
            EditorState.readOnly.of(accessTo(useStore.getState(), session.file) === "none"),
            EditorView.lineWrapping,
            EditorView.contentAttributes.of({ "aria-label": "Script" }),
            EditorView.updateListener.of(({ docChanged, state, transactions }) => docChanged && !transactions.some((one) => one.annotation(fromElsewhere)) && session.type(state.doc.toString())),
            EditorView.domEventHandlers({ blur: () => void session.save() }),
        ],
    });
}

function Editor({ session }: { session: TextSession }) {
    const holder = useRef<HTMLDivElement>(null);
    const editor = useRef<EditorView>(undefined);
    const story = useStore((state) => state.story);
    const revealed = useStore((state) => state.revealed);
    const [hasFailed, setFailed] = useState(session.hasFailed);
    useEffect(() => {
        const view = holder.current && createView(session, holder.current);
        if (view === null) {
            return undefined;
        }
        editor.current = view;
        session.listener = () => {
            if (view.state.doc.toString() !== session.text) {
                const anchor = Math.min(view.state.selection.main.head, session.text.length);
                view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: session.text }, selection: { anchor }, annotations: [fromElsewhere.of(true), Transaction.addToHistory.of(false)] });
            }
            setFailed(session.hasFailed);
            void annotate(view, session);
        };
        return () => {
            session.listener = undefined;
            void session.save();
            view.destroy();
        };
    }, [session]);
    useEffect(() => session.follow(), [session, story]);
    useEffect(() => {
        const view = editor.current;
        if (view && revealed?.file === session.file && revealed.card === session.card && revealed.line >= 0 && revealed.line < view.state.doc.lines && !view.hasFocus) {
            view.dispatch({ selection: { anchor: view.state.doc.line(revealed.line + 1).to }, scrollIntoView: true });
        }
    }, [session, revealed]);
    return (
        <>
            {hasFailed && (
                <div className="draft-unsaved" role="alert">
                    Not saved yet.
                    <Button isSmall onClick={() => void session.save()}>
                        Try again
                    </Button>
                </div>
            )}
            <div ref={holder} className="text-editor nokey" />
        </>
    );
}

export function TextPanel() {
    const file = useStore((state) => state.files.get(state.openFile ?? ""));
    const selected = useStore((state) => state.selected[0]);
    const [headFor, setHeadFor] = useState<string>();
    const [session, setSession] = useState<TextSession>();
    const card = file?.kind === "cutscene" ? file.cards[0]?.key : selected;
    const wanted = headFor === card ? undefined : card;
    const path = file?.path;
    // The selection is empty for a moment while a node is being renamed in its text.
    useEffect(() => {
        const isTyping = document.activeElement?.closest(".text-editor") instanceof Element;
        setSession((old) => (path === undefined ? undefined : old?.file === path && (old.card === wanted || isTyping) ? old : TextSession.of(path, wanted)));
    }, [path, wanted]);
    if (file === undefined || session === undefined) {
        return <p className="ui-empty">Open a file, and select a node to see its text.</p>;
    }
    const name = file.cards.find(({ key }) => key === card)?.name;
    return (
        <>
            <div className="text-tabs">
                {name === undefined || file.kind === "cutscene" ? (
                    <span className="ui-hint">{name === undefined && file.cards.length > 0 ? "Above the first node. Select a node to see its own text." : ""}</span>
                ) : (
                    <Segments label="Part" value={wanted === undefined ? "head" : "card"} onChange={(part) => setHeadFor(part === "head" ? card : undefined)} choices={[["card", name], ["head", "Top of the file"]]} />
                )}
                <span className="ui-hint">{file.path}</span>
            </div>
            <Editor session={session} />
        </>
    );
}
