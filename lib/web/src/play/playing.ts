// The playthrough on show. plotc plays all of it again after each act and each edit, so it is always of the story as it is.
import { create } from "zustand";

import type { Act, Playing, Playthrough } from "../protocol/play";
import type { CardKey, Problem } from "../protocol/story";
import { ask } from "../state/connection";
import { tellOf } from "../state/editing";
import { reveal, showPanel, useStore } from "../state/store";

export const usePlay = create<{ playing?: Playing; shown?: Playthrough }>(() => ({}));

let lastAsked = 0;

function lightUp({ passed, at }: Playthrough): void {
    const lines = new Map<CardKey, Set<number>>();
    for (const { card, line } of [...passed, ...(at ? [at] : [])]) {
        if (card !== undefined) {
            lines.set(card, (lines.get(card) ?? new Set<number>()).add(line));
        }
    }
    useStore.setState({ trail: { lines, at } });
}

/** With `follows`, the canvas goes to where the playthrough now stands. */
export async function replay(follows: boolean): Promise<void> {
    const { playing } = usePlay.getState();
    const asked = ++lastAsked;
    const shown = playing && (await ask("plotc/play", playing).catch(tellOf));
    if (shown && asked === lastAsked && useStore.getState().panel === "play") {
        usePlay.setState({ shown });
        lightUp(shown);
        if (follows && shown.at !== undefined) {
            reveal(shown.at);
        }
    }
}

export function play(playing: Playing): void {
    usePlay.setState({ playing });
    showPanel("play");
    void replay(true);
}

/** `start` is a card's key or an instance. */
export function playFrom(start: string, given?: string[]): void {
    play({ seed: Math.floor(Math.random() * 1000), acts: [{ start, arguments: given }] });
}

export function playWitness({ witness = "" }: Problem): void {
    play({ witness, moves: 1_000_000 });
}

/** The acts that the story still allows. */
export function actsSoFar(): Act[] {
    const { playing, shown } = usePlay.getState();
    return playing && "acts" in playing ? playing.acts.slice(0, shown?.misfit?.act) : [];
}

export function playActs(acts: Act[]): void {
    const { playing } = usePlay.getState();
    play({ seed: playing && "seed" in playing ? playing.seed : 0, acts });
}
