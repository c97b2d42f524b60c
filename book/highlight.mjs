// Colours the book's `kifr` blocks by the grammar of the extension for VS Code. mdBook runs this as a
// preprocessor, which reads the book as JSON and writes it back.

import { json } from "node:stream/consumers";

import { tokenize } from "../bindings/vscode/src/tokenize.mjs";

/** @typedef {{ Chapter?: { content: string, sub_items: Item[] } }} Item */

/** The class that mdBook's themes colour, for each kind of token that is not left plain. */
const CLASSES = new Map([
  ["keyword", "hljs-keyword"],
  ["comment", "hljs-comment"],
  ["string", "hljs-string"],
  ["number", "hljs-number"],
  ["property", "hljs-attribute"],
  ["function", "hljs-title"],
]);

/**
 * @param {import("../bindings/vscode/src/tokenize.mjs").Piece} piece
 * @returns {string}
 */
function pieceInHtml({ text, kind }) {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const style = CLASSES.get(kind ?? "");
  return style === undefined ? escaped : `<span class="${style}">${escaped}</span>`;
}

/**
 * @param {string} record
 * @returns {string}
 */
function recordInHtml(record) {
  const lines = tokenize(record.split("\n")).map((pieces) => pieces.map(pieceInHtml).join(""));
  return `<pre><code class="language-kifr">${lines.join("\n")}</code></pre>`;
}

/**
 * @param {Item[]} items
 * @returns {void}
 */
function highlight(items) {
  for (const { Chapter: chapter } of items) {
    if (chapter === undefined) continue;
    chapter.content = chapter.content.replace(/^```kifr\n(.*?)^```/gms, (_, record) =>
      recordInHtml(record),
    );
    highlight(chapter.sub_items);
  }
}

// mdBook first asks whether a format is supported, and takes an exit status of 0 for yes.
if (process.argv[2] !== "supports") {
  const [, book] = /** @type {[unknown, { items: Item[] }]} */ (await json(process.stdin));
  highlight(book.items);
  process.stdout.write(JSON.stringify(book));
}
