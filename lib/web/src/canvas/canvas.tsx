// The nodes of one file.
import { Network, Plus } from "lucide-react";
import { type KeyboardEvent, memo, useEffect, useMemo } from "react";

import { CardView } from "../card/card_view";
import { focusRow, startDraft, useDraft } from "../card/draft";
import { additions, showAsText } from "../card/row_actions";
import { CARD_WIDTH, estimateHeight } from "../card/size";
import { playFrom } from "../play/playing";
import type { Point } from "../protocol/operations";
import type { Card, CardKey, Problem, ScriptFile } from "../protocol/story";
import { accessTo, select, useAccess, useStore } from "../state/store";
import { Button } from "../ui/button";
import { nameOfKey } from "../ui/keys";
import { openMenu, openMenuBelow } from "../ui/menu";
import { Tooltip } from "../ui/tooltip";
import { Board } from "./board";
import { focusBox, snapped } from "./board_input";
import { useBoard } from "./board_state";
import { boardElement, bringIntoView, fit, inView, rectOnBoard, toBoard } from "./camera";
import { frameOf } from "./frame";
import { boundsOf, centreOf } from "./geometry";
import { layOut } from "./layout";
import { addNode, askLink } from "./linking";
import { deleteNodes, duplicateNodes, nodeMenu, place, renameNode, useDropped } from "./node_actions";
import { freePlace, type Placeable, placingOf } from "./placing";
import type { Arrow, Box } from "./plan";
import { portMenu } from "./port";

const CardContent = memo(function CardInFrame({ id }: { id: string }) {
    const card = useStore((state) => state.cards.get(id));
    return card && <CardView card={card} />;
});

export function toneOf(problems: readonly Problem[] | undefined): Box["tone"] {
    return problems?.length ? (problems.some(({ severity }) => severity === "error") ? "error" : "warning") : undefined;
}

function itemsOf(cards: readonly Card[], dropped: ReadonlyMap<CardKey, Point>): Placeable[] {
    const keys = new Set(cards.map(({ key }) => key));
    const { measures } = useBoard.getState();
    const folds = useStore.getState().opening.level !== "lines";
    return cards.map((card) => ({
        id: card.key,
        width: CARD_WIDTH,
        height: measures.get(card.key)?.height ?? estimateHeight(card, folds),
        isEntry: card.isEntry,
        written: dropped.get(card.key) ?? card.position,
        next: [...new Set(card.ways.flatMap(({ to = "" }) => (keys.has(to) ? to : [])))],
    }));
}

async function tidy({ path, cards }: ScriptFile): Promise<void> {
    const items = itemsOf(cards, new Map());
    const places = layOut(items);
    const bounds = boundsOf(items.map((item) => ({ ...item, x: 0, y: 0, ...places.get(item.id) })));
    if (cards.length <= 12) {
        fit(bounds);
    } else {
        bringIntoView({ ...bounds, ...places.get((cards.find((card) => card.isEntry) ?? cards[0])?.key ?? ""), width: CARD_WIDTH, height: 200 }, false);
    }
    await place(path, [...places].map(([card, at]) => ({ card, ...at })));
}

function addInView({ path }: ScriptFile): Promise<void> {
    const { x, y } = centreOf(inView());
    return addNode(path, freePlace(useBoard.getState().plan.grid, { x: x - CARD_WIDTH / 2, y: y - 80, width: CARD_WIDTH, height: 150 }));
}

function openCard(key: CardKey): void {
    const state = useStore.getState();
    const card = state.cards.get(key);
    const first = card?.rows.find((row) => !row.isArrow);
    focusBox(key);
    if (card !== undefined && first === undefined && accessTo(state, card.file) === "all") {
        startDraft(card, { spot: { end: key } });
    } else {
        focusRow(key, first?.line);
    }
}

function takeKey(event: KeyboardEvent, file: ScriptFile): boolean {
    const state = useStore.getState();
    const card = state.cards.get(state.selected[0] ?? "");
    const access = accessTo(state, file.path);
    const editable = access === "all" ? card : undefined;
    const below = (items: Parameters<typeof openMenuBelow>[1]) => openMenuBelow(frameOf(card?.key ?? "")?.querySelector(".card-header") ?? event.currentTarget, items);
    const actions: Record<string, false | undefined | (() => unknown)> = {
        n: access === "all" && (() => addInView(file)),
        m: card && (() => below(() => nodeMenu(card))),
        p: card && state.host !== "page" && (() => playFrom(card.key)),
        t: card && (() => showAsText(card, -1)),
        F2: card && access !== "none" && (() => renameNode(card)),
        a: editable && (() => below(additions(editable, { end: editable.key }))),
        l: editable && (() => askLink(editable, undefined)),
        "Mod+d": editable && (() => duplicateNodes(state.selected)),
        Delete: editable && (() => deleteNodes(state.selected)),
        Backspace: editable && (() => deleteNodes(state.selected)),
    };
    const action = actions[nameOfKey(event)];
    if (action) {
        action();
    }
    return Boolean(action);
}

/** Brings the line that is looked for into view. Its card must first be in the page, and unfolded. */
function Seeker() {
    const revealed = useStore((state) => state.revealed);
    const isSeen = useBoard((state) => state.sight !== undefined);
    useEffect(() => {
        const key = revealed?.card;
        if (revealed === undefined || key === undefined || !isSeen) {
            return undefined;
        }
        useBoard.setState({ sought: key });
        let frame = 0;
        const seek = (tries: number) => {
            const element = frameOf(key);
            const box = useBoard.getState().plan.boxes.get(key);
            if (tries > 0 && (tries > 8 || element === undefined)) {
                frame = requestAnimationFrame(() => seek(tries - 1));
                return;
            }
            const row = element?.querySelector<HTMLElement>(`.row[data-line="${revealed.line}"]`);
            const isSmall = box !== undefined && box.height < inView().height * 0.7;
            if (box !== undefined) {
                bringIntoView(row && !isSmall ? rectOnBoard(row) : box);
            }
            if (revealed.takesFocus) {
                (row ?? element ?? boardElement())?.focus({ preventScroll: true });
            }
        };
        seek(10);
        return () => cancelAnimationFrame(frame);
    }, [revealed, isSeen]);
    return null;
}

export function Canvas({ file }: { file: ScriptFile }) {
    const access = useAccess(file.path);
    const selected = useStore((state) => state.selected);
    const problems = useStore((state) => state.problemsByCard);
    const trail = useStore((state) => state.trail);
    const dropped = useDropped((state) => state.places);
    const typedIn = useDraft((state) => state.draft?.card);
    const { cards, path } = file;
    const boxes = useMemo(() => {
        const items = itemsOf(cards, dropped);
        const places = placingOf(path).place(items);
        return cards.map((card, index): Box => {
            const tone = toneOf(problems.get(card.key));
            return {
                id: card.key,
                label: card.name,
                ...(places.get(card.key) ?? { x: 0, y: 0 }),
                width: CARD_WIDTH,
                height: items[index]?.height ?? 0,
                tone: card.isUnreachable && tone !== "error" ? "unreachable" : tone,
                isEntry: card.isEntry,
                isOnTrail: trail?.lines.has(card.key),
                isCurrent: trail?.at?.card === card.key,
            };
        });
    }, [cards, path, dropped, problems, trail]);
    const arrows = useMemo(() => {
        const keys = new Set(cards.map(({ key }) => key));
        return cards.flatMap(({ key, ways }) =>
            ways.flatMap((way, index): Arrow | [] =>
                way.to !== undefined && keys.has(way.to) ? { id: `${index} ${key}`, from: key, to: way.to, way, isOnTrail: trail?.lines.get(key)?.has(way.line) } : [],
            ),
        );
    }, [cards, trail]);

    const onMove = (ids: readonly string[], by: Point) => {
        const moved = ids.flatMap((id) => useBoard.getState().plan.boxes.get(id) ?? []);
        const [{ x, y } = by] = moved;
        const to = snapped({ x: x + by.x, y: y + by.y });
        void place(path, moved.map((box) => ({ card: box.id, x: Math.round(box.x + to.x - x), y: Math.round(box.y + to.y - y) })));
    };
    const onMenu = (at: Point, key: string | undefined, arrowId: string | undefined) => {
        const arrow = arrows.find(({ id }) => id === arrowId);
        const card = useStore.getState().cards.get(key ?? arrow?.from ?? "");
        const spot = toBoard(at);
        if (card !== undefined) {
            openMenu(at, arrow && access === "all" ? portMenu(card, arrow.way?.port) : nodeMenu(card));
        } else if (access !== "none") {
            openMenu(at, [access === "all" && { label: "Add a node here", icon: Plus, run: () => addNode(path, spot) }, { label: "Tidy the layout", icon: Network, run: () => tidy(file) }]);
        }
    };
    return (
        <Board
            name={path}
            label={`The nodes of ${file.name}`}
            boxes={boxes}
            arrows={arrows}
            kept={typedIn}
            Content={CardContent}
            selected={selected}
            onSelect={select}
            onOpen={openCard}
            onMove={access === "none" ? undefined : onMove}
            onAdd={access === "all" ? (at) => void addNode(path, { x: at.x - CARD_WIDTH / 2, y: at.y - 19 }) : undefined}
            onMenu={onMenu}
            onKey={(event) => takeKey(event, file)}
        >
            <Seeker />
            {access !== "none" && (
                <div className="board-tools board-actions">
                    {access === "all" && (
                        <Tooltip text="Or double-click on empty space" keys="N">
                            <Button look="quiet" icon={Plus} onClick={() => void addInView(file)}>
                                Node
                            </Button>
                        </Tooltip>
                    )}
                    <Tooltip text="Lay the nodes out anew, from left to right">
                        <Button look="quiet" icon={Network} disabled={cards.length === 0} onClick={() => void tidy(file)}>
                            Tidy
                        </Button>
                    </Tooltip>
                </div>
            )}
            {cards.length === 0 && <p className="board-remark">This file has no nodes{file.head === "" ? "." : ", only names that the story shares."}</p>}
            {file.kind === "asset" && <p className="board-remark is-aside">This is a Unity asset, which plotc only reads.</p>}
        </Board>
    );
}
