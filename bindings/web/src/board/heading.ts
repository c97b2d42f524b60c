// What stands above the board: the game, what a player must bring about, and the state of play.
import { drawing, element, showIf, stones } from "../page/dom";
import { type PageState, questionOnBoard } from "../state/state";
import { watch } from "../state/store";

function show(state: PageState): void {
  const view = state.shown?.view;
  if (!view) return;
  const question = questionOnBoard(state);
  // The state of play may be just what a question asks for, as the score is.
  const hidesStatus = question?.asks === true && (!view.back || question.still !== null);
  const title = question ? null : view.title;
  element("title").replaceChildren(stones(title ?? ""));
  element("brief").replaceChildren(stones(view.brief));
  element("objective").replaceChildren(stones(view.objective));
  element("status").replaceChildren(stones(hidesStatus || state.setup ? "" : view.status));
  element("targets").replaceChildren(...view.targets.map(drawing));
  showIf("title", title !== null);
  showIf("status", !question?.still);
}

export function startHeading(): void {
  watch((state) => [state.shown?.view, questionOnBoard(state), state.setup], show);
}
