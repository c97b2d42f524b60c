// The reader of links, on seeded random texts and damage. It needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const source = fileURLToPath(new URL("../../bindings/web/src/page/link.ts", import.meta.url));
const [bundle] = buildSync({
  entryPoints: [source],
  bundle: true,
  format: "esm",
  write: false,
  define: { "navigator.language": '"en"' },
}).outputFiles;
const { linkTo, readLink } = await import(
  `data:text/javascript,${encodeURIComponent(bundle.text)}`
);

const ROUNDS = Number(process.env.ROUNDS ?? 500);
const PIECES = [
  "game gttt",
  "\n",
  " ",
  "●",
  "𠮷",
  "&",
  "turn=",
  "&turn=3",
  "%",
  "%E2",
  "#",
  "=",
  "+",
  "-",
  "_",
  "A",
  "7",
  "\0",
  "<b>",
];
let state = 1;
const below = (count) => (state = (state * 48271) % 2147483647) % count;
const words = (count) => Array.from({ length: count }, () => PIECES[below(PIECES.length)]).join("");

function damaged(link) {
  const at = below(link.length);
  return link.slice(0, at) + (below(3) === 0 ? "" : words(below(2)) + link.slice(at + below(4)));
}

function refused(error) {
  assert.match(error.message, /cut short or damaged/);
}

test("a copied link gives its text and place, or once damaged, a message and never another text", async () => {
  for (let round = 0; round < ROUNDS; round++) {
    const linked = {
      text: words(below(40)),
      cursor: { line: below(9), character: below(99), turn: below(2) ? below(9) : null },
    };
    const link = await linkTo(linked);
    assert.deepEqual(await readLink(link), linked);
    await readLink(damaged(link)).then((read) => assert.deepEqual(read, linked), refused);
  }
});

test("a plain link gives its text and turn, or once damaged, some text or a message", async () => {
  for (let round = 0; round < ROUNDS; round++) {
    const [text, turn] = [words(1 + below(20)), below(2) ? below(99) : undefined];
    const link = `#record=${encodeURIComponent(text)}${turn === undefined ? "" : `&turn=${turn}`}`;
    assert.deepEqual(await readLink(link), { text, turn });
    await readLink(damaged(link)).then(
      (read) => assert.ok(read.text && (read.turn === undefined || Number.isInteger(read.turn))),
      refused,
    );
  }
});
