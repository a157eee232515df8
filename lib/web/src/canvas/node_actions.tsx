// What can be done to whole nodes.
import { Copy, FileText, Flag, FolderInput, Link, Pencil, Play, Trash2, Unlink } from "lucide-react";
import { create } from "zustand";

import { additions, showAsText } from "../card/row_actions";
import { CARD_WIDTH } from "../card/size";
import { plainText } from "../card/words";
import { playFrom } from "../play/playing";
import type { Point } from "../protocol/operations";
import type { Card, CardKey, Way } from "../protocol/story";
import { ask } from "../state/connection";
import { edit, tellOf } from "../state/editing";
import { countOf, targetLabel } from "../state/naming";
import { accessTo, revealCard, select, useStore } from "../state/store";
import { askText, confirm } from "../ui/dialog";
import type { MenuItem } from "../ui/menu";
import { useBoard } from "./board_state";
import { boardElement } from "./camera";
import { boundsOf } from "./geometry";
import { ROW_GAP } from "./layout";
import { askLink } from "./linking";
import { freePlace, placingOf } from "./placing";

/** Where cards are shown until plotc has written that they are there. */
export const useDropped = create<{ places: ReadonlyMap<CardKey, Point> }>(() => ({ places: new Map() }));

export async function place(file: string, cards: (Point & { card: CardKey })[]): Promise<void> {
    const dropped = new Map(cards.map(({ card, x, y }) => [card, { x, y }]));
    dropped.forEach((at, card) => placingOf(file).expect(card, at));
    useDropped.setState(({ places }) => ({ places: new Map([...places, ...dropped]) }));
    await edit({ do: "place", cards });
    useDropped.setState(({ places }) => ({ places: new Map([...places].filter(([card, at]) => dropped.get(card) !== at)) }));
}

export async function renameNode(card: Card): Promise<void> {
    const index = useStore.getState().files.get(card.file)?.cards.indexOf(card) ?? 0;
    let file = card.file;
    const submit = async (name: string) => {
        const done = await edit({ do: "renameNode", card: card.key, name });
        file = done?.file ?? file;
        return done;
    };
    if (await askText({ title: `Rename ${card.name}`, label: "Name", value: card.name, action: "Rename", submit })) {
        revealCard(useStore.getState().files.get(file)?.cards[index]?.key ?? "", true);
    }
}

export async function duplicateNodes(keys: readonly CardKey[]): Promise<void> {
    const { plan } = useBoard.getState();
    const boxes = keys.flatMap((key) => plan.boxes.get(key) ?? []);
    const bounds = boundsOf(boxes);
    const down = freePlace(plan.grid, { ...bounds, width: Math.max(bounds.width, CARD_WIDTH), y: bounds.y + bounds.height + ROW_GAP }).y - bounds.y;
    const done = await edit({ do: "duplicate", cards: boxes.map(({ id, x, y }) => ({ card: id, x, y: Math.round(y + down) })) });
    const copies = useStore.getState().files.get(done?.file ?? "")?.cards.slice(-boxes.length) ?? [];
    revealCard(copies[0]?.key ?? "", true);
    select(done ? copies.map(({ key }) => key) : keys);
}

function describeLink(from: Card, way: Way): string {
    const row = from.rows.find(({ line }) => line === way.port);
    const words = row?.content.is === "line" ? plainText(row.content.words) : row?.borrowed;
    return `${targetLabel(from.key, useStore.getState().openFile)}${words === undefined ? "" : `: “${words}”`}`;
}

export async function deleteNodes(keys: readonly CardKey[]): Promise<void> {
    const operation = { do: "deleteNodes", cards: keys } as const;
    const gone = new Set(keys);
    const { cards } = useStore.getState();
    const preview = await ask("plotc/preview", { operation }).catch(tellOf);
    if (!preview) {
        return;
    }
    const links = [...cards.values()].flatMap((from) => (gone.has(from.key) ? [] : from.ways.filter(({ to = "", kind }) => gone.has(to) && kind !== "handed").map((way) => describeLink(from, way))));
    const list = (lines: string[]) => <ul className="named-list">{[...lines.slice(0, 50), ...(lines.length > 50 ? [`and ${lines.length - 50} more`] : [])].map((line, index) => <li key={index}>{line}</li>)}</ul>;
    const body = (
        <>
            {links.length === 0 ? "No link leads there." : `This also takes out ${countOf(links.length, "link")}, from:`}
            {list(links)}
            {list(preview.notes)}
        </>
    );
    const title = `Delete ${keys.length === 1 ? (cards.get(keys[0] ?? "")?.name ?? "") : countOf(keys.length, "node")}?`;
    if ((await confirm({ title, body, action: "Delete", isDanger: true })) && (await edit(operation))) {
        boardElement()?.focus();
    }
}

async function moveToFile(card: Card, file: string): Promise<void> {
    if (await edit({ do: "moveNode", card: card.key, file })) {
        revealCard(useStore.getState().files.get(file)?.cards.at(-1)?.key ?? "", true);
    }
}

export function nodeMenu(card: Card): MenuItem[] {
    const state = useStore.getState();
    const access = accessTo(state, card.file);
    const canEdit = access === "all";
    const keys = state.selected.includes(card.key) ? state.selected : [card.key];
    const several = keys.length > 1 ? ` ${keys.length} nodes` : "";
    const kind = state.files.get(card.file)?.kind;
    const others = [...state.files.values()].filter((file) => file.kind === kind && file.path !== card.file);
    const goTo = (found: Card[]) => [...new Set(found)].slice(0, 100).map(({ key }) => ({ label: targetLabel(key, card.file), run: () => revealCard(key, true) }));
    const before = goTo([...state.cards.values()].filter(({ ways }) => ways.some(({ to }) => to === card.key)));
    const after = goTo(card.ways.flatMap(({ to = "" }) => state.cards.get(to) ?? []));
    return [
        state.host !== "page" && { label: "Play from here", icon: Play, keys: "P", run: () => playFrom(card.key) },
        { label: "Show the text", icon: FileText, keys: "T", run: () => showAsText(card, -1) },
        before.length > 0 && { label: "Comes from", items: before },
        after.length > 0 && { label: "Leads to", items: after },
        "separator",
        canEdit && { label: "Add", items: additions(card, { end: card.key }) },
        canEdit && { label: "Then go to…", icon: Link, keys: "L", run: () => askLink(card, undefined) },
        canEdit && card.ways.some(({ port }) => port === undefined) && { label: "Unlink its end", icon: Unlink, run: () => edit({ do: "unlink", port: { card: card.key } }) },
        "separator",
        access !== "none" && { label: "Rename…", icon: Pencil, keys: "F2", run: () => renameNode(card) },
        canEdit && { label: "The game starts here", icon: Flag, isChecked: card.isTagged ?? false, run: () => edit({ do: "setEntry", card: card.key, isEntry: !card.isTagged }) },
        canEdit && { label: `Duplicate${several}`, icon: Copy, keys: "Mod+D", run: () => duplicateNodes(keys) },
        access !== "none" && others.length > 0 && { label: "Move to", icon: FolderInput, items: others.map(({ path }) => ({ label: path, run: () => moveToFile(card, path) })) },
        canEdit && { label: `Delete${several}…`, icon: Trash2, keys: "Del", isDanger: true, run: () => deleteNodes(keys) },
    ];
}
