import { ArrowUpRight, Link, Plus, Unlink } from "lucide-react";
import type { PointerEvent } from "react";

import { CARD_WIDTH } from "../card/size";
import type { Card, Way } from "../protocol/story";
import { edit } from "../state/editing";
import { targetLabel } from "../state/naming";
import { revealCard, useAccess, useStore } from "../state/store";
import { type MenuItem, openMenuBelow } from "../ui/menu";
import { useBoard } from "./board_state";
import { rectOnBoard } from "./camera";
import { centreOf } from "./geometry";
import { beginGesture } from "./gesture";
import { addNode, addNodeBeside, askLink, linkTo, portOf } from "./linking";

export function portMenu(card: Card, line: number | undefined): MenuItem[] {
    const isLinked = card.ways.some((way) => way.port === line);
    return [
        { label: "Link to a new node", icon: Plus, run: () => addNodeBeside(card, line) },
        { label: "Link to…", icon: Link, keys: "L", run: () => askLink(card, line) },
        isLinked && { label: "Unlink", icon: Unlink, run: () => edit({ do: "unlink", port: portOf(card, line) }) },
    ];
}

function beginWire(press: PointerEvent<HTMLElement>, card: Card, line: number | undefined): void {
    const port = press.currentTarget;
    const start = centreOf(rectOnBoard(port));
    const boxAt = (point: typeof start) => useBoard.getState().plan.boxAt(point);
    beginGesture(press, {
        move: (end) => useBoard.setState({ wire: { start, end, target: boxAt(end)?.id } }),
        drop(end, _start, isOnBoard) {
            const target = boxAt(end);
            // A slip of the hand is no link to the card itself, nor a node on top of it.
            if (isOnBoard && Math.hypot(end.x - start.x, end.y - start.y) > 30) {
                void (target ? linkTo(card, line, target.id) : addNode(card.file, { x: end.x < start.x ? end.x - CARD_WIDTH / 2 : end.x, y: end.y - 19 }, portOf(card, line)));
            }
        },
        click: () => openMenuBelow(port, portMenu(card, line)),
        finish: () => useBoard.setState({ wire: undefined }),
    });
}

/** It stands for a way that has no box on this board to end at. */
function Stub({ way }: { way: Way }) {
    const isThere = useStore((state) => state.cards.has(way.to ?? ""));
    const words = way.kind === "end" ? "The end" : way.kind === "return" ? "Back" : (way.name ?? targetLabel(way.to ?? ""));
    return (
        <span className="stub" data-kind={way.kind} title={way.kind === "dangling" ? "There is no such node" : words} onClick={() => revealCard(way.to ?? "", true)} data-goes={isThere}>
            <span dir="auto">{words}</span>
            {isThere && <ArrowUpRight size={12} aria-hidden />}
        </span>
    );
}

/**
 * Where arrows leave a row or, without a line, the card's foot. It sits on the right edge of the nearest positioned
 * element, which must reach the card's edge. The ways of rows that are folded away leave from the one with `hiddenLines`.
 */
export function Port({ card, line, hiddenLines }: { card: Card; line?: number; hiddenLines?: ReadonlySet<number> }) {
    const ways = card.ways.filter((way) => (hiddenLines ? hiddenLines.has(way.port ?? -1) : way.port === line));
    const canEdit = useAccess(card.file) === "all" && hiddenLines === undefined;
    const { cards } = useStore.getState();
    const stubs = [...new Map(ways.filter(({ to = "" }) => cards.get(to)?.file !== card.file).map((way) => [`${way.kind} ${way.name ?? way.to ?? ""}`, way])).values()];
    return (
        <>
            <span
                className="port nodrag"
                data-port={hiddenLines ? "fold" : (line ?? "foot")}
                data-linked={ways.length > 0}
                data-live={canEdit}
                title={canEdit ? "Drag to a node, or to empty space for a new one" : ways.length === 0 ? "It goes on below its menu" : undefined}
                onPointerDown={(event) => canEdit && event.button === 0 && beginWire(event, card, line)}
            />
            {stubs.length > 0 && (
                <span className="stubs nodrag">
                    {stubs.slice(0, 3).map((way, index) => (
                        <Stub key={index} way={way} />
                    ))}
                    {stubs.length > 3 && <span className="stub">+{stubs.length - 3}</span>}
                </span>
            )}
        </>
    );
}
