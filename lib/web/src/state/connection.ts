// Keeps the store in step with plotc.
import { addTo } from "../canvas/geometry";
import type { Host, Methods, News, Workspace } from "../protocol/methods";
import type { Card, CardKey, Place, Problem } from "../protocol/story";
import { lineInFile, noNames, placeAt, reveal, useStore } from "./store";

let host: Host;

/** It rejects with a RequestError. A change goes through `edit`, in editing.ts. */
export function ask<M extends keyof Methods>(method: M, params: Parameters<Methods[M]>[0]): Promise<ReturnType<Methods[M]>> {
    return host.request(method, { project: useStore.getState().workspace?.project, ...params }) as Promise<ReturnType<Methods[M]>>;
}

function unlessSame<T>(fresh: T, old: T | undefined): T {
    return old !== undefined && JSON.stringify(old) === JSON.stringify(fresh) ? old : fresh;
}

function groupProblems(problems: Problem[], before: ReadonlyMap<CardKey, readonly Problem[]>) {
    const groups = new Map<CardKey, Problem[]>();
    for (const problem of problems) {
        if (problem.card !== undefined) {
            addTo(groups, problem.card, problem);
        }
    }
    return new Map([...groups].map(([key, group]) => [key, unlessSame<readonly Problem[]>(group, before.get(key))]));
}

function takeIn({ story, ...workspace }: Workspace, known: ReadonlyMap<string, Card>): void {
    const files = (story?.files ?? []).map((file) => ({
        ...file,
        cards: file.cards.flatMap((card) => (typeof card === "string" ? (known.get(card) ?? []) : card)),
    }));
    const cards = new Map(files.flatMap((file) => file.cards.map((card) => [card.key, card])));
    useStore.setState((state) => ({
        workspace,
        story: story && { ...story, files },
        names: unlessSame(story?.names ?? noNames, state.names),
        files: new Map(files.map((file) => [file.path, file])),
        cards,
        problemsByCard: groupProblems(story?.problems ?? [], state.problemsByCard),
        openFile: files.some(({ path }) => path === state.openFile) ? state.openFile : undefined,
        selected: state.selected.every((key) => cards.has(key)) ? state.selected : state.selected.filter((key) => cards.has(key)),
    }));
}

let last = Promise.resolve();
let waiting: Promise<void> | undefined;

async function load(choice: { uri?: string; project?: string }): Promise<void> {
    const known = new Map([...useStore.getState().cards.values()].map((card) => [card.stamp, card]));
    // The host tells of a lost connection, and of the next change once it is back.
    const workspace = await ask("plotc/story", { known: [...known.keys()], ...choice }).catch(() => undefined);
    if (workspace !== undefined) {
        takeIn(workspace, known);
    }
}

/** It is done once the store shows the story as it was at some time after the call. */
export function refresh(): Promise<void> {
    waiting ??= last = last.then(() => {
        waiting = undefined;
        return load({});
    });
    return waiting;
}

export function openProject(choice: { uri?: string; project?: string }): Promise<void> {
    return (last = last.then(() => load(choice)));
}

function fileAt(uri: string) {
    return [...useStore.getState().files.values()].find((file) => decodeURIComponent(file.uri) === decodeURIComponent(uri));
}

async function followCursor(uri: string, line: number): Promise<void> {
    await (fileAt(uri) === undefined ? openProject({ uri }) : refresh());
    const file = fileAt(uri);
    const place = file && placeAt(file.path, line);
    if (place?.card !== undefined) {
        reveal(place);
    } else if (place !== undefined) {
        useStore.setState({ openFile: place.file });
    }
}

function hear(news: News): void {
    if (news.is === "cursor") {
        void followCursor(news.uri, news.line);
        return;
    }
    if (news.is === "connection") {
        useStore.setState({ isConnected: news.isUp });
    }
    void refresh();
}

export function showInTextEditor(place: Place): void {
    host.showText?.(useStore.getState().files.get(place.file)?.uri ?? "", Math.max(0, lineInFile({ ...place, line: Math.max(0, place.line) })));
}

export function connect(found: Host): void {
    host = found;
    useStore.setState({ host: found.kind, opening: found.opening });
    void openProject({ uri: found.opening.uri });
    host.listen(hear);
}
