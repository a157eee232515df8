// Who speaks, in which colour, and who is likely to speak next.
import type { Side, Speaker } from "../protocol/story";
import { useStore } from "../state/store";

/** theme.css has as many `--speaker-N`. */
const hueCount = 10;
const huesByCast = new WeakMap<readonly Speaker[], ReadonlyMap<string, number>>();

function ownHue(name: string): number {
    let hash = 0;
    for (let i = 0; i < name.length; i++) {
        hash = (hash * 31 + name.charCodeAt(i)) % 1_000_003;
    }
    return hash % hueCount;
}

/** A hue comes from the name, so that it stays as the cast grows. Where two names ask for one, the later takes a free one. */
function huesOf(cast: readonly Speaker[]): ReadonlyMap<string, number> {
    const known = huesByCast.get(cast);
    if (known !== undefined) {
        return known;
    }
    const hues = new Map<string, number>();
    const taken = new Set<number>();
    for (const { name } of cast.filter((speaker) => speaker.file !== undefined)) {
        if (taken.size === hueCount) {
            taken.clear();
        }
        let hue = ownHue(name);
        while (taken.has(hue)) {
            hue = (hue + 1) % hueCount;
        }
        taken.add(hue);
        hues.set(name, hue);
    }
    huesByCast.set(cast, hues);
    return hues;
}

export function speakerColour(cast: readonly Speaker[], name: string): string {
    return `var(--speaker-${huesOf(cast).get(name) ?? ownHue(name)})`;
}

export function useCast(): readonly Speaker[] {
    return useStore((state) => state.names.speakers);
}

/** A CSS colour. Narration has none. */
export function useSpeakerColour(name: string | undefined): string | undefined {
    return useStore((state) => (name === undefined ? undefined : speakerColour(state.names.speakers, name)));
}

/** Who says a line. Narration has neither a speaker nor a side. */
export interface Voice {
    speaker?: string;
    side?: Side;
}

/** The last of `heard` on that side, or else the story's first speaker on it. */
export function voiceOn(side: Side, heard: readonly Voice[]): Voice {
    const cast = useStore.getState().names.speakers.filter((speaker) => speaker.side === side);
    const speaker =
        heard.findLast((voice) => voice.speaker !== undefined && voice.side === side)?.speaker ??
        (cast.find(({ file }) => file !== undefined) ?? cast[0])?.name;
    return speaker === undefined ? {} : { speaker, side };
}

/** Two who have been taking turns go on so. Otherwise whoever spoke last goes on. */
export function nextVoice(heard: readonly Voice[]): Voice {
    const [before, last] = [heard.at(-2), heard.at(-1)];
    const next = last?.speaker !== undefined && before?.speaker !== undefined ? before : last;
    return { speaker: next?.speaker, side: next?.side };
}
