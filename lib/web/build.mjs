// Bundles the app: node build.mjs OUTPUT_FOLDER
// It writes app.js and app.css, the same as C++ strings for lib/cards/web_app.cpp, and licences.txt.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import esbuild from "esbuild";

import { bundledLicences } from "../../packaging/bundled_licences.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));

/**
 * MSVC takes no literal of more than 16 KB, so this gives a list of them. A `?` is escaped so that it starts no trigraph.
 * @param {string} text
 */
function asLiterals(text) {
    const parts = Buffer.from(text).toString("latin1").match(/[^]{1,8000}/g) ?? [];
    /** @param {string} byte */
    const escaped = (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
    return parts.map((part) => `"${part.replace(/[^ -~]|["\\?]/g, escaped)}",\n`).join("");
}

/**
 * Libraries that have the same text share it.
 * @param {ReturnType<typeof bundledLicences>} libraries
 */
function noticeOf(libraries) {
    /** @type {Map<string, string[]>} */
    const users = new Map();
    for (const { name, version, text } of libraries) {
        users.set(text, [...(users.get(text) ?? []), `${name} ${version}`]);
    }
    return [...users].map(([text, names]) => `${names.join(", ")}\n\n${text.trim()}\n`).join("\n--------\n");
}

const [output] = process.argv.slice(2);
if (output === undefined) {
    console.error("Usage: node build.mjs OUTPUT_FOLDER");
    process.exit(2);
}
const { metafile, outputFiles } = await esbuild.build({
    absWorkingDir: here,
    entryPoints: { app: "src/main.tsx" },
    outdir: path.resolve(output),
    bundle: true,
    minify: true,
    legalComments: "none",
    target: "es2022",
    loader: { ".woff2": "dataurl" },
    logLevel: "warning",
    metafile: true,
    write: false,
});
const notice = noticeOf(bundledLicences(here, metafile));
fs.mkdirSync(output, { recursive: true });
fs.writeFileSync(path.join(output, "licences.txt"), notice);
for (const file of outputFiles) {
    // Writers pass the page of `plotc graph` around, so the script carries its libraries' notices with it.
    const text = file.path.endsWith(".js") ? file.text + notice.replaceAll("<", "(").replaceAll(">", ")").replace(/^/gm, "// ") : file.text;
    fs.writeFileSync(file.path, text);
    fs.writeFileSync(`${file.path}.inc`, asLiterals(text));
}
