// What only JavaScript can get wrong. test_web.py runs this beside the installed package and its own story.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Bundle, Player } from "plotc";

const bytes = fs.readFileSync("story.plotb");
const bundle = await Bundle.load(bytes);

function started(luck) {
    const player = new Player(bundle);
    player.provide("luck", (...values) => luck(player, ...values));
    player.start("api");
    return player;
}

test("each kind of value comes back as it went in", () => {
    const player = new Player(bundle);
    assert.deepEqual(["mood", "speed", "place"].map((name) => player.get(name)), ["calm", 0.1, [1, 2, 3]]);
    for (const [name, value] of [["mood", "cross"], ["speed", 2], ["speed", -0], ["place", [0.3, 0, -1]], ["name", "\ufeff茶\0😀"]]) {
        player.set(name, value);
        assert.deepEqual(player.get(name), value);
    }
});

test("what does not fit is refused, and changes nothing", async () => {
    const player = started(() => 1);
    const before = player.save();
    for (const wrong of [
        () => player.set("mood", "glad"),
        () => player.set("speed", null),
        () => player.set("place", [1]),
        () => player.get("mood\0"),
        () => player.start(undefined),
        () => player.choose(NaN),
        () => player.setSaliency("last"),
        () => new Player(player),
    ]) {
        assert.throws(wrong, { name: "PlotcError", code: "bad-argument" });
    }
    assert.throws(() => player.load("{"), { code: "bad-save" });
    await assert.rejects(Bundle.load(bytes.subarray(0, 40)), { code: "bad-bundle" });
    assert.equal(player.save(), before);
});

test("a function that throws, gives nothing or changes its player ends the run", () => {
    for (const [luck, message] of [
        [() => assert.fail("no dice"), /no dice/],
        [() => undefined, /a value must be/],
        [(player) => player.next(), /middle of a step/],
    ]) {
        assert.match(started(luck).next().message, message);
    }
});

test("a function may read its player, and play another", () => {
    const player = started((own, base) => base + own.get("place")[2] + started(() => 1000).next().text.length);
    assert.equal(player.next().text, `Luck is ${2 + 3 + "Luck is 1000.".length}.`);
});

test("the stage can be set again after a load", () => {
    const player = started(() => 1);
    while (player.next().kind !== "menu");
    const later = new Player(bundle);
    assert.deepEqual(later.load(player.save()), { losses: [], canRestart: false });
    const boat = { name: "boat", isCreated: true, isRemoved: false, model: "Ferry", position: [0, 0, 12.5], rotation: null };
    assert.deepEqual(later.actors(), [boat]);
    later.stop();
    assert.equal(later.isRunning, false);
});

test("a player outlives its bundle, and one that was freed says so", async () => {
    const own = await Bundle.load(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length));
    const player = new Player(own);
    own.free();
    assert.equal(player.get("mood"), "calm");
    player.free();
    player.free();
    assert.throws(() => player.next(), /has been freed/);
});
