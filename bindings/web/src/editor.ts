// The editor of the record's text. It follows the controller's state, and what is typed changes that.
import {
  type CompletionContext,
  type CompletionResult,
  autocompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, linter, setDiagnostics } from "@codemirror/lint";
import {
  type ChangeSpec,
  EditorState,
  type Extension,
  type Text,
  Transaction,
} from "@codemirror/state";
import { EditorView, type ViewUpdate, keymap, lineNumbers } from "@codemirror/view";
import { runLongJob } from "./background";
import type { ChangeCause, Controller } from "./controller";
import { caretAt, decorations, offsetOf, spanOf, statementMarks, tokenMarks } from "./decorations";
import { button, element, make, prose, replaceKeepingFocus } from "./dom";
import { checkingEngine, quickEngine } from "./engine";
import { log, onClick, showError, showMessage, startTask } from "./messages";
import type { EditorDiagnostic } from "./protocol";
import { MAX_TEXT_LENGTH } from "./storage";
import { say } from "./words";

/** How long typing must pause before the text is checked, in milliseconds. */
const TYPING_PAUSE = 350;
const MAX_LISTED_DIAGNOSTICS = 20;
/** The pixels that are kept in view below the statement whose position is shown. */
const SCROLL_MARGIN = 8;

/** A quick fix, as the editor offers it. */
interface FixAction {
  name: string;
  apply: () => void;
}

/** The smallest single change that turns one text into another. */
function difference(oldText: string, newText: string): ChangeSpec {
  const shorter = Math.min(oldText.length, newText.length);
  let sameStart = 0;
  while (sameStart < shorter && oldText[sameStart] === newText[sameStart]) sameStart += 1;
  let sameEnd = 0;
  while (sameStart + sameEnd < shorter && oldText.at(-1 - sameEnd) === newText.at(-1 - sameEnd))
    sameEnd += 1;
  return {
    from: sameStart,
    to: oldText.length - sameEnd,
    insert: newText.slice(sameStart, newText.length - sameEnd),
  };
}

/** Refuses a change that would make the text too long, unless it makes it no longer. */
function fitsLimit({ newDoc, startState }: Transaction): boolean {
  const fits = newDoc.length <= Math.max(MAX_TEXT_LENGTH, startState.doc.length);
  if (!fits) showError(say("tooLong"));
  return fits;
}

export class Editor {
  /** This is awaited when typing has paused and the text has been checked. */
  afterChecking?: () => Promise<void>;
  private readonly view = new EditorView({ parent: element("editor") });
  private checkTimer?: number;

  constructor(private readonly controller: Controller) {
    controller.changeListeners.push((cause) => {
      this.followState(cause);
    });
    controller.showListeners.push((cause) => {
      this.markStatement(cause);
    });
    onClick("format", () => this.format());
    onClick("check", () => this.checkInFull());
  }

  private text(): string {
    return this.view.state.doc.toString();
  }

  /** Whether `doc` is still the editor's text, and no input method is composing in it. */
  private isSettledAt(doc: Text): boolean {
    return doc === this.view.state.doc && !this.view.composing;
  }

  private extensions(): Extension {
    const complete = (context: CompletionContext): Promise<CompletionResult | null> =>
      this.complete(context);
    return [
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
      linter(null),
      decorations,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        this.takeUpdate(update);
      }),
      EditorView.domEventHandlers({
        compositionend: () => {
          setTimeout(() => {
            this.takeComposedText();
          });
        },
      }),
      EditorState.changeFilter.of(fitsLimit),
    ];
  }

  private async format(): Promise<void> {
    const text = this.text();
    const formatted = await quickEngine.ask("format", { text });
    if (text === this.text()) this.view.dispatch({ changes: difference(text, formatted) });
  }

  /** Checks the text with the whole budget, logs all that is said, and shows the last line of it. */
  private async checkInFull(): Promise<void> {
    const { said, holds } = await runLongJob("check", { text: this.text() });
    log(said);
    const lastLine = said.trimEnd().split("\n").at(-1) ?? "";
    if (holds) showMessage(lastLine);
    else showError(lastLine);
  }

  /** Takes over a text and a cursor that were changed elsewhere. */
  private followState(cause: ChangeCause): void {
    const { text, cursor, posed } = this.controller.state;
    if (cause === "typed" || posed) return;
    if (cause === "opened" && text !== this.text()) {
      this.view.setState(EditorState.create({ doc: text, extensions: this.extensions() }));
      element("findings").replaceChildren();
    }
    const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
    if (text !== this.text())
      this.view.dispatch({ changes: difference(this.text(), text), annotations });
    this.view.dispatch({
      selection: { anchor: offsetOf(this.view.state.doc, cursor) },
      annotations,
    });
  }

  /** Marks the statement whose position is shown. Nothing is redrawn under an input method. */
  private markStatement(cause: ChangeCause): void {
    const { view: position, state } = this.controller;
    if (state.posed || this.view.composing) return;
    const span = position ? spanOf(this.view.state.doc, position.statement) : { from: 0, to: 0 };
    this.view.dispatch({
      effects: statementMarks.replaceWith([{ ...span, className: "statement" }]),
    });
    if (cause === "typed") return;
    if (cause === "opened") {
      this.view.contentDOM.ariaLabel = say("record");
      this.analyseText(0);
    }
    this.scrollTo(span.to);
  }

  /** Brings the line at `offset` into view. Only the text scrolls, and not the page around it. */
  private scrollTo(offset: number): void {
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(Math.min(offset, view.state.doc.length)),
      write: ({ top, bottom }, { scrollDOM }) => {
        const leastScroll = bottom + SCROLL_MARGIN - scrollDOM.clientHeight;
        scrollDOM.scrollTop = Math.min(top, Math.max(scrollDOM.scrollTop, leastScroll));
      },
    });
  }

  private takeUpdate({ docChanged, selectionSet, transactions }: ViewUpdate): void {
    const isFromController = transactions.some((transaction) =>
      transaction.annotation(Transaction.remote),
    );
    if (!isFromController) {
      if (!this.takesTyping() || !(docChanged || selectionSet)) return;
      this.sendToController();
    }
    if (docChanged) this.analyseText(TYPING_PAUSE);
  }

  private takeComposedText(): void {
    if (!this.takesTyping()) return;
    this.sendToController();
    this.analyseText(TYPING_PAUSE);
  }

  /** Typing counts unless an input method is still composing it, or a problem hides the text. */
  private takesTyping(): boolean {
    return !this.view.composing && !this.controller.state.posed;
  }

  private sendToController(): void {
    const { doc, selection } = this.view.state;
    const change = { text: doc.toString(), cursor: caretAt(doc, selection.main.head) };
    startTask(() => this.controller.change("typed", change));
  }

  /** Highlights the text now, and checks it after `delay` milliseconds with no further change. */
  private analyseText(delay: number): void {
    startTask(() => this.highlight());
    clearTimeout(this.checkTimer);
    checkingEngine.stop();
    this.checkTimer = window.setTimeout(() => {
      startTask(() => this.showDiagnostics());
    }, delay);
  }

  private async highlight(): Promise<void> {
    const { doc } = this.view.state;
    await quickEngine.idle();
    if (!this.isSettledAt(doc)) return;
    const tokens = await quickEngine.ask("highlight", { text: doc.toString() });
    if (!this.isSettledAt(doc)) return;
    const marks = tokens.map(({ start, length, kind }) => {
      const from = offsetOf(doc, start);
      return { from, to: from + length, className: kind };
    });
    this.view.dispatch({ effects: tokenMarks.replaceWith(marks) });
  }

  /** Underlines what is wrong in the text, and lists it below. */
  private async showDiagnostics(): Promise<void> {
    const { doc } = this.view.state;
    const found = await checkingEngine.ask("diagnostics", { text: doc.toString() });
    if (!this.isSettledAt(doc)) return;
    const underlines = found.map((diagnostic) => this.underline(doc, diagnostic));
    this.view.dispatch(setDiagnostics(this.view.state, underlines));
    const items = found
      .slice(0, MAX_LISTED_DIAGNOSTICS)
      .map((diagnostic) => this.listItem(doc, diagnostic));
    replaceKeepingFocus(element("findings"), items, () => {
      this.view.focus();
    });
    await this.afterChecking?.();
  }

  private underline(doc: Text, diagnostic: EditorDiagnostic): Diagnostic {
    return {
      ...spanOf(doc, diagnostic.range),
      severity: diagnostic.severity,
      message: diagnostic.message,
      renderMessage: () => make("span", {}, prose(diagnostic.message)),
      source: diagnostic.code,
      actions: this.fixActions(doc, diagnostic),
    };
  }

  private listItem(doc: Text, diagnostic: EditorDiagnostic): HTMLElement {
    const { start } = diagnostic.range;
    const place = button(`${start.line + 1}:${start.character + 1}`, () => {
      const anchor = Math.min(offsetOf(doc, start), this.view.state.doc.length);
      this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
      this.view.focus();
    });
    const message = make("p", {}, prose(diagnostic.message));
    const fixes = this.fixActions(doc, diagnostic).map(({ name, apply }) =>
      button(prose(name), apply),
    );
    return make("li", { className: diagnostic.severity }, place, message, ...fixes);
  }

  /** A diagnostic's fix, if it has one. It does nothing once the text is no longer `doc`. */
  private fixActions(doc: Text, { fix }: EditorDiagnostic): FixAction[] {
    if (!fix) return [];
    const apply = (): void => {
      if (doc !== this.view.state.doc) return;
      this.view.dispatch({ changes: { ...spanOf(doc, fix.range), insert: fix.text } });
    };
    return [{ name: fix.title, apply }];
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { doc } = context.state;
    const isWanted = context.explicit || context.matchBefore(/[\w(>]$/) !== null;
    if (this.view.composing || !isWanted) return null;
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
}
