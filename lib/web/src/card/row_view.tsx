import { ArrowRight, Clapperboard, Code, Diamond, Dices, GitBranch, GripVertical, type LucideIcon, Reply, Shuffle, Variable, Zap } from "lucide-react";
import { type CSSProperties, type KeyboardEvent, memo, type MouseEvent, useState } from "react";

import { askLink } from "../canvas/linking";
import { Port } from "../canvas/port";
import { askGuard } from "../forms/guard_dialog";
import type { Card, Content, Problem, Row } from "../protocol/story";
import { edit, refTo } from "../state/editing";
import { contentLabel, guardLabel } from "../state/naming";
import type { Access } from "../state/store";
import { nameOfKey } from "../ui/keys";
import { openMenu, openMenuBelow } from "../ui/menu";
import { focusRow, startDraft, startReply, startRetyping } from "./draft";
import { depthOf } from "./items";
import { ProblemNote } from "./problem_note";
import { deleteRow, focusResult, holdsRows, isCutscene, moveRow, openRow, rowMenu, showAsText, takesReply } from "./row_actions";
import { beginRowDrag } from "./row_drag";
import { SpeakerPicker } from "./speaker_picker";
import { useSpeakerColour } from "./speakers";
import { caretAt, Words } from "./words";

export function rowStyle(depth: number, colour: string | undefined): CSSProperties {
    return { "--depth": Math.min(depth, 6), "--voice": colour } as CSSProperties;
}

export function MemberMark({ member }: Pick<Row, "member">) {
    const Icon = member === "option" ? Diamond : Dices;
    return member && <Icon className="row-mark" size={member === "option" ? 11 : 14} role="img" aria-label={member === "option" ? "Option" : "At random"} />;
}

function StepChip({ card, content }: { card: Card; content: Content }) {
    const icons: Partial<Record<Content["is"], LucideIcon>> = { command: Zap, assignment: Variable, order: Shuffle, other: Code, link: content.is === "link" && content.plays ? Clapperboard : ArrowRight };
    const Icon = icons[content.is];
    const [name, rest] = contentLabel(content, card.file);
    return (
        <div className="chip" data-is={content.is}>
            {Icon && <Icon size={12} aria-hidden />}
            <span dir="auto">
                {name && <b>{name}</b>} {rest}
            </span>
        </div>
    );
}

interface Props {
    card: Card;
    row: Row;
    access: Access;
    hasPort: boolean;
    problems?: readonly Problem[];
    mark?: "found" | "passed" | "current";
}

export const RowView = memo(function RowOfCard({ card, row, access, hasPort, problems, mark }: Props) {
    const { content, guard, member } = row;
    const speaker = content.is === "line" ? content.speaker : undefined;
    const colour = useSpeakerColour(speaker);
    const [isPicking, setPicking] = useState(false);
    const canEdit = access === "all";
    const menu = () => rowMenu(card, row, () => setPicking(true));
    const changeGuard = () => void askGuard(card, row).then(focusResult);

    const onClick = (event: MouseEvent) => {
        const part = (event.target as Element).closest(".row-speaker, .row-guard, .row-body");
        if (!canEdit || part === null || event.shiftKey || event.ctrlKey || event.metaKey) {
            return;
        }
        if (part.matches(".row-speaker")) {
            setPicking(true);
        } else if (part.matches(".row-guard")) {
            changeGuard();
        } else if (content.is === "line") {
            startRetyping(card, row, caretAt(event.clientX, event.clientY));
        } else {
            openRow(card, row);
        }
    };
    const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
        const name = `${event.shiftKey ? "Shift+" : ""}${nameOfKey(event)}`;
        const isDialogue = !isCutscene(card);
        const editing: Record<string, false | (() => unknown)> = {
            Enter: () => openRow(card, row),
            "Shift+Enter": isDialogue && (() => startDraft(card, { spot: { after: refTo(card, row.line) } }, { member })),
            r: takesReply(row) && (() => startReply(card, row)),
            "Shift+r": takesReply(row) && (() => startReply(card, row, true)),
            s: content.is === "line" && (() => setPicking(true)),
            c: isDialogue && changeGuard,
            l: (holdsRows(row) || content.is === "link") && (() => askLink(card, row.line)),
            m: () => openMenuBelow(event.currentTarget, menu),
            Delete: () => deleteRow(card, row),
            Backspace: () => deleteRow(card, row),
            "Alt+ArrowUp": () => moveRow(card, row, -1),
            "Alt+ArrowDown": () => moveRow(card, row, 1),
        };
        const action = event.target !== event.currentTarget ? undefined : canEdit ? editing[name] : name === "Enter" && (() => showAsText(card, row.line));
        if (action) {
            event.preventDefault();
            event.stopPropagation();
            action();
        }
    };
    const onContextMenu = (event: MouseEvent) => {
        event.preventDefault();
        event.stopPropagation();
        openMenu({ x: event.clientX, y: event.clientY }, menu);
    };

    const isSpoken = content.is === "line" || row.borrowed !== undefined;
    const body = (
        <div className={`row-body ${isSpoken ? "bubble" : ""}`} data-side={row.side}>
            {speaker !== undefined && content.is === "line" && (
                <div className="row-voice">
                    <span className="row-speaker">{speaker}</span>
                    {content.direction && (
                        <i>
                            <Words words={content.direction} />
                        </i>
                    )}
                </div>
            )}
            {content.is === "line" ? <Words words={content.words} /> : (row.borrowed ?? (content.is !== "block" && content.is !== "separator" && <StepChip card={card} content={content} />))}
            {row.tags && <span className="row-tags">{row.tags.map((tag) => `#${tag}`).join(" ")}</span>}
        </div>
    );
    return (
        <div
            className="row"
            role="listitem"
            tabIndex={-1}
            data-line={row.line}
            data-is={content.is}
            data-member={member}
            data-mark={mark}
            data-problem={problems && (problems.some(({ severity }) => severity === "error") ? "error" : "warning")}
            style={rowStyle(depthOf(row), colour)}
            onClick={onClick}
            onDoubleClick={() => access === "text" && showAsText(card, row.line)}
            onKeyDown={onKeyDown}
            onContextMenu={canEdit ? onContextMenu : undefined}
        >
            <div className="row-main">
                <MemberMark member={member} />
                <div className="row-parts">
                    {guard && (
                        <div className="chip row-guard">
                            <GitBranch size={12} aria-hidden />
                            <span>{guardLabel(guard)}</span>
                        </div>
                    )}
                    {isPicking ? (
                        <SpeakerPicker
                            file={card.file}
                            onPick={(voice) => void edit({ do: "setSpeaker", row: refTo(card, row.line), speaker: voice.speaker }).then(focusResult)}
                            onClose={() => {
                                setPicking(false);
                                focusRow(card.key, row.line);
                            }}
                        >
                            {body}
                        </SpeakerPicker>
                    ) : (
                        body
                    )}
                </div>
                {hasPort && <Port card={card} line={row.line} />}
            </div>
            {problems?.map((problem) => <ProblemNote key={problem.id} problem={problem} />)}
            {canEdit && (
                <div className="row-tools nodrag">
                    {takesReply(row) && (
                        <button type="button" tabIndex={-1} title="Add a reply (R)" onClick={() => startReply(card, row)}>
                            <Reply size={13} aria-hidden /> Reply
                        </button>
                    )}
                    <button
                        type="button"
                        tabIndex={-1}
                        className="row-grip"
                        aria-label="More for this row"
                        title="Drag to move, or click for more (M)"
                        onPointerDown={(event) => {
                            const { currentTarget } = event;
                            beginRowDrag(event, card, row, () => openMenuBelow(currentTarget, menu));
                        }}
                    >
                        <GripVertical size={14} aria-hidden />
                    </button>
                </div>
            )}
        </div>
    );
});
