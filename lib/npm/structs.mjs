// Reads the structs of plotc/plotc.h out of WebAssembly's memory. Each function takes their members in their order there.

/** @import { Actor, Command, Line, Loaded, Loss, Mark, Overridable, StoryEvent, Value } from "plotc" */

export const Kind = { bool: 0, int: 1, float: 2, string: 3, enum: 4, vec2: 5, vec3: 6, set: 8 };

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A place in memory, which moves on past each member that is read. */
export class Cursor {
    /**
     * @param {DataView} view
     * @param {number} at
     */
    constructor(view, at) {
        this.view = view;
        this.at = at >>> 0;
    }

    /** All but a bool take four bytes, and start at a multiple of four. */
    #word() {
        this.at = Math.ceil(this.at / 4) * 4 + 4;
        return this.at - 4;
    }

    bool() {
        return this.view.getUint8(this.at++) !== 0;
    }

    int() {
        return this.view.getInt32(this.#word(), true);
    }

    size() {
        return this.int() >>> 0;
    }

    /** A script's 0.1 is given as 0.1, and not as the 0.10000000149 that 32 bits make of it. */
    float() {
        const exact = this.view.getFloat32(this.#word(), true);
        for (let digits = 1; digits <= 9 && exact !== 0; ++digits) {
            const short = Number(exact.toPrecision(digits));
            if (Math.fround(short) === exact) {
                return short;
            }
        }
        return exact;
    }

    bytes() {
        return new Uint8Array(this.view.buffer, this.size(), this.size());
    }

    /**
     * @template T
     * @param {(from: Cursor) => T} read
     */
    optional(read) {
        const pointer = this.size();
        return pointer === 0 ? null : read(new Cursor(this.view, pointer));
    }

    /**
     * A pointer and a count.
     * @template T
     * @param {(from: Cursor) => T} read
     */
    list(read) {
        const items = new Cursor(this.view, this.size());
        return Array.from({ length: this.size() }, () => read(items));
    }

    /**
     * The same, where each item is a pointer.
     * @template T
     * @param {(from: Cursor) => T} read
     */
    pointers(read) {
        return this.list((item) => read(new Cursor(this.view, item.size())));
    }
}

/** @param {Cursor} from */
export const readText = (from) => decoder.decode(from.bytes());

/** @param {Cursor} from */
export const readTexts = (from) => from.list(readText);

/** @param {Cursor} from */
const readVector = (from) => [from.float(), from.float(), from.float()];

/**
 * @param {Cursor} from
 * @returns {Value}
 */
export function readValue(from) {
    const [kind, integer, numbers, text] = [from.int(), from.int(), readVector(from), readText(from)];
    switch (kind) {
        case Kind.bool: return integer !== 0;
        case Kind.int: return integer;
        case Kind.float: return numbers[0];
        case Kind.vec2: return numbers.slice(0, 2);
        case Kind.vec3: return numbers;
        case Kind.set: return integer === 0 ? [] : text.split(", ");
        default: return text;
    }
}

/**
 * @param {Cursor} from
 * @param {Uint8Array} text The line's, since C counts in its bytes.
 * @returns {Mark}
 */
function readMark(from, text) {
    const [name, start, length] = [readText(from), from.size(), from.size()];
    return {
        name,
        start: decoder.decode(text.subarray(0, start)).length,
        length: decoder.decode(text.subarray(start, start + length)).length,
        properties: from.list((property) => [readText(property), readText(property)]),
    };
}

/**
 * @param {Cursor} from
 * @returns {Line}
 */
function readLine(from) {
    const head = {
        id: readText(from),
        speaker: from.optional(readText),
        shownName: readText(from),
        byPlayer: from.bool(),
        direction: readText(from),
    };
    const text = from.bytes();
    return {
        ...head,
        text: decoder.decode(text),
        tags: readTexts(from),
        locale: readText(from),
        marks: from.list((mark) => readMark(mark, text)),
        position: from.size(),
        spent: from.bool(),
    };
}

/**
 * @param {Cursor} from
 * @returns {Command}
 */
function readCommand(from) {
    return { id: readText(from), name: readText(from), arguments: from.list(readValue), tags: readTexts(from), text: readText(from) };
}

/**
 * @param {Cursor} from
 * @returns {StoryEvent}
 */
export function readEvent(from) {
    from.int(); // The kind says only which of the pointers is set.
    /** @type {((member: Cursor) => StoryEvent)[]} */
    const members = [
        (line) => ({ kind: "line", ...readLine(line) }),
        (menu) => ({ kind: "menu", options: menu.pointers(readLine), locked: menu.pointers(readLine) }),
        (command) => ({ kind: "command", ...readCommand(command) }),
        (fault) => ({ kind: "faulted", message: readText(fault), node: readText(fault) }),
    ];
    return members.map((read) => from.optional(read)).find((event) => event !== null) ?? { kind: "ended" };
}

/**
 * @param {Cursor} from
 * @returns {Overridable[]}
 */
export function readOverridables(from) {
    return from.pointers((each) => ({
        name: readText(each),
        command: readText(each),
        type: readText(each),
        isRequired: each.bool(),
        value: each.optional(readValue),
    }));
}

/**
 * @param {Cursor} from
 * @returns {Loaded}
 */
export function readLoaded(from) {
    /** @type {Loss["kind"][]} */
    const kinds = ["variable", "instance", "override", "visits", "once", "seen", "place"];
    return {
        losses: from.list((loss) => ({ kind: kinds[loss.int()], name: readText(loss), message: readText(loss) })),
        canRestart: from.bool(),
    };
}

/**
 * @param {Cursor} from
 * @returns {Actor[]}
 */
export function readActors(from) {
    return from.pointers((actor) => ({
        name: readText(actor),
        isCreated: actor.bool(),
        isRemoved: actor.bool(),
        model: readText(actor),
        position: actor.optional(readVector),
        rotation: actor.optional(readVector),
    }));
}
