// The record's text, which follows the table as the table follows it.
import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, linter, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate, keymap, lineNumbers } from "@codemirror/view";
import { caret, decorations, offset, span, statement, tokens } from "./decorations";
import { button, element, make, prose, refill } from "./dom";
import { checker, quick } from "./engine";
import { attempt, log, onClick, tell } from "./news";
import type { Finding } from "./protocol";
import { LONGEST } from "./shelf";
import type { Cause, Table } from "./table";
import { think } from "./thinker";
import { say } from "./words";

/** How long typing must pause before the text is judged, in milliseconds. */
const PAUSE = 350;
/** The most findings that are listed. */
const LISTED = 20;

/** The least change that makes one text another. */
function difference(old: string, text: string): ChangeSpec {
  let [from, tail] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (from < shorter && old[from] === text[from]) from += 1;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export class Editor {
  /** Called when typing has paused. */
  onPause?: () => Promise<void>;
  private readonly view = new EditorView({ parent: element("editor") });
  private timer?: number;

  constructor(private readonly table: Table) {
    table.onChange.push((cause) => { this.follow(cause); });
    table.onShow.push((cause) => { this.mark(cause); });
    onClick("format", async () => {
      const text = this.text();
      const formatted = await quick.ask("format", { text });
      if (text === this.text()) this.view.dispatch({ changes: difference(text, formatted) });
    });
    onClick("check", async () => {
      const { said, holds } = await think("check", { text: this.text() });
      log(said);
      tell(said.trimEnd().split("\n").at(-1) ?? "", !holds);
    });
  }

  private text(): string {
    return this.view.state.doc.toString();
  }

  private extensions(): Extension {
    return [
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      autocompletion({ override: [(context): Promise<CompletionResult | null> => this.complete(context)], icons: false, selectOnOpen: false }),
      linter(null),
      decorations,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ tabindex: "0" }),
      EditorView.updateListener.of((update) => { this.updated(update); }),
      EditorView.domEventHandlers({ compositionend: () => { setTimeout(() => { this.written(true); }); } }),
      EditorState.changeFilter.of(({ newDoc, startState }) => {
        const fits = newDoc.length <= Math.max(LONGEST, startState.doc.length);
        if (!fits) tell(say("tooLong"), true);
        return fits;
      }),
    ];
  }

  private follow(cause: Cause): void {
    const { text, cursor, posed } = this.table.desk;
    if (cause === "written" || posed) return;
    if (cause === "opened" && text !== this.text()) {
      this.view.setState(EditorState.create({ doc: text, extensions: this.extensions() }));
      element("findings").replaceChildren();
    }
    const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
    if (text !== this.text()) this.view.dispatch({ changes: difference(this.text(), text), annotations });
    this.view.dispatch({ selection: { anchor: offset(this.view.state.doc, cursor) }, annotations });
  }

  /** While an input method composes, nothing is redrawn under it. */
  private mark(cause: Cause): void {
    const { view, desk } = this.table;
    if (desk.posed || this.view.composing) return;
    const { from, to } = view ? span(this.view.state.doc, view.statement) : { from: 0, to: 0 };
    this.view.dispatch({ effects: statement.set([[from, to, "statement"]]) });
    if (cause === "written") return;
    if (cause === "opened") {
      this.view.contentDOM.ariaLabel = say("record");
      attempt(() => this.highlight());
      this.judgeSoon(0);
    }
    // Only the text scrolls, and not the page around it.
    this.view.requestMeasure({
      read: (editor) => editor.lineBlockAt(Math.min(to, editor.state.doc.length)),
      write: ({ top, bottom }, { scrollDOM }) => { scrollDOM.scrollTop = Math.min(top, Math.max(scrollDOM.scrollTop, bottom + 8 - scrollDOM.clientHeight)); },
    });
  }

  private updated({ docChanged, selectionSet, transactions }: ViewUpdate): void {
    if (!transactions.some((transaction) => transaction.annotation(Transaction.remote))) {
      if (docChanged || selectionSet) this.written(docChanged);
    } else if (docChanged) {
      attempt(() => this.highlight());
      this.judgeSoon(PAUSE);
    }
  }

  private written(isEdited: boolean): void {
    const { doc, selection } = this.view.state;
    if (this.view.composing || this.table.desk.posed) return;
    attempt(() => this.table.change("written", { text: doc.toString(), cursor: caret(doc, selection.main.head) }));
    if (!isEdited) return;
    attempt(() => this.highlight());
    this.judgeSoon(PAUSE);
  }

  private async highlight(): Promise<void> {
    const { doc } = this.view.state;
    const isCurrent = (): boolean => doc === this.view.state.doc && !this.view.composing;
    await quick.idle();
    const found = isCurrent() ? await quick.ask("highlight", { text: doc.toString() }) : [];
    if (!isCurrent()) return;
    this.view.dispatch({ effects: tokens.set(found.map(([start, length, kind]) => [offset(doc, start), offset(doc, start) + length, kind])) });
  }

  private judgeSoon(delay: number): void {
    clearTimeout(this.timer);
    checker.stop();
    this.timer = window.setTimeout(() => { attempt(() => this.judge()); }, delay);
  }

  private async judge(): Promise<void> {
    const { doc } = this.view.state;
    const findings = await checker.ask("findings", { text: doc.toString() });
    if (doc !== this.view.state.doc || this.view.composing) return;
    const fixes = ({ fix }: Finding): { name: string; apply: () => void }[] => {
      const apply = (): void => {
        if (fix && doc === this.view.state.doc) this.view.dispatch({ changes: { ...span(doc, fix.range), insert: fix.text } });
      };
      return fix ? [{ name: fix.title, apply }] : [];
    };
    const diagnostic = (found: Finding): Diagnostic => ({
      ...span(doc, found.range),
      severity: found.severity,
      message: found.message,
      renderMessage: () => make("span", {}, prose(found.message)),
      source: found.code,
      actions: fixes(found),
    });
    const item = (found: Finding): HTMLElement => {
      const place = button(`${found.range.start.line + 1}:${found.range.start.character + 1}`, () => {
        this.view.dispatch({ selection: { anchor: Math.min(offset(doc, found.range.start), this.view.state.doc.length) }, scrollIntoView: true });
        this.view.focus();
      });
      const buttons = fixes(found).map(({ name, apply }) => button(prose(name), apply));
      return make("li", { className: found.severity }, place, make("p", {}, prose(found.message)), ...buttons);
    };
    this.view.dispatch(setDiagnostics(this.view.state, findings.map(diagnostic)));
    refill(element("findings"), findings.slice(0, LISTED).map(item), () => { this.view.focus(); });
    await this.onPause?.();
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { doc } = context.state;
    if (this.view.composing || !(context.explicit || context.matchBefore(/[\w(>]$/))) return null;
    const found = await quick.ask("complete", { text: doc.toString(), caret: caret(doc, context.pos) });
    const from = found[0] ? offset(doc, found[0].range.start) : context.pos;
    const fitting = found.filter(({ range, text }) => offset(doc, range.start) === from && text !== doc.sliceString(from, context.pos));
    return { from, filter: false, options: fitting.map(({ text }) => ({ label: text })) };
  }
}
