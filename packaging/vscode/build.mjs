// Writes the extension: node build.mjs PACKAGE OUTPUT.vsix
// PACKAGE is plotc's npm package, unpacked. The version, the WebAssembly build and its licences come from there.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { createVSIX } from "@vscode/vsce";
import esbuild from "esbuild";

import { bundledLicences } from "../bundled_licences.mjs";
import { dlg } from "./grammars/dlg.mjs";
import { playtest } from "./grammars/playtest.mjs";
import { plot } from "./grammars/plot.mjs";
import { yarn } from "./grammars/yarn.mjs";

const here = import.meta.dirname;

/** @param {string} folder */
const manifestIn = (folder) => JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));

/**
 * Gives the licences of the libraries that went into the bundle.
 * @param {string} stage
 */
async function bundle(stage) {
    const { metafile } = await esbuild.build({
        absWorkingDir: here,
        entryPoints: ["src/extension.ts"],
        outfile: path.join(stage, "extension.cjs"),
        bundle: true,
        platform: "node",
        target: "node20",
        external: ["vscode"],
        metafile: true,
    });
    return bundledLicences(here, metafile);
}

/**
 * @param {string} npmPackage
 * @param {string} stage
 */
async function fill(npmPackage, stage) {
    /** @type {(from: string, names: string[], into?: string) => void} */
    const copy = (from, names, into = "") =>
        names.forEach((name) => fs.cpSync(path.join(from, name), path.join(stage, into, name), { recursive: true }));
    const command = fs.readdirSync(npmPackage).filter((name) => name.endsWith(".cjs"));
    copy(npmPackage, [...command, "plotc.wasm"], "wasm");
    copy(npmPackage, ["LICENSE", "licences"]);
    copy(here, ["README.md", "language-configuration.json", "snippets"]);
    fs.mkdirSync(path.join(stage, "grammars"));
    for (const [name, grammar] of Object.entries({ dlg, plot, playtest, yarn })) {
        fs.writeFileSync(path.join(stage, "grammars", `${name}.json`), JSON.stringify(grammar, null, 1));
    }
    for (const library of await bundle(stage)) {
        fs.writeFileSync(path.join(stage, "licences", `${library.name.replace("/", "-")}.txt`), library.text);
        fs.appendFileSync(path.join(stage, "licences", "VERSIONS.txt"), `${library.name}\t${library.version}\n`);
    }
    const { version } = manifestIn(npmPackage);
    const manifest = { ...manifestIn(here), version, dependencies: undefined, devDependencies: undefined };
    fs.writeFileSync(path.join(stage, "package.json"), JSON.stringify(manifest, null, 2));
    fs.writeFileSync(path.join(stage, ".vscodeignore"), ""); // Everything that was staged is wanted.
}

const [npmPackage, output] = process.argv.slice(2);
if (npmPackage === undefined || output === undefined) {
    console.error("Usage: node build.mjs PACKAGE OUTPUT.vsix");
    process.exit(2);
}
// With this, vsce sorts the files and fixes their times, so the same files always give the same checksum.
process.env.SOURCE_DATE_EPOCH ??= "946684800";
const stage = fs.mkdtempSync(path.join(os.tmpdir(), "plotc-vsix-"));
try {
    await fill(npmPackage, stage);
    await createVSIX({ cwd: stage, packagePath: path.resolve(output), dependencies: false, allowMissingRepository: true });
} finally {
    fs.rmSync(stage, { recursive: true });
}
