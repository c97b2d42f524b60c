// Colours the editor's text, underlines what is wrong in it, and lists that below with its fixes.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { checkingEngine, quickEngine } from "../engine/engine";
import type { EditorDiagnostic } from "../engine/protocol";
import { button, element, make, prose, replaceKeepingFocus } from "../page/dom";
import { startTask } from "../page/tasks";
import { offsetOf, spanOf, tokenMarks } from "./decorations";

const MAX_LISTED_DIAGNOSTICS = 20;

/** A quick fix, as the editor offers it. */
interface FixAction {
  name: string;
  apply: () => void;
}

let checkTimer: number | undefined;

/** Highlights the text now, and checks it after `delay` milliseconds with no further change. */
export function analyseText(view: EditorView, delay: number): void {
  startTask(() => highlight(view));
  clearTimeout(checkTimer);
  checkingEngine.stop();
  checkTimer = window.setTimeout(() => {
    startTask(() => showDiagnostics(view));
  }, delay);
}

/** Whether `doc` is still the editor's text, and no input method is composing in it. */
function isSettledAt(view: EditorView, doc: Text): boolean {
  return doc === view.state.doc && !view.composing;
}

async function highlight(view: EditorView): Promise<void> {
  const { doc } = view.state;
  await quickEngine.idle();
  if (!isSettledAt(view, doc)) return;
  const tokens = await quickEngine.ask("highlight", { text: doc.toString() });
  if (!isSettledAt(view, doc)) return;
  const marks = tokens.map(({ start, length, kind }) => {
    const from = offsetOf(doc, start);
    return { from, to: from + length, className: kind };
  });
  view.dispatch({ effects: tokenMarks.replaceWith(marks) });
}

async function showDiagnostics(view: EditorView): Promise<void> {
  const { doc } = view.state;
  // An empty text is no mistake, and the message already says how to begin.
  const text = doc.toString();
  const found = text.trim() === "" ? [] : await checkingEngine.ask("diagnostics", { text });
  if (!isSettledAt(view, doc)) return;
  const underlines = found.map((diagnostic) => underline(view, diagnostic));
  view.dispatch(setDiagnostics(view.state, underlines));
  const items = found
    .slice(0, MAX_LISTED_DIAGNOSTICS)
    .map((diagnostic) => listItem(view, diagnostic));
  replaceKeepingFocus(element("findings"), items, () => {
    view.focus();
  });
}

function underline(view: EditorView, diagnostic: EditorDiagnostic): Diagnostic {
  return {
    ...spanOf(view.state.doc, diagnostic.range),
    severity: diagnostic.severity,
    message: diagnostic.message,
    renderMessage: () => make("span", {}, prose(diagnostic.message)),
    source: diagnostic.code,
    actions: fixActions(view, diagnostic),
  };
}

function listItem(view: EditorView, diagnostic: EditorDiagnostic): HTMLElement {
  const { start } = diagnostic.range;
  const place = button(`${start.line + 1}:${start.character + 1}`, () => {
    view.dispatch({ selection: { anchor: offsetOf(view.state.doc, start) }, scrollIntoView: true });
    view.focus();
  });
  const message = make("p", {}, prose(diagnostic.message));
  const fixes = fixActions(view, diagnostic).map(({ name, apply }) => button(prose(name), apply));
  return make("li", { className: diagnostic.severity }, place, message, ...fixes);
}

/** A diagnostic's fixes. They do nothing once the text has changed. */
function fixActions(view: EditorView, { fixes }: EditorDiagnostic): FixAction[] {
  const { doc } = view.state;
  return fixes.map(({ title, range, text }) => ({
    name: title,
    apply: () => {
      if (doc === view.state.doc)
        view.dispatch({ changes: { ...spanOf(doc, range), insert: text } });
    },
  }));
}
