// Holds the TextMate grammar to kifu's own highlighter, on every example and every record of the book.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";

import { createMessageConnection } from "vscode-jsonrpc/node.js";

import { tokenize } from "../src/tokenize.mjs";

const ROOT = new URL("../../../", import.meta.url);

const server = spawn("kifu", ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
const connection = createMessageConnection(server.stdout, server.stdin);
connection.listen();
const { capabilities } = await connection.sendRequest("initialize", { capabilities: {} });
const KINDS = capabilities.semanticTokensProvider.legend.tokenTypes;
after(() => server.kill());

/** The name and the text of each file below `folder` that has this `ending`. */
function files(folder, ending) {
  const names = readdirSync(new URL(folder, ROOT), { recursive: true });
  return names
    .filter((name) => name.endsWith(ending))
    .map((name) => [folder + name, readFileSync(new URL(folder + name, ROOT), "utf8")]);
}

/** For each line, the kind that the language server gives each character. */
async function serversKinds(lines) {
  const textDocument = { uri: "file:///a.kifr", languageId: "kifr", version: 1 };
  await connection.sendNotification("textDocument/didOpen", {
    textDocument: { ...textDocument, text: lines.join("\n") },
  });
  const { data } = await connection.sendRequest("textDocument/semanticTokens/full", {
    textDocument,
  });
  const kinds = lines.map((line) => Array(line.length).fill(undefined));
  let [line, column] = [0, 0];
  for (let index = 0; index < data.length; index += 5) {
    const [down, across, length, kind] = data.slice(index, index + 4);
    [line, column] = down === 0 ? [line, column + across] : [line + down, across];
    kinds[line].fill(KINDS[kind], column, column + length);
  }
  return kinds;
}

/** Where the two differ. What the server cannot parse it leaves plain, and the grammar need not. */
async function differences(name, text) {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const expected = await serversKinds(lines);
  const mayHaveErrors = name.includes("invalid/");
  const found = [];
  for (const [row, pieces] of tokenize(lines).entries()) {
    const kinds = pieces.flatMap((piece) => Array(piece.text.length).fill(piece.kind));
    const column = expected[row].findIndex((kind, column) => {
      const isFree = /\s/.test(lines[row][column]) || (mayHaveErrors && kind === undefined);
      return !isFree && kind !== kinds[column];
    });
    if (column >= 0) {
      const what = `${kinds[column]}, not ${expected[row][column]}`;
      found.push(`${name}:${row + 1}: \`${lines[row].slice(column, column + 20)}\` is ${what}`);
    }
  }
  return found;
}

async function assertAgreement(records) {
  assert.ok(records.length > 20);
  const found = [];
  for (const [name, text] of records) found.push(...(await differences(name, text)));
  assert.deepEqual(found, []);
}

test("the grammar colours every example as the highlighter does", async () => {
  await assertAgreement(files("examples/", ".kifr"));
});

test("the grammar colours every record of the book as the highlighter does", async () => {
  const blocks = ([name, page]) =>
    Array.from(page.matchAll(/^```kifr\n(.*?)^```/gms), (block) => [name, block[1]]);
  await assertAgreement(files("book/src/", ".md").flatMap(blocks));
});
