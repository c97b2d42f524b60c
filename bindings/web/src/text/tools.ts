// The buttons that work on the whole text: Format and Check.
import { quickEngine } from "../engine/engine";
import { log } from "../page/log";
import { onClick } from "../page/tasks";
import { inTurn, unlessOutdated } from "../play/moves";
import { changeRecord, positionShown } from "../state/position";
import { runSearch } from "../state/searches";
import { getState, tell } from "../state/store";

/** Respells the text, and leaves the board at the same position. */
function format(): Promise<void> {
  return inTurn(async ({ work }) => {
    const change = await unlessOutdated(quickEngine.ask("format", { state: work.document }));
    if (change && getState().work.question === null) await changeRecord("navigated", change);
  });
}

/** Checks the text with the whole budget, logs all that is said, and tells the verdict. */
async function checkInFull(): Promise<void> {
  await positionShown();
  const job = { text: getState().work.document.text };
  const { said, headline, holds } = await runSearch("check", "check", job);
  log(said);
  tell({ text: headline, isError: !holds });
}

export function startTextTools(): void {
  onClick("format", format);
  onClick("check", checkInFull);
}
