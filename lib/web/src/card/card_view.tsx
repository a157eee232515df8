// The inside of a node: its name, its rows and its foot.
import "./card.css";

import { ChevronsDownUp, ChevronsUpDown, Ellipsis, Flag, Play, Plus } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";

import { addTo } from "../canvas/geometry";
import { nodeMenu, renameNode } from "../canvas/node_actions";
import { Port } from "../canvas/port";
import { playFrom } from "../play/playing";
import type { Card, Problem, Row } from "../protocol/story";
import { countOf, typeLabel } from "../state/naming";
import { useAccess, useStore } from "../state/store";
import { openMenuBelow } from "../ui/menu";
import { anchorOf, type Draft, rowAt, startDraft, useDraft } from "./draft";
import { DraftView } from "./draft_view";
import { depthOf, foldedLines, lastOfBlock, portLines, siblingsOf } from "./items";
import { ProblemNote } from "./problem_note";
import { additions } from "./row_actions";
import { RowView } from "./row_view";

/** The row that a draft stands in for, or the line that it goes below. */
function placeOfDraft(card: Card, { purpose, member }: Draft): { replaces?: Row; below: number; depth: number } {
    const anchor = anchorOf(purpose);
    const row = anchor && rowAt(card, anchor);
    if (row === undefined || ("retypes" in purpose && row.content.is !== "line")) {
        return { below: Infinity, depth: 0 };
    }
    if ("retypes" in purpose) {
        return { replaces: row, below: row.line, depth: depthOf(row) };
    }
    if ("spot" in purpose ? "inside" in purpose.spot : row.member === "option") {
        return { below: row.line, depth: depthOf(row) + 1 };
    }
    const later = "repliesTo" in purpose && member === "option" ? siblingsOf(card, row).filter(({ line }) => line > row.line) : [];
    const stop = later.findIndex((other) => other.member !== "option");
    const last = (stop < 0 ? later.at(-1) : later[stop - 1]) ?? row;
    return { below: "spot" in purpose && "before" in purpose.spot ? row.line - 1 : lastOfBlock(card, last).line, depth: depthOf(row) };
}

/** Each problem goes to the row that shows its line. Those of the header have the line -1. */
function problemsByRow(card: Card, problems: readonly Problem[] = []): Map<number, Problem[]> {
    const groups = new Map<number, Problem[]>();
    for (const problem of problems) {
        const row = card.rows.find(({ line }) => line === problem.line);
        addTo(groups, row?.isArrow ? (card.ways.find(({ line }) => line === row.line)?.port ?? Infinity) : (row?.line ?? -1), problem);
    }
    return groups;
}

function Header({ card }: { card: Card }) {
    const access = useAccess(card.file);
    const isLive = useStore((state) => state.host !== "page");
    return (
        <div className="card-header" onDoubleClick={access === "none" ? undefined : () => void renameNode(card)}>
            {card.isEntry && <Flag className="card-entry" size={13} role="img" aria-label="The story can start here" />}
            <h3 dir="auto" title={card.name}>
                {card.name}
            </h3>
            {card.isUnreachable && <span className="card-remark">unreachable</span>}
            {isLive && (
                <button type="button" className="card-button nodrag" tabIndex={-1} aria-label="Play from here" title="Play from here (P)" onClick={() => playFrom(card.key)}>
                    <Play size={13} aria-hidden />
                </button>
            )}
            <button type="button" className="card-button nodrag" tabIndex={-1} aria-label="More for this node" title="More (M)" onClick={({ currentTarget }) => openMenuBelow(currentTarget, () => nodeMenu(card))}>
                <Ellipsis size={15} aria-hidden />
            </button>
        </div>
    );
}

function Foot({ card }: { card: Card }) {
    const canEdit = useAccess(card.file) === "all";
    const isLinked = card.ways.some((way) => way.port === undefined);
    const spot = { end: card.key };
    const button = (label: string, run: (element: Element) => void, name = `Add ${label.toLowerCase()}`) => (
        <button type="button" tabIndex={-1} aria-label={name} onClick={({ currentTarget }) => run(currentTarget)}>
            <Plus size={12} aria-hidden />
            {label}
        </button>
    );
    return (
        <div className="card-foot">
            {canEdit && (
                <div className="card-adders nodrag">
                    {button("Line", () => startDraft(card, { spot }))}
                    {button("Option", () => startDraft(card, { spot }, { member: "option" }))}
                    {button("More", (element) => openMenuBelow(element, additions(card, spot)))}
                </div>
            )}
            <span className="card-then">{isLinked ? "then" : card.reachesFoot && "ends"}</span>
            {(isLinked || (canEdit && card.reachesFoot)) && <Port card={card} />}
        </div>
    );
}

function stepThroughRows(event: KeyboardEvent<HTMLElement>): void {
    const rows = [...event.currentTarget.querySelectorAll<HTMLElement>(".row[data-line], .card-fold")];
    const index = rows.indexOf(event.target as HTMLElement);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (index >= 0 && step !== undefined && !event.altKey) {
        event.preventDefault();
        event.stopPropagation();
        rows[index + step]?.focus({ preventScroll: event.currentTarget.closest(".frame") !== null });
    }
}

/** A bare one is only its rows, all of them, for a list beside a cutscene. */
export function CardView({ card, isBare = false }: { card: Card; isBare?: boolean }) {
    const element = useRef<HTMLDivElement>(null);
    const access = useAccess(card.file);
    const problems = useStore((state) => state.problemsByCard.get(card.key));
    const revealed = useStore((state) => (state.revealed?.card === card.key ? state.revealed : undefined));
    const passed = useStore((state) => state.trail?.lines.get(card.key));
    const current = useStore((state) => (state.trail?.at?.card === card.key ? state.trail.at.line : undefined));
    const draft = useDraft((state) => (state.draft?.card === card.key ? state.draft : undefined));
    const focus = useDraft((state) => (state.focus?.card === card.key ? state.focus : undefined));
    const [isUnfolded, setUnfolded] = useState(isBare || useStore.getState().opening.level === "lines");
    const foldable = useMemo(() => foldedLines(card), [card]);
    const ports = useMemo(() => portLines(card), [card]);
    const notes = useMemo(() => problemsByRow(card, problems), [card, problems]);

    // What is looked for or typed must be seen, and must not fold away again under the writer's hands.
    const isNeeded = draft !== undefined || focus !== undefined || foldable.has(revealed?.line ?? -1) || foldable.has(current ?? -1);
    useEffect(() => {
        if (isNeeded) {
            setUnfolded(true);
        }
    }, [isNeeded, revealed]);
    useEffect(() => {
        if (focus !== undefined) {
            useDraft.setState({ focus: undefined });
            const row = element.current?.querySelector<HTMLElement>(`.row[data-line="${focus.line ?? -1}"]`);
            (row ?? element.current?.closest<HTMLElement>("[tabindex]"))?.focus({ preventScroll: !isBare });
        }
    }, [focus, isBare]);

    const isOpen = isUnfolded || draft !== undefined || focus !== undefined;
    const isHidden = (line: number) => !isOpen && foldable.has(line) && !notes.has(line) && line !== revealed?.line && line !== current;
    const place = draft && placeOfDraft(card, draft);
    const items: ReactNode[] = [];
    let pending = draft && place && <DraftView key={`draft ${draft.id}`} card={card} draft={draft} depth={place.depth} />;
    const hidden = card.rows.filter((row) => isHidden(row.line)).length;
    let isAfterGap = false;
    for (const row of card.rows) {
        isAfterGap ||= isHidden(row.line);
        if (place && pending && (row.line > place.below || row === place.replaces)) {
            items.push(pending);
            pending = undefined;
        }
        if (!row.isArrow && !isHidden(row.line) && row !== place?.replaces) {
            // Without a mark between them, a guard would seem to hold the options that are shown below it.
            if (isAfterGap) {
                items.push(<div key={`gap ${row.line}`} className="card-gap" aria-hidden />);
                isAfterGap = false;
            }
            const mark = row.line === current ? "current" : row.line === revealed?.line ? "found" : passed?.has(row.line) ? "passed" : undefined;
            items.push(<RowView key={row.line} card={card} row={row} access={access} hasPort={!isBare && ports.has(row.line)} problems={notes.get(row.line)} mark={mark} />);
        }
    }
    const notesAt = (line: number) => notes.get(line)?.map((problem) => <ProblemNote key={problem.id} problem={problem} />);
    return (
        <div ref={element} className="card" data-access={access} onKeyDown={stepThroughRows}>
            {!isBare && <Header card={card} />}
            {card.parameters && <div className="card-parameters">Takes {card.parameters.map(({ name, type }) => `${name} (${typeLabel(type).toLowerCase()})`).join(", ")}</div>}
            <div className="card-rows" role="list">
                {notesAt(-1)}
                {[...items, pending]}
                {card.rows.length === 0 && !draft && access === "all" && !isBare && (
                    <button type="button" className="card-empty nodrag" tabIndex={-1} onClick={() => startDraft(card, { spot: { end: card.key } })}>
                        Write the first line…
                    </button>
                )}
                {notesAt(Infinity)}
                {hidden > 0 && (
                    <button type="button" className="card-fold nodrag" tabIndex={-1} onClick={() => setUnfolded(true)}>
                        <ChevronsUpDown size={12} aria-hidden /> {countOf(hidden, "row")} folded away
                        {[...ports].some(isHidden) && <Port card={card} hiddenLines={new Set([...ports].filter(isHidden))} />}
                    </button>
                )}
                {isOpen && !isBare && foldable.size > 0 && (
                    <button type="button" className="card-fold nodrag" tabIndex={-1} onClick={() => setUnfolded(false)}>
                        <ChevronsDownUp size={12} aria-hidden /> Fold
                    </button>
                )}
            </div>
            {!isBare && <Foot card={card} />}
        </div>
    );
}
