// Where plotc is looked for. The browser's test cannot be on Windows, so this holds both systems to it.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import esbuild from "esbuild";

const entryPoints = [path.join(import.meta.dirname, "../src/program.ts")];
const [{ text }] = esbuild.buildSync({ entryPoints, format: "esm", write: false }).outputFiles;
const { flawOf, nativeProgram, placesOnPath } = await import(`data:text/javascript,${encodeURIComponent(text)}`);

test("no entry of the PATH leads into the working folder", () => {
    assert.deepEqual(placesOnPath(":.:bin:/usr/bin:/opt/my tools/", path.posix), ["/usr/bin/plotc", "/opt/my tools/plotc"]);
    assert.deepEqual(placesOnPath(String.raw`;.;C:tools;%UNSET%\bin;"C:\Program Files\plotc";\\server\share`, path.win32), [
        String.raw`C:\Program Files\plotc\plotc.exe`,
        String.raw`\\server\share\plotc.exe`,
    ]);
});

test("a program that is missing, or is something else, is given a reason", async () => {
    assert.match(await flawOf(nativeProgram(path.join(import.meta.dirname, "missing"))), /no such program/);
    assert.match(await flawOf(nativeProgram(process.execPath)), /is not plotc/);
});
