// The page's address says what is on show, so that Back works and a node can be linked to: `#inn.cellar` is a node, `#~inn`
// a file, and `#~Overview` the overview.
import { openFile, revealCard, type State, useStore } from "./store";

function addressOf({ openFile: path, files, selected }: State): string {
    const [only] = selected;
    const name = path === undefined ? "~Overview" : selected.length === 1 && only !== undefined ? only : `~${files.get(path)?.name ?? ""}`;
    return `#${encodeURIComponent(name)}`;
}

function nameInAddress(): string {
    try {
        return decodeURIComponent(location.hash.slice(1));
    } catch {
        return "";
    }
}

function follow(): void {
    const { cards, files, opening } = useStore.getState();
    // Pages of the first release cut a large file into parts, each with an address of its own.
    const name = nameInAddress().replace(/ \(\d+ of \d+\)$/, "") || (opening.first ?? "");
    const all = [...files.values()];
    const named = all.find((file) => `~${file.name}` === name || (name === "" && file.uri === opening.uri));
    const drawn = all.filter((file) => file.cards.length > 0);
    const starting = drawn.filter((file) => file.kind !== "cutscene" && file.cards.some((card) => card.isEntry));
    const obvious = opening.level === "graphs" || name === "~Overview" ? undefined : [drawn, starting].find(({ length }) => length === 1)?.[0];
    if (cards.has(name)) {
        revealCard(name);
    } else {
        openFile((named ?? obvious)?.path);
    }
}

/** Call it once the story has come. */
export function keepAddress(): () => void {
    follow();
    if (useStore.getState().host === "vscode") {
        return () => undefined;
    }
    let isFollowing = false;
    const onPop = () => {
        isFollowing = true;
        follow();
        isFollowing = false;
    };
    window.addEventListener("popstate", onPop);
    const stop = useStore.subscribe((state, before) => {
        if (!isFollowing && addressOf(state) !== addressOf(before)) {
            history[state.openFile === before.openFile && state.host !== "page" ? "replaceState" : "pushState"](null, "", addressOf(state));
        }
    });
    return () => {
        window.removeEventListener("popstate", onPop);
        stop();
    };
}
