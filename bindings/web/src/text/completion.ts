// Offers the words and moves that could be typed at the caret.
import {
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  completionStatus,
  moveCompletionSelection,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { quickEngine } from "../engine/engine";
import { caretAt, offsetOf } from "./decorations";

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { doc } = context.state;
  const isWanted = context.explicit || context.matchBefore(/[\w(>]$/) !== null;
  if (context.view?.composing || !isWanted) return null;
  const found = await quickEngine.ask("complete", {
    text: doc.toString(),
    caret: caretAt(doc, context.pos),
  });
  // The editor can replace the text from one place only, and what is typed already is no offer.
  const from = found[0] ? offsetOf(doc, found[0].range.start) : context.pos;
  const typed = doc.sliceString(from, context.pos);
  const fitting = found.filter(
    ({ range, text }) => offsetOf(doc, range.start) === from && text !== typed,
  );
  return { from, filter: false, options: fitting.map(({ text }) => ({ label: text })) };
}

/** Takes the completion that is selected, or else the first. With none on offer, Tab moves on. */
function acceptFirst(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** Nothing is selected at first, so that Enter still ends a line. */
export function completion(): Extension {
  return [
    autocompletion({
      override: [complete],
      icons: false,
      selectOnOpen: false,
      interactionDelay: 0,
    }),
    keymap.of([{ key: "Tab", run: acceptFirst }]),
  ];
}
