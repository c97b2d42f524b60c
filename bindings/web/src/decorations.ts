// What the editor marks in the text: tokens, stones, and the statement whose position is shown.
import { type Extension, StateEffect, type StateEffectType, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Caret, Range } from "./protocol";

export function offset(text: Text, caret: Caret): number {
  if (caret.line >= text.lines) return text.length;
  const line = text.line(caret.line + 1);
  return Math.min(line.from + caret.character, line.to);
}

export function span(text: Text, range: Range): { from: number; to: number } {
  return { from: offset(text, range.start), to: offset(text, range.end) };
}

export function caret(text: Text, at: number): Caret {
  const line = text.lineAt(at);
  return { line: line.number - 1, character: at - line.from };
}

/** Marks that move with the text until an effect replaces them. */
class Layer {
  private readonly effect: StateEffectType<DecorationSet> = StateEffect.define();
  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) => effects.reduce((kept, effect) => (effect.is(this.effect) ? effect.value : kept), marks.map(changes)),
    provide: (field) => EditorView.decorations.from(field),
  });

  /** Each mark is its start, its end and its class. */
  set(marks: [number, number, string][]): StateEffect<DecorationSet> {
    const ranges = marks.filter(([from, to]) => from < to).map(([from, to, name]) => Decoration.mark({ class: name }).range(from, to));
    return this.effect.of(Decoration.set(ranges, true));
  }
}

export const tokens = new Layer();
export const statement = new Layer();

const stones = new MatchDecorator({ regexp: /[●○]/g, decoration: ([stone]) => Decoration.mark({ class: stone === "●" ? "black" : "white" }) });

class Stones {
  marks: DecorationSet;

  constructor(view: EditorView) {
    this.marks = stones.createDeco(view);
  }

  update(update: ViewUpdate): void {
    this.marks = stones.updateDeco(update, this.marks);
  }
}

export const decorations: Extension = [ViewPlugin.fromClass(Stones, { decorations: (plugin) => plugin.marks }), tokens.field, statement.field];
