import type { EditorView } from "@codemirror/view";
import { Braces, ChevronDown } from "lucide-react";
import { type FocusEvent, useEffect, useRef, useState } from "react";

import { keepInView, rectOnBoard } from "../canvas/camera";
import type { Card } from "../protocol/story";
import { variablesIn } from "../state/naming";
import { Button } from "../ui/button";
import { openMenuBelow } from "../ui/menu";
import { cancelDraft, commitDraft, type Draft, updateDraft, useDraft } from "./draft";
import { MemberMark, rowStyle } from "./row_view";
import { SpeakerPicker } from "./speaker_picker";
import { useSpeakerColour } from "./speakers";
import { insertCode, WordsEditor } from "./words_editor";

export function DraftView({ card, draft, depth }: { card: Card; draft: Draft; depth: number }) {
    const view = useRef<EditorView>(null);
    const element = useRef<HTMLDivElement>(null);
    const [isPicking, setPicking] = useState(false);
    const colour = useSpeakerColour(draft.speaker);
    const isNew = !("retypes" in draft.purpose);
    const variables = variablesIn(card.file, card);
    useEffect(() => {
        if (element.current?.closest(".frame")) {
            keepInView(rectOnBoard(element.current), 56);
        }
    }, []);

    // The focus has left for good unless it went to a menu or a dialog of the draft's own, or the window lost it.
    const onBlur = ({ currentTarget }: FocusEvent) => {
        setTimeout(() => {
            const now = useDraft.getState().draft;
            const isElsewhere = !currentTarget.contains(document.activeElement) && document.querySelector(".ui-menu, .ui-popover, .ui-dialog") === null;
            if (isElsewhere && currentTarget.isConnected && now?.id === draft.id && !now.isUnsaved) {
                void commitDraft();
            }
        });
    };
    const voice = (
        <div className="row-voice">
            {isNew ? (
                <button type="button" className="row-speaker" aria-label="Who speaks" onClick={() => setPicking(true)}>
                    {draft.speaker ?? "Narration"} <ChevronDown size={11} aria-hidden />
                </button>
            ) : (
                <span className="row-speaker">{draft.speaker}</span>
            )}
        </div>
    );
    const closePicker = () => {
        setPicking(false);
        view.current?.focus();
    };
    const fillIn = () => [{ heading: "Show the value of" }, ...variables.map(({ name }) => ({ label: name, run: () => view.current && insertCode(view.current, name) }))];
    return (
        <div ref={element} className="row is-draft nodrag nokey" data-is="line" data-member={draft.member} style={rowStyle(depth, colour)} onBlur={onBlur} onKeyDown={(event) => event.ctrlKey || event.metaKey || event.stopPropagation()}>
            <div className="row-main">
                <MemberMark member={draft.member} />
                <div className="row-parts">
                    <div className="row-body bubble" data-side={draft.side}>
                        {isPicking ? (
                            <SpeakerPicker file={card.file} onPick={({ speaker, side }) => updateDraft({ speaker, side })} onClose={closePicker}>
                                {voice}
                            </SpeakerPicker>
                        ) : (
                            (isNew || draft.speaker !== undefined) && voice
                        )}
                        <WordsEditor
                            label="Words"
                            hint={draft.member === "option" ? "What the player can choose" : "What is said"}
                            words={draft.words}
                            caret={draft.caret ?? "end"}
                            viewRef={view}
                            onChange={(words) => updateDraft({ words })}
                            onEnter={() => void commitDraft({ goesOn: true, takesFocus: true })}
                            onEscape={cancelDraft}
                        />
                    </div>
                </div>
            </div>
            {draft.isUnsaved && (
                <div className="draft-unsaved" role="alert">
                    Not saved yet.
                    <Button isSmall onClick={() => void commitDraft({ takesFocus: true })}>
                        Try again
                    </Button>
                </div>
            )}
            {variables.length > 0 && (
                <div className="row-tools">
                    <button type="button" onClick={({ currentTarget }) => openMenuBelow(currentTarget, fillIn)}>
                        <Braces size={13} aria-hidden /> Variable
                    </button>
                </div>
            )}
        </div>
    );
}
