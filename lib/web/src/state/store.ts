// All that the parts of the app share. What only one part needs stays in that part.
import { create } from "zustand";

import type { Host, Opening, Workspace } from "../protocol/methods";
import type { Card, CardKey, FilePath, Names, Place, Problem, ScriptFile, Story } from "../protocol/story";

export type Panel = "text" | "play" | "names" | "instances";

export interface State {
    host: Host["kind"];
    opening: Opening;
    isConnected: boolean;
    /** How many changes are on their way to plotc. */
    saving: number;
    /** Undefined until plotc has answered. */
    workspace?: Omit<Workspace, "story">;
    /** A card that has not changed stays the same object, and so do the names. */
    story?: Story;
    names: Names;
    cards: ReadonlyMap<CardKey, Card>;
    files: ReadonlyMap<FilePath, ScriptFile>;
    /** A list that has not changed stays the same object. */
    problemsByCard: ReadonlyMap<CardKey, readonly Problem[]>;

    /** The file on the canvas. Without one, the overview shows. */
    openFile?: FilePath;
    selected: readonly CardKey[];
    /** The canvas brings it into view, and its card unfolds and marks the line. Each request is a new object. */
    revealed?: Place & { takesFocus?: boolean };
    panel?: Panel;
    showsProblems: boolean;
    /** The one that the panel of instances shows. */
    instance?: string;
    /** What a playthrough has passed: each card's lines, and where it stands. */
    trail?: { lines: ReadonlyMap<CardKey, ReadonlySet<number>>; at?: Place };
}

export const noNames: Names = { speakers: [], variables: [], commands: [], types: [], actors: [], templates: [] };

export const useStore = create<State>(() => ({
    host: "page",
    opening: {},
    isConnected: true,
    saving: 0,
    names: noNames,
    cards: new Map(),
    files: new Map(),
    problemsByCard: new Map(),
    selected: [],
    showsProblems: false,
}));

/** A Yarn script's cards are dragged and its text is edited, but its rows are only shown. */
export type Access = "all" | "text" | "none";

export function accessTo(state: State, file: FilePath | undefined): Access {
    const kind = file === undefined ? undefined : state.files.get(file)?.kind;
    if (state.host === "page" || kind === undefined || kind === "asset") {
        return "none";
    }
    return kind === "yarn" ? "text" : "all";
}

export function useAccess(file: FilePath | undefined): Access {
    return useStore((state) => accessTo(state, file));
}

/** The card that holds a line of a file. */
export function placeAt(path: FilePath, line: number): Place {
    const file = useStore.getState().files.get(path);
    const index = file?.starts.findLastIndex((start) => start <= line) ?? -1;
    return { file: path, card: file?.cards[index]?.key, line: line - (file?.starts[index] ?? 0) };
}

/** The other way. */
export function lineInFile({ file, card, line }: Place): number {
    const found = useStore.getState().files.get(file);
    return line + (found?.starts[found.cards.findIndex(({ key }) => key === card)] ?? 0);
}

export function openFile(file: FilePath | undefined): void {
    useStore.setState({ openFile: file, selected: [], revealed: undefined });
}

export function select(cards: readonly CardKey[]): void {
    useStore.setState({ selected: cards });
}

/** A place outside every card can be seen only in the text. */
export function reveal(place: Place, takesFocus = false): void {
    if (useStore.getState().files.has(place.file)) {
        const inText = place.card === undefined ? { panel: "text" as const } : {};
        useStore.setState({ openFile: place.file, selected: place.card === undefined ? [] : [place.card], revealed: { ...place, takesFocus }, ...inText });
    }
}

export function revealCard(key: CardKey, takesFocus = false): void {
    const card = useStore.getState().cards.get(key);
    if (card !== undefined) {
        reveal({ file: card.file, card: key, line: -1 }, takesFocus);
    }
}

export function showPanel(panel: Panel | undefined): void {
    useStore.setState({ panel });
}

export function toggleProblems(): void {
    useStore.setState(({ showsProblems }) => ({ showsProblems: !showsProblems }));
}
