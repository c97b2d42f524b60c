// Joins the engine, the scripts, the styles and the examples into one file.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const here = import.meta.dirname;
const root = join(here, "../..");

/**
 * Bundles a script or a style sheet into one minified text, with some constants put in.
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 * @returns {string}
 */
function bundle(entry, constants = {}) {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const { outputFiles } = buildSync({
    entryPoints: [join(here, entry)],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    target: "es2022",
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

// The examples are the valid records one folder down, each with its path.
const examples = readdirSync(join(root, "examples"), { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /^(?!invalid\/)[^/]+\/[^/]+\.kifr$/.test(path))
  .sort()
  .map((path) => [path, readFileSync(join(root, "examples", path), "utf8")]);
const script = bundle("src/main.ts", {
  WORKER: bundle("src/engine/worker.ts"),
  EXAMPLES: examples,
});
if (/<!--|<\/script/i.test(script)) throw new Error("the script would end its own element");

const engine = readFileSync(join(here, "dist/engine/kifu_web_bg.wasm.xz"));

/**
 * What takes the place of each `{{name}}` in the page.
 * @type {Record<string, string>}
 */
const parts = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: bundle("styles/page.css"),
  engine: engine.toString("base64"),
};
const page = readFileSync(join(here, "page.html"), "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (_, /** @type {string} */ name) => parts[name] ?? "",
);
writeFileSync(join(here, "dist/index.html"), page);
writeFileSync(join(root, "book/src/playground.html"), page);
const megabytes = gzipSync(page).length / 1e6;
console.log(`bindings/web/dist/index.html: ${megabytes.toFixed(2)} MB compressed`);
