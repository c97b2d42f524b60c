// Words on the board itself: why a tap did nothing, or which of several moves it is to make.
import { button, element, make, prose } from "../page/dom";
import { startTask } from "../page/tasks";
import { enterMove } from "../play/moves";
import type { PageState } from "../state/state";
import { updateHere, watch } from "../state/store";
import { say } from "../words/language";
import { cellButton, focusBoard } from "./board";

/** How long words that ask for nothing stay on the board, in milliseconds. */
const READING_TIME = 5000;

let timer: number | undefined;

function close(): void {
  updateHere({ bubble: undefined });
}

/** Whether a cell is in the upper half of the board's frame. */
function isHigh(name: string): boolean {
  const cell = cellButton(name)?.getBoundingClientRect();
  const frame = element("mat").getBoundingClientRect();
  return cell !== undefined && cell.top + cell.bottom < frame.top + frame.bottom;
}

function show({ here: { bubble } }: PageState): void {
  const box = element("bubble");
  clearTimeout(timer);
  if (!bubble) {
    if (box.contains(document.activeElement)) focusBoard();
    box.replaceChildren();
    return;
  }
  const buttons = bubble.options.map(({ label, line }) =>
    button(label, () => {
      startTask(() => enterMove(line));
    }),
  );
  const asks = buttons.length > 0;
  if (asks) buttons.push(button(say("cancel"), close));
  else timer = window.setTimeout(close, READING_TIME);

  // The bubble keeps to the half of the board that the tapped cell is not in.
  box.className = `${isHigh(bubble.cell) ? "low" : "high"} ${asks ? "asks" : ""}`;
  box.replaceChildren(make("p", {}, prose(bubble.text)), ...buttons);
  buttons[0]?.focus({ preventScroll: true });
}

export function startBubble(): void {
  watch((state) => [state.here.bubble], show);
}
