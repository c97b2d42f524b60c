// Packs the extension as bindings/vscode/dist/kifu.vsix. Run it by `npm run vscode`.

import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

import { grammar, markdownGrammar } from "./src/grammar.mjs";

const here = import.meta.dirname;
const dist = join(here, "dist");
const content = join(dist, "content");

await rm(dist, { recursive: true, force: true });
await mkdir(content, { recursive: true });

const copied = [
  "README.md",
  "board.html",
  "l10n",
  "language-configuration.json",
  "package.nls.json",
  "package.nls.ja.json",
];
for (const name of copied) await cp(join(here, name), join(content, name), { recursive: true });
await cp(join(here, "manifest.json"), join(content, "package.json"));
const licences = ["MIT", "APACHE"].map((name) =>
  readFile(join(here, `../../LICENSE-${name}`), "utf8"),
);
await writeFile(join(content, "LICENSE.txt"), (await Promise.all(licences)).join("\n"));
await writeFile(join(content, "kifr.tmLanguage.json"), JSON.stringify(grammar));
await writeFile(join(content, "markdown.tmLanguage.json"), JSON.stringify(markdownGrammar));
// The packer warns unless it is told what to leave out, which is nothing.
await writeFile(join(content, ".vscodeignore"), "");

await build({
  entryPoints: [join(here, "src/extension.ts")],
  outfile: join(content, "extension.cjs"),
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});

await createVSIX({
  cwd: content,
  packagePath: join(dist, "kifu.vsix"),
  dependencies: false,
  allowMissingRepository: true,
});
