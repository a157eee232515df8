// The classes that a game uses. runtime.d.mts says what each member does.
import { c, call, cursorAt, loadRuntime, PlotcError, take } from "./calls.mjs";
import { readActors, readEvent, readLoaded, readOverridables, readText, readTexts, readValue } from "./structs.mjs";

/** @import * as api from "plotc" */
/** @import { Arguments } from "./calls.mjs" */

export { PlotcError };

/** @type {api.Saliency[]} */
const saliencies = ["random-best-least-recent", "best-least-recent", "best", "first", "random"];

/** What each bundle, player, bark and translatable event is in C. @type {WeakMap<object, { pointer: number, free: string }>} */
const handles = new WeakMap();
/** @type {FinalizationRegistry<{ pointer: number, free: string }>} */
const collected = new FinalizationRegistry(({ pointer, free }) => c[free](pointer));

/**
 * @param {object} owner
 * @param {number} pointer
 * @param {string} free The function that frees it.
 */
function own(owner, pointer, free) {
    handles.set(owner, { pointer, free });
    collected.register(owner, { pointer, free }, owner);
}

/** @param {object} owner */
function disown(owner) {
    const handle = handles.get(owner);
    if (handle) {
        handles.delete(owner);
        collected.unregister(owner);
        c[handle.free](handle.pointer);
    }
}

/**
 * @param {object} owner
 * @param {"bundle" | "player" | "bark"} kind
 */
function pointerOf(owner, kind) {
    const handle = handles.get(owner);
    if (handle?.free !== `plotc_${kind}_free`) {
        throw new PlotcError("bad-argument", `this is no ${kind}, or it has been freed`);
    }
    return handle.pointer;
}

/**
 * WebAssembly would quietly take 1.5 for 1, and NaN for 0.
 * @param {number} number
 */
function whole(number) {
    if (!Number.isInteger(number) || Math.abs(number) >= 2 ** 32) {
        throw new PlotcError("bad-argument", `${number} is not a whole number of 32 bits`);
    }
    return number;
}

export class Bundle {
    /** @param {number} pointer */
    constructor(pointer) {
        own(this, pointer, "plotc_bundle_free");
        this.entries = take(readTexts, call((_, out) => c.plotc_bundle_entries(pointer, out)));
        this.locales = take(readTexts, call((_, out) => c.plotc_bundle_locales(pointer, out)));
    }

    /**
     * @param {ArrayBuffer | ArrayBufferView} bytes
     * @param {ArrayBuffer | ArrayBufferView} [wasm]
     */
    static async load(bytes, wasm) {
        await loadRuntime(wasm);
        const view = ArrayBuffer.isView(bytes) ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array(bytes);
        return new Bundle(call((given, out) => c.plotc_bundle_load(given.bytes(view), view.length, out)));
    }

    /** @param {string} graph */
    overridables(graph) {
        return take(readOverridables, call((given, out) => c.plotc_bundle_overridables(pointerOf(this, "bundle"), given.name(graph), out)));
    }

    free() {
        disown(this);
    }
}

export class Bark {
    free() {
        disown(this);
    }
}

/**
 * The arguments that every start has in C, after the link and the key.
 * @param {Arguments} given
 * @param {api.Settings} settings
 * @param {api.Value[]} values
 */
function startArguments(given, settings, values) {
    const pairs = Array.isArray(settings) ? settings : Object.entries(settings);
    const words = pairs.flatMap(([name, value]) => [given.name(name), ...given.value(value)]);
    return [given.words(words), pairs.length, given.words(values.flatMap((value) => given.value(value))), values.length];
}

export class Player {
    /** The watcher hears of these once C has returned, so that it may use the player. @type {api.Value[][]} */
    #changes = [];
    /** @type {api.Watcher | null} */
    #watcher = null;
    /** C knows each by its place here, from 1. The first notes a change. @type {api.GameFunction[]} */
    #functions = [(...change) => this.#changes.push(change)];
    /** @type {(string | null)[]} */
    #functionNames = [null];
    #isTranslated;

    /**
     * @param {Bundle} bundle
     * @param {number | bigint} seed
     */
    constructor(bundle, seed = 0) {
        own(this, call((_, out) => c.plotc_player_new(pointerOf(bundle, "bundle"), BigInt(seed), out)), "plotc_player_free");
        this.#isTranslated = bundle.locales.length > 0;
    }

    /** @param {(player: number, given: Arguments, out: number) => number} work */
    #call(work) {
        return call((given, out) => work(pointerOf(this, "player"), given, out), this.#functions);
    }

    /**
     * @template T
     * @param {T} result
     */
    #tellWatcher(result) {
        for (let change; (change = this.#changes.shift()); ) {
            this.#watcher?.(String(change[0]), change[1]);
        }
        return result;
    }

    /**
     * Only C can translate an event, so its own copy is kept for as long as the game keeps this one.
     * @param {number} pointer
     */
    #event(pointer) {
        if (!this.#isTranslated) {
            return take(readEvent, pointer);
        }
        const event = readEvent(cursorAt(pointer));
        own(event, pointer, "plotc_free");
        return event;
    }

    /** @type {api.Player["start"]} */
    start(link, key, settings = {}, values = []) {
        this.#call((player, given) => {
            const rest = startArguments(given, settings, values);
            return key === undefined && rest[1] === 0
                ? c.plotc_player_start_with(player, given.name(link), ...rest.slice(2))
                : c.plotc_player_start_keyed_with(player, given.name(link), given.name(key ?? ""), ...rest);
        });
    }

    /** @type {api.Player["startBark"]} */
    startBark(link, key = "", settings = {}, values = []) {
        const bark = new Bark();
        const made = this.#call((player, given, out) =>
            c.plotc_player_start_bark(player, given.name(link), given.name(key), ...startArguments(given, settings, values), out));
        own(bark, made, "plotc_bark_free");
        return bark;
    }

    /** @type {api.Player["startWith"]} */
    startWith(link, ...values) {
        this.start(link, undefined, {}, values);
    }

    stop() {
        this.#call((player) => c.plotc_player_stop(player));
    }

    get isRunning() {
        return c.plotc_player_is_running(pointerOf(this, "player")) !== 0;
    }

    /** @type {api.Player["next"]} */
    next(bark) {
        return this.#tellWatcher(this.#event(this.#call((player, _, out) =>
            bark ? c.plotc_player_next_bark(player, pointerOf(bark, "bark"), out) : c.plotc_player_next(player, out))));
    }

    skip() {
        this.#call((player) => c.plotc_player_skip(player, 0));
    }

    skipPlay() {
        this.#call((player) => c.plotc_player_skip(player, 1));
    }

    get isSkipping() {
        return c.plotc_player_is_skipping(pointerOf(this, "player")) !== 0;
    }

    /** @type {api.Player["watch"]} */
    watch(watcher) {
        this.#call((player) => c.plotc_web_watch(player, watcher ? 1 : 0));
        this.#watcher = watcher;
    }

    /** @type {api.Player["choose"]} */
    choose(index) {
        this.#call((player) => c.plotc_player_choose(player, whole(index)));
    }

    /** @type {api.Player["get"]} */
    get(variable) {
        return take(readValue, this.#call((player, given, out) => c.plotc_player_get(player, given.name(variable), out)));
    }

    /** @type {api.Player["getText"]} */
    getText(variable) {
        return take(readText, this.#call((player, given, out) => c.plotc_player_get_text(player, given.name(variable), out)));
    }

    /** @type {api.Player["set"]} */
    set(variable, value) {
        this.#tellWatcher(this.#call((player, given) => c.plotc_player_set(player, given.name(variable), given.words(given.value(value)))));
    }

    /** @type {api.Player["reportState"]} */
    reportState(animator, hash) {
        const isKnown = this.#call((player, given, out) => c.plotc_player_report_state(player, given.name(animator), whole(hash), out));
        return this.#tellWatcher(isKnown !== 0);
    }

    /** @type {api.Player["setSaliency"]} */
    setSaliency(saliency) {
        this.#call((player) => c.plotc_player_set_saliency(player, saliencies.indexOf(saliency)));
    }

    /** @type {api.Player["provide"]} */
    provide(name, body) {
        const index = this.#functionNames.includes(name) ? this.#functionNames.indexOf(name) : this.#functionNames.length;
        this.#call((player, given) => c.plotc_web_provide(player, given.name(name), body ? index + 1 : 0));
        if (body) {
            this.#functionNames[index] = name;
            this.#functions[index] = body;
        }
    }

    /** @type {api.Player["setLocale"]} */
    setLocale(locale) {
        return this.#call((player, given, out) => c.plotc_player_set_locale(player, given.name(locale), out)) !== 0;
    }

    get locale() {
        return take(readText, this.#call((player, _, out) => c.plotc_player_locale(player, out)));
    }

    /** @type {api.Player["translate"]} */
    translate(event) {
        const handle = handles.get(event);
        if (this.#isTranslated && handle?.free !== "plotc_free") {
            throw new PlotcError("bad-argument", "only the very event that `next` gave can be translated, and not a copy");
        }
        return handle ? this.#event(this.#call((player, _, out) => c.plotc_player_translate(player, handle.pointer, out))) : event;
    }

    save() {
        return take(readText, this.#call((player, _, out) => c.plotc_player_save(player, out)));
    }

    saveOnLine() {
        return take(readText, this.#call((player, _, out) => c.plotc_player_save_on_line(player, out)));
    }

    /** @type {api.Player["load"]} */
    load(save) {
        const json = save instanceof Uint8Array ? save : new TextEncoder().encode(save);
        const loaded = this.#call((player, given, out) => c.plotc_player_load(player, given.bytes(json), json.length, out));
        return this.#tellWatcher(take(readLoaded, loaded));
    }

    restart() {
        this.#call((player) => c.plotc_player_restart(player));
    }

    actors() {
        return take(readActors, this.#call((player, _, out) => c.plotc_player_actors(player, out)));
    }

    free() {
        disown(this);
    }
}
