// Keeps the value of each move on the board, for as long as Values is switched on.
import type { CellValues, RecordState } from "../engine/protocol";
import { element, showIf } from "../page/dom";
import { onClick, startTask } from "../page/tasks";
import { runSearch, stopSearch } from "../state/searches";
import { type PageState, whoseTurn } from "../state/state";
import { getState, update, updateHere, watch } from "../state/store";
import { say } from "../words/language";

/** The position whose moves are to be valued, if any is. A question's never are. */
function positionToValue(state: PageState): RecordState | undefined {
  const isWanted =
    state.showsValues && whoseTurn(state) === "user" && !state.position?.posed && !state.exhibit;
  return isWanted ? state.position : undefined;
}

function findValues(state: PageState): void {
  const position = positionToValue(state);
  updateHere({ values: undefined });
  if (!position) {
    stopSearch("values");
    return;
  }
  const show = (values: CellValues | null): void => {
    if (values && positionToValue(getState()) === position) updateHere({ values });
  };
  startTask(async () => {
    const job = { state: position, taps: state.taps };
    show(
      await runSearch("values", "values", job, {
        onProgress: ({ values }) => {
          show(values);
        },
      }),
    );
  });
}

function showLegend({ showsValues, shown }: PageState): void {
  element("values").ariaPressed = String(showsValues);
  element("legend").textContent = say(shown?.view?.solitaire ? "turnsLegend" : "valuesLegend");
  showIf("legend", showsValues);
}

export function startValues(): void {
  onClick("values", () => {
    update({ showsValues: !getState().showsValues });
  });
  watch((state) => [positionToValue(state), state.taps.join(" "), state.language], findValues);
  watch((state) => [state.showsValues, state.shown?.view?.solitaire, state.language], showLegend);
}
