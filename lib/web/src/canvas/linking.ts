// Joining a port to a node, or to a new one.
import { startDraft } from "../card/draft";
import { CARD_WIDTH } from "../card/size";
import { askTarget } from "../forms/picker";
import { askStep } from "../forms/step_dialog";
import type { Point, Port } from "../protocol/operations";
import type { Card, FilePath } from "../protocol/story";
import { edit, refTo } from "../state/editing";
import { revealCard, useStore } from "../state/store";
import { snapped } from "./board_input";
import { useBoard } from "./board_state";
import { COLUMN_GAP } from "./layout";
import { freePlace } from "./placing";

export function portOf(card: Card, line: number | undefined): Port {
    return line === undefined ? { card: card.key } : refTo(card, line);
}

export async function linkTo(card: Card, line: number | undefined, to: string): Promise<void> {
    const port = portOf(card, line);
    if (useStore.getState().cards.get(to)?.parameters === undefined) {
        await edit({ do: "link", port, to });
    } else {
        await askStep({ card, first: { is: "link", name: to }, isNew: true, save: (step) => edit({ do: "link", port, to: step.name, arguments: step.is === "link" ? step.arguments : [] }) });
    }
}

/** The writer goes straight on to its first line. */
export async function addNode(file: FilePath, at: Point, from?: Port, name?: string): Promise<void> {
    const done = await edit({ do: "addNode", file, at: snapped(at), from, name });
    const card = useStore.getState().cards.get(done?.place?.card ?? "");
    if (card !== undefined) {
        revealCard(card.key);
        startDraft(card, { spot: { end: card.key } });
    }
}

export function addNodeBeside(card: Card, line: number | undefined, name?: string): Promise<void> {
    const { plan } = useBoard.getState();
    const { x, y } = plan.boxes.get(card.key) ?? { x: 0, y: 0 };
    return addNode(card.file, freePlace(plan.grid, { x: x + CARD_WIDTH + COLUMN_GAP, y, width: CARD_WIDTH, height: 150 }), portOf(card, line), name);
}

export async function askLink(card: Card, line: number | undefined): Promise<void> {
    const to = await askTarget(card, false, (name) => addNodeBeside(card, line, name));
    if (to !== undefined) {
        await linkTo(card, line, to);
    }
}
