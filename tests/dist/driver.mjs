// Drives the npm package's runtime from commands.txt, as tests/unit/runtime_driver.cpp drives the C++ one.
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import zlib from "node:zlib";

const { Bundle, Player, PlotcError } = await import(pathToFileURL(`${process.argv[2]}/runtime.mjs`));
const linesOf = (path) => fs.readFileSync(path, "utf8").split("\n").slice(0, -1);
const allFacts = linesOf("facts.jsonl").map((line) => JSON.parse(line));
const losses = ["variable", "instance", "override", "visits", "once", "seen", "place"];
const saliencies = ["random-best-least-recent", "best-least-recent", "best", "first", "random"];

const barks = new Map();
let bundle, facts, player, shown, kept;
let [out, tourLocale, saliency, showsDetails] = ["", "", saliencies[0], false];
const say = (...fields) => (out += fields.join("|") + "\n");
const tagsOf = (event) => event.tags.map((tag) => `#${tag}`).join("");

function textOf(value) {
    if (Array.isArray(value)) {
        return value.map(textOf).join(typeof value[0] === "string" ? ", " : "|");
    }
    const isPlain = typeof value !== "number" || !String(value).includes("e");
    return isPlain ? String(value) : value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 9 });
}

function typed(word) {
    const text = word.slice(2).replaceAll("\v", "\t");
    const number = () => Number(text.replace(/inf(inity)?/i, "Infinity"));
    const bits = () => new Float32Array(Uint32Array.of(Number(text)).buffer)[0];
    return ({ i: number, f: number, x: bits, b: () => text === "true", c: () => text.split(", ").filter(Boolean) }[word[0]] ?? (() => text))();
}

function zeroOf(kind, text) {
    if (kind === "bool" || kind === "number") {
        return kind === "bool" ? false : Number(text);
    }
    return kind === "vector" ? text.split("|").map(Number) : text;
}

function renew(seed) {
    player?.free();
    player = new Player(bundle, seed);
    player.setLocale(tourLocale);
    player.setSaliency(saliency);
    facts.functions.forEach(([name, kind, text]) => player.provide(name, () => zeroOf(kind, text)));
}

function showLine(kind, line) {
    say(kind, line.id, line.speaker ?? "-", line.shownName, line.byPlayer ? "player" : "", line.direction, tagsOf(line), line.text);
    if (showsDetails && kind !== "line") {
        say("position", line.position);
    }
    for (const { name, properties, start, length } of showsDetails ? line.marks : []) {
        const head = name + properties.map(([key, value]) => ` ${key}=${value}`).join("");
        say("mark", head, line.text.slice(0, start), line.text.slice(start, start + length));
    }
}

/** Whether the story can go on unasked. */
function show(event) {
    shown = event;
    if (event.kind === "line") {
        showLine("line", event);
    } else if (event.kind === "command") {
        say("command", event.id, tagsOf(event), [event.name, ...event.arguments.map(textOf)].join(" "));
        if (showsDetails && event.text) {
            say("whole", event.text);
            say("words", event.name, ...event.arguments);
        }
    } else if (event.kind === "menu") {
        event.options.forEach((option) => showLine("option", option));
        event.locked.forEach((option) => showLine(option.spent ? "spent" : "locked", option));
    } else {
        say(event.kind === "ended" ? "end" : `fault|${event.message}`);
    }
    return event.kind === "line" || event.kind === "command";
}

function load(save) {
    player.load(save).losses.forEach((loss) => say("lost", losses.indexOf(loss.kind), loss.name, loss.message));
}

function checkpoint(mode) {
    if (mode !== "plain") {
        const save = mode === "lines" ? player.saveOnLine() : player.save();
        say("save", zlib.crc32(save));
        if (mode !== "saves") {
            renew(1);
            load(save);
        }
    }
}

function tour(seed, mode, locale = "") {
    tourLocale = locale;
    renew(BigInt(seed));
    let turn = BigInt(seed);
    const pick = (count) => Number((turn = BigInt.asUintN(64, turn * 75n + 74n) % 65537n)) % count;
    for (let run = 0; run < Math.min(bundle.entries.length, 3) * 2; ++run) {
        facts.animators.forEach(([name, ...hashes]) => player.reportState(name, hashes.length > 0 ? hashes[pick(hashes.length)] : 0));
        player.start(bundle.entries[(Number(seed) + (run >> 1)) % bundle.entries.length], run % 2 === 0 ? undefined : "key");
        checkpoint(mode);
        for (let left = 25; left > 0 && player.isRunning; --left) {
            let event = player.next();
            checkpoint(mode);
            event = { reloads: ["menu"], lines: ["menu", "line"] }[mode]?.includes(event.kind) ? player.next() : event;
            show(event);
            if (event.kind === "menu" && event.options.length > 0) {
                player.choose(pick(event.options.length));
                checkpoint(mode);
            }
        }
    }
}

function answer(how, values) {
    if (how === "assert" && !values[0]) {
        throw new Error("the assertion fails");
    }
    if (how === "sum") {
        return values.reduce((sum, each) => Math.fround(sum + Math.fround(each)), 0);
    }
    return how === "assert" || typed(how);
}

const verbs = {
    start(link, key, ...words) {
        player.start(link, key, words.flatMap((name, index) => (index % 2 === 0 ? [[name, typed(words[index + 1])]] : [])));
    },
    enter: (link, key, ...words) => (key === "-" ? player.startWith(link, ...words.map(typed)) : player.start(link, key, {}, words.map(typed))),
    next: () => show(player.next()),
    run() {
        for (let left = 100; left > 0 && show(player.next()); --left);
    },
    choose: (index) => player.choose(Number(index)),
    select(position) {
        const index = (shown?.options ?? []).findIndex((option) => option.position === Number(position));
        return index < 0 ? say("error: no open option is there") : player.choose(index);
    },
    set: (name, word) => player.set(name, typed(word)),
    locale: (name) => say(player.setLocale(name) ? "found" : "lacking", player.locale),
    locales: () => bundle.locales.forEach((name) => say(name)),
    again: () => show(player.translate(shown)),
    language: () => say(shown.locale),
    text: (name) => say(player.getText(name)),
    save: () => (out += player.save()),
    keep: () => (kept = player.save()),
    load: (path) => load(path ? fs.readFileSync(path) : (kept ?? "")),
    "keep-line": () => (out += kept = player.saveOnLine()),
    bark: (name, link, key) => barks.set(name, player.startBark(link, key)),
    hear: (name) => show(player.next(barks.get(name))),
    skip: (onlyPlay) => (onlyPlay ? player.skipPlay() : player.skip()),
    skipping: () => say(player.isSkipping ? "skipping" : "playing"),
    watch: () => player.watch((name, value) => say("changed", `${name}=${textOf(value)}`)),
    state: (animator, hash) => player.reportState(animator, Number(hash)),
    restart: () => player.restart(),
    list(graph) {
        for (const { name, command, type, isRequired, value } of bundle.overridables(graph)) {
            say(name, command, type, isRequired ? "required" : value === null ? "varies" : textOf(value));
        }
    },
    saliency: (number) => player.setSaliency((saliency = saliencies[number])),
    provide: (name, how) => player.provide(name, (...values) => answer(how, values)),
    tour,
};

async function obey(verb, ...words) {
    if (verb === "bundle") {
        player?.free();
        bundle?.free();
        player = undefined;
        bundle = await Bundle.load(fs.readFileSync(words[0]));
        facts = allFacts.shift();
        renew(0);
    } else if (verb === "details") {
        showsDetails = true;
    } else if (["generate", "convert", "plurals", "operators", "fill"].includes(verb)) {
        say("not in the API");
    } else if (player) {
        verbs[verb](...words);
    }
}

for (const line of linesOf("commands.txt")) {
    try {
        await obey(...line.replace(/\t$/, "").split("\t"));
    } catch (error) {
        if (!(error instanceof PlotcError) || error.code === "internal") {
            throw error;
        }
        say(`${error.code === "bad-argument" ? "error" : "refused"}: ${error.message}`);
    }
    out += "\x1e\n";
}
fs.writeFileSync("answers.txt", out);
