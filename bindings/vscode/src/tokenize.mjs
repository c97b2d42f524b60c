// Runs the TextMate grammar outside an editor, with the engine that VS Code uses. The book is coloured by this,
// and the grammar is tested through it.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

import { grammar, SCOPES } from "./grammar.mjs";

/**
 * A piece of a line. One that has no colour has no kind.
 * @typedef {{ text: string, kind: string | undefined }} Piece
 */

const enginePath = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
await oniguruma.loadWASM(await readFile(enginePath));

const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: () =>
    Promise.resolve(textmate.parseRawGrammar(JSON.stringify(grammar), "kifr.json")),
});
const loaded = await registry.loadGrammar(grammar.scopeName);
const kindsByScope = new Map(Object.entries(SCOPES).map(([kind, scope]) => [scope, kind]));

/**
 * The pieces of each of the `lines` of a record.
 * @param {string[]} lines
 * @returns {Piece[][]}
 */
export function tokenize(lines) {
  if (loaded === null) throw new Error("the grammar could not be loaded");
  let state = textmate.INITIAL;
  return lines.map((line) => {
    const { tokens, ruleStack } = loaded.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex),
      kind: kindsByScope.get(scopes.at(-1) ?? ""),
    }));
  });
}
