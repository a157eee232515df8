// Search. It looks in text as the player reads it, whatever its case, accents, quotes and markup.
import { plainText } from "../card/words";
import type { Card, Place, Row, Story } from "../protocol/story";
import { contentLabel, guardLabel, valueLabel } from "../state/naming";

export function folded(text: string): string {
    // eslint-disable-next-line no-control-regex
    const plain = /^[\x00-\x7f]*$/.test(text) ? text : text.normalize("NFKD").replace(/[\u0300-\u036f\p{Cf}]/gu, "").replace(/[‘’‚ʼ]/g, "'").replace(/[“”„«»]/g, '"').replace(/[‐‑–—]/g, "-");
    return plain.toLowerCase().replace(/[\t\n]/g, " ").replaceAll("ς", "σ");
}

export interface Hit {
    place: Place;
    /** The card or the instance that it is in. */
    owner: string;
    text: string;
    instance?: string;
}

type Entry = Hit & { sought: string };

function entry(hit: Hit, more = ""): Entry {
    return { ...hit, sought: folded(`${hit.text} ${more}`) };
}

/** With markup as it is written too, so that a tag can be found. */
function entryOf(card: Card, { line, content, guard, borrowed, tags = [] }: Row): Entry {
    const words = content.is === "line" ? plainText(content.words) : (borrowed ?? contentLabel(content, card.file).join(" "));
    const read = content.is === "line" ? words.replace(/<\/?[a-z][^<>]*>|\[\/?[a-z]+(=[^\]]*)?\/?\]/gi, "") : words;
    const speaker = content.is === "line" && content.speaker !== undefined ? `${content.speaker}: ` : "";
    const text = `${guard ? `(${guardLabel(guard)}) ` : ""}${speaker}${read}`;
    return entry({ place: { file: card.file, card: card.key, line }, owner: card.key, text }, `${read === words ? "" : words} ${tags.join(" ")}`);
}

const entriesByCard = new WeakMap<Card, Entry[]>();

function entriesOf(card: Card): Entry[] {
    let entries = entriesByCard.get(card);
    if (entries === undefined) {
        const name = entry({ place: { file: card.file, card: card.key, line: -1 }, owner: "Node", text: card.key });
        entries = [name, ...card.rows.filter((row) => !row.isArrow).map((row) => entryOf(card, row))];
        entriesByCard.set(card, entries);
    }
    return entries;
}

/** Every one, in the order of the story. */
export function findInStory({ files, names }: Story, query: string): Hit[] {
    const wanted = folded(query.trim());
    const ofInstances = names.templates.flatMap(({ name: graph, file, settings, instances }) => [
        ...settings.flatMap(({ name, default: usual, place }) => (usual === undefined || place ? [] : entry({ place: { file, line: 0 }, owner: graph, instance: graph, text: `${name}: ${valueLabel(usual)}` }))),
        ...instances.flatMap((instance) => [
            entry({ place: instance, owner: "Instance", instance: instance.name, text: instance.name }),
            ...instance.overrides.map(({ setting, value }) => entry({ place: instance, owner: instance.name, instance: instance.name, text: `${settings[setting]?.name ?? ""}: ${valueLabel(value)}` })),
        ]),
    ]);
    const matches = (entries: Entry[]) => entries.filter(({ sought }) => sought.includes(wanted));
    return [...files.flatMap(({ cards }) => cards.flatMap((card) => matches(entriesOf(card)))), ...matches(ofInstances)];
}

/** The text before the match, the match, and the text after it. */
export function splitAtMatch(text: string, query: string): [string, string, string] {
    const wanted = folded(query.trim());
    const starts: number[] = [];
    let whole = "";
    for (const { 0: letter, index } of text.matchAll(/[^]/gu)) {
        whole += folded(letter);
        starts.push(...Array<number>(whole.length - starts.length).fill(index));
    }
    const at = whole.indexOf(wanted);
    const [start = 0, end = text.length] = at < 0 ? [0, 0] : [starts[at], starts[at + wanted.length]];
    return [text.slice(0, start), text.slice(start, end), text.slice(end)];
}
