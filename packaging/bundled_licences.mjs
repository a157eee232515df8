// The licences of the npm libraries that esbuild put into a bundle.
import fs from "node:fs";
import path from "node:path";

/**
 * @param {string} folder The working folder of the build.
 * @param {{ inputs: object }} metafile
 * @returns {{ name: string, version: string, text: string }[]}
 */
export function bundledLicences(folder, metafile) {
    const libraries = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
    return [...new Set(libraries)].sort().map((library) => {
        /** @param {string} name */
        const read = (name) => fs.readFileSync(path.resolve(folder, library, name), "utf8");
        const { name, version, license, author, repository } = JSON.parse(read("package.json"));
        const file = fs.readdirSync(path.resolve(folder, library)).find((each) => /^licen[cs]e/i.test(each));
        if (file === undefined && (license === undefined || (author ?? repository) === undefined)) {
            throw new Error(`${name} is in the bundle, and says nothing of its licence`);
        }
        const owner = author?.name ?? author ?? `the authors of ${repository?.url ?? repository}`;
        return { name, version, text: file === undefined ? `Copyright ${owner}. Licence: ${license}.\n` : read(file) };
    });
}
