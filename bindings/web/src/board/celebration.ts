// Marks the moment of a win, with a banner and confetti over the board.
import { element, make } from "../page/dom";
import { messageFor } from "../state/message";
import { type PageState, currentQuestion, hasJustMoved } from "../state/state";
import { watch } from "../state/store";

const CONFETTI = 36;

/** The words for a win that has just been earned. One that is only looked at again gets none. */
function winJustEarned(state: PageState): string | undefined {
  const { tone, sentences } = messageFor(state);
  const isFresh = currentQuestion(state)?.asks ? state.verdict !== undefined : hasJustMoved(state);
  return tone === "win" && isFresh ? (sentences[0] ?? undefined) : undefined;
}

function confetto(): HTMLElement {
  const piece = make("i");
  piece.style.left = `${100 * Math.random()}%`;
  piece.style.background = `hsl(${360 * Math.random()} 80% 55%)`;
  piece.style.animationDelay = `${0.6 * Math.random()}s`;
  return piece;
}

export function startCelebration(): void {
  watch(
    (state) => [winJustEarned(state)],
    (state) => {
      const words = winJustEarned(state);
      const pieces = words
        ? [...Array.from({ length: CONFETTI }, confetto), make("b", {}, words)]
        : [];
      element("celebration").replaceChildren(...pieces);
    },
  );
}
