// What the editor marks in the text: tokens, stones, and the statement whose position is shown.
import {
  type Extension,
  StateEffect,
  type StateEffectType,
  StateField,
  type Text,
  type Transaction,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Caret, TextRange } from "../engine/protocol";

/** A stretch of the text, by its offsets. */
export interface Span {
  from: number;
  to: number;
}

/** A stretch of the text, and the class that it is given. */
export interface Mark extends Span {
  className: string;
}

/** The offset of a caret. One past the end of its line, or of the text, is at that end. */
export function offsetOf(text: Text, caret: Caret): number {
  if (caret.line >= text.lines) return text.length;
  const line = text.line(caret.line + 1);
  return Math.min(line.from + caret.character, line.to);
}

export function spanOf(text: Text, range: TextRange): Span {
  return { from: offsetOf(text, range.start), to: offsetOf(text, range.end) };
}

export function caretAt(text: Text, offset: number): Caret {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

/** Marks that move with the text until an effect replaces them. */
class MarkLayer {
  private readonly replacement: StateEffectType<DecorationSet> = StateEffect.define();
  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, transaction) => this.update(marks, transaction),
    provide: (field) => EditorView.decorations.from(field),
  });

  /** The effect that replaces the layer's marks. Empty marks are left out. */
  replaceWith(marks: Mark[]): StateEffect<DecorationSet> {
    const ranges = marks
      .filter(({ from, to }) => from < to)
      .map(({ from, to, className }) => Decoration.mark({ class: className }).range(from, to));
    return this.replacement.of(Decoration.set(ranges, true));
  }

  private update(marks: DecorationSet, transaction: Transaction): DecorationSet {
    let updated = marks.map(transaction.changes);
    for (const effect of transaction.effects) {
      if (effect.is(this.replacement)) updated = effect.value;
    }
    return updated;
  }
}

export const tokenMarks = new MarkLayer();
export const statementMarks = new MarkLayer();

const stoneMatcher = new MatchDecorator({
  regexp: /[●○]/g,
  decoration: ([stone]) => Decoration.mark({ class: stone === "●" ? "black" : "white" }),
});

/** Marks each stone in view, so that a black one looks black on a dark page too. */
class StoneMarker {
  marks: DecorationSet;

  constructor(view: EditorView) {
    this.marks = stoneMatcher.createDeco(view);
  }

  update(update: ViewUpdate): void {
    this.marks = stoneMatcher.updateDeco(update, this.marks);
  }
}

export const decorations: Extension = [
  ViewPlugin.fromClass(StoneMarker, { decorations: (plugin) => plugin.marks }),
  tokenMarks.field,
  statementMarks.field,
];
