// The stages of a move, such as each flip of a collapse: played on the board, and listed beside it.
import type { StageView } from "../engine/protocol";
import { button, element, make, showIf, stones } from "../page/dom";
import { type PageState, hasJustMoved, questionOnBoard } from "../state/state";
import { getState, updateHere, watch } from "../state/store";

/** How long each stage is shown, in milliseconds. */
const STAGE_TIME = 850;

/** The stages of the last move. Those that led to a question are for the student to work out. */
function stagesOf(state: PageState): StageView[] {
  const view = state.shown?.view;
  if (!view || (questionOnBoard(state) && !view.back)) return [];
  return view.stages;
}

/** Shows each stage in turn, until a tap or another position takes its place. */
async function play(stages: StageView[]): Promise<void> {
  for (const stage of stages) {
    updateHere({ stage });
    await new Promise((resolve) => setTimeout(resolve, STAGE_TIME));
    if (getState().here.stage !== stage) return;
  }
  updateHere({ stage: undefined });
}

/** A caption that plays the move again from its stage. */
function listItem(stage: StageView, index: number, stages: StageView[]): HTMLElement {
  return make(
    "li",
    {},
    button(stones(stage.caption), () => play(stages.slice(index))),
  );
}

export function startStages(): void {
  watch(
    (state) => [state.position, state.shown?.request.language],
    (state) => {
      const stages = stagesOf(state);
      showIf("stages", stages.length > 0);
      element("stage-list").replaceChildren(...stages.map(listItem));
    },
  );
  watch(
    (state) => [state.position],
    (state) => {
      const stages = stagesOf(state);
      if (hasJustMoved(state) && stages.length > 1) void play(stages);
    },
  );
}
