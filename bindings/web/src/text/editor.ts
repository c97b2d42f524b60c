// The editor of the document's text. It follows the state, and what is typed changes that.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { linter } from "@codemirror/lint";
import { type ChangeSpec, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate, keymap, lineNumbers } from "@codemirror/view";
import type { RecordState } from "../engine/protocol";
import { element } from "../page/dom";
import { startTask } from "../page/tasks";
import { changeRecord } from "../state/position";
import type { PageState } from "../state/state";
import { getState, tell, update, watch } from "../state/store";
import { MAX_TEXT_LENGTH } from "../state/work";
import { say } from "../words/language";
import { completion } from "./completion";
import { caretAt, decorations, offsetOf, spanOf, statementMarks } from "./decorations";
import { analyseText } from "./findings";

/** How long typing must pause before the text is checked, in milliseconds. */
const TYPING_PAUSE = 350;
/** The pixels that are kept in view below the statement whose position is shown. */
const SCROLL_MARGIN = 8;

const view = new EditorView({ parent: element("editor") });
/** The document as the editor itself last left it, which it need not follow. */
let typedDocument: RecordState | undefined;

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
  if (!fits) tell({ text: say("tooLong"), isError: true });
  return fits;
}

function extensions(): Extension {
  return [
    lineNumbers(),
    history(),
    completion(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    linter(null),
    decorations,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ tabindex: "0" }),
    EditorView.updateListener.of(takeUpdate),
    EditorView.domEventHandlers({
      compositionend: () => {
        setTimeout(takeComposedText);
      },
      focus: () => {
        update({ isEditing: true });
      },
      blur: () => {
        update({ isEditing: false });
      },
    }),
    EditorState.changeFilter.of(fitsLimit),
  ];
}

/** Starts afresh with the text of the work that has just been opened, with no history to undo. */
function openDocument({ work }: PageState): void {
  view.setState(EditorState.create({ doc: work.document.text, extensions: extensions() }));
  element("findings").replaceChildren();
}

/** Takes over a text and a cursor that were changed elsewhere. */
function followDocument({ work: { document } }: PageState): void {
  if (document === typedDocument) return;
  const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
  const text = view.state.doc.toString();
  if (document.text !== text)
    view.dispatch({ changes: difference(text, document.text), annotations });
  view.dispatch({ selection: { anchor: offsetOf(view.state.doc, document.cursor) }, annotations });
}

/** Marks the statement whose position is shown. Nothing is redrawn under an input method. */
function markStatement({ shown, work, cause }: PageState): void {
  if (shown?.request.record !== work.document || view.composing) return;
  const span = shown.view ? spanOf(view.state.doc, shown.view.statement) : { from: 0, to: 0 };
  view.dispatch({ effects: statementMarks.replaceWith([{ ...span, className: "statement" }]) });
  if (cause !== "typed") scrollTo(span.to);
}

/** Brings the line at `offset` into view. Only the text scrolls, and not the page around it. */
function scrollTo(offset: number): void {
  view.requestMeasure({
    read: () => view.lineBlockAt(Math.min(offset, view.state.doc.length)),
    write: ({ top, bottom }, { scrollDOM }) => {
      const leastScroll = bottom + SCROLL_MARGIN - scrollDOM.clientHeight;
      scrollDOM.scrollTop = Math.min(top, Math.max(scrollDOM.scrollTop, leastScroll));
    },
  });
}

function takeUpdate({ docChanged, selectionSet, transactions }: ViewUpdate): void {
  const isFromState = transactions.some((transaction) =>
    transaction.annotation(Transaction.remote),
  );
  if (!isFromState) {
    if (!takesTyping() || !(docChanged || selectionSet)) return;
    sendToState();
  }
  if (docChanged) analyseText(view, TYPING_PAUSE);
}

function takeComposedText(): void {
  if (!takesTyping()) return;
  sendToState();
  analyseText(view, TYPING_PAUSE);
}

/** Typing counts unless an input method is still composing it, or something else hides the text. */
function takesTyping(): boolean {
  const { work, exhibit } = getState();
  return !view.composing && work.question === null && !exhibit;
}

function sendToState(): void {
  const { doc, selection } = view.state;
  const edit = { text: doc.toString(), cursor: caretAt(doc, selection.main.head) };
  startTask(() => changeRecord("typed", edit));
  typedDocument = getState().work.document;
}

export function startEditor(): void {
  watch((state) => [state.opened], openDocument);
  watch((state) => [state.opened, state.work.document], followDocument);
  watch((state) => [state.shown?.view?.statement], markStatement);
  watch(
    (state) => [state.opened, state.work.question === null, state.language],
    ({ work }) => {
      view.contentDOM.ariaLabel = say("record");
      if (work.question === null) analyseText(view, 0);
    },
  );
  // The state may end the editing, as a tap on the board does, and the keyboard must then go too.
  watch(
    (state) => [state.isEditing],
    ({ isEditing }) => {
      if (!isEditing && view.hasFocus) view.contentDOM.blur();
    },
  );
}
