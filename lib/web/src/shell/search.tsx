import { Search as Lens } from "lucide-react";
import { type KeyboardEvent, useDeferredValue, useMemo } from "react";
import { create } from "zustand";

import { boardElement } from "../canvas/camera";
import { countOf } from "../state/naming";
import { reveal, useStore } from "../state/store";
import { isComposing, Keys } from "../ui/keys";
import { LongList } from "../ui/long_list";
import { findInStory, type Hit, splitAtMatch } from "./finding";

export const useSearch = create(() => ({ query: "", current: -1 }));

function goTo(hits: readonly Hit[], index: number, takesFocus = false): void {
    const hit = hits[index];
    useSearch.setState({ current: index });
    if (hit?.instance !== undefined) {
        useStore.setState({ panel: "instances", instance: hit.instance });
    } else if (hit !== undefined) {
        reveal(hit.place, takesFocus);
    }
}

export function SearchBox() {
    const query = useSearch((state) => state.query);
    const onKeyDown = (event: KeyboardEvent) => {
        const { story } = useStore.getState();
        if (isComposing(event.nativeEvent) || story === undefined) {
            return;
        }
        if (event.key === "Enter" && query.trim() !== "") {
            const hits = findInStory(story, query);
            const { current } = useSearch.getState();
            goTo(hits, (event.shiftKey ? Math.max(current, 0) - 1 + hits.length : current + 1) % Math.max(1, hits.length));
        } else if (event.key === "ArrowDown") {
            event.preventDefault();
            document.querySelector<HTMLElement>(".hits .long-list")?.focus();
        } else if (event.key === "Escape") {
            useSearch.setState({ query: "", current: -1 });
            boardElement()?.focus();
        }
    };
    return (
        <label className="ui-input search">
            <Lens size={14} aria-hidden />
            <input id="search" aria-label="Search" placeholder="Search the story" autoComplete="off" value={query} onKeyDown={onKeyDown} onChange={({ target }) => useSearch.setState({ query: target.value, current: -1 })} />
            {query === "" && <Keys keys="/" />}
        </label>
    );
}

function Found({ text, query }: { text: string; query: string }) {
    const [before, match, after] = splitAtMatch(text, query);
    return (
        <p dir="auto">
            {before.length > 40 ? `…${Array.from(before).slice(-30).join("")}` : before}
            <mark>{match}</mark>
            {after}
        </p>
    );
}

export function Hits() {
    const story = useStore((state) => state.story);
    const query = useDeferredValue(useSearch((state) => state.query));
    const current = useSearch((state) => state.current);
    const hits = useMemo(() => (story && query.trim() ? findInStory(story, query) : []), [story, query]);
    return (
        <div className="hits">
            <h2 className="ui-heading" role="status">
                {hits.length === 0 ? "Nothing found" : countOf(hits.length, "result")}
            </h2>
            <LongList label="Results" items={hits} rowHeight={58} current={current} onPick={(index) => goTo(hits, index)} onOpen={(index) => goTo(hits, index, true)}>
                {({ owner, text }) => (
                    <div className="hit">
                        <small>{owner}</small>
                        <Found text={text} query={query} />
                    </div>
                )}
            </LongList>
        </div>
    );
}
