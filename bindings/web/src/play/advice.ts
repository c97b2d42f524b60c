// What the user asks the solvers for: a hint, a solution, and the mistakes of a game.
import { quickEngine } from "../engine/engine";
import type { RecordState } from "../engine/protocol";
import { element } from "../page/dom";
import { onClick } from "../page/tasks";
import { whyOffer } from "../state/message";
import { changeRecord, positionShown } from "../state/position";
import { isSearching, runSearch, stopSearch } from "../state/searches";
import { type PageState, type SearchKind, proofInUse, recordOnBoard } from "../state/state";
import { getState, tell, update, updateHere, watch } from "../state/store";
import { type Word, say } from "../words/language";
import { inTurn, unlessOutdated } from "./moves";

/** The searches that a change of the text makes pointless, each with the name of its button. */
const SEARCHES_OF_THE_TEXT: [SearchKind, Word][] = [
  ["solve", "solve"],
  ["mistakes", "findMistakes"],
  ["check", "check"],
];

/** The state once every tap and key so far has taken effect, so that advice is on that position. */
async function settledState(): Promise<PageState> {
  await inTurn(() => Promise.resolve());
  return getState();
}

export async function giveHint(seconds: number | null = null): Promise<void> {
  const asked = await settledState();
  const at = recordOnBoard(asked);
  const options = { bytes: proofInUse(asked)?.bytes };
  const { said, cells, proved } = await runSearch("hint", "hint", { state: at, seconds }, options);
  if (getState().position !== asked.position) return;
  const offers = proved ? [whyOffer({ position: at })] : [];
  updateHere({ notice: { text: said, offers }, hinted: cells });
}

/** Solves the position. The user may look at others meanwhile, and is then told which was solved. */
async function solve(): Promise<void> {
  const asked = await settledState();
  const at = recordOnBoard(asked);
  const { said, line } = await runSearch("solve", "solve", { state: at });
  await positionShown();
  if (recordOnBoard(getState()).text !== at.text) return;
  const turn = asked.shown?.view?.turns.current ?? 0;
  const hasMovedOn = getState().position !== asked.position;
  tell({
    text: hasMovedOn ? say("solvedEarlier", { turn, said }) : said,
    offers: [
      whyOffer({ position: at }),
      { label: say("writeSolution"), action: { kind: "writeSolution", at, line } },
    ],
  });
}

/** Writes a value and its best play into the record, at the position that was solved. */
export function writeSolution(at: RecordState, line: string): Promise<void> {
  return inTurn(async (state) => {
    if (recordOnBoard(state).text !== at.text) return;
    const outcome = await unlessOutdated(quickEngine.ask("enter", { state: at, line }));
    if (outcome?.kind === "changed") await changeRecord("navigated", outcome.change);
  });
}

export async function findMistakes(): Promise<void> {
  const before = await settledState();
  const asked = recordOnBoard(before);
  const mistakes = await runSearch("mistakes", "mistakes", { state: asked });
  await inTurn(async (state) => {
    if (recordOnBoard(state).text !== asked.text) return;
    if (mistakes.change) await changeRecord("navigated", mistakes.change);
    const record = mistakes.change ? getState().position : before.position;
    if (record) update({ review: { record, mistakes } });
    updateHere({ notice: undefined });
  });
}

/** Ends a search that no longer has a point, and says so. */
function dropSearch(kind: SearchKind, notice: string): void {
  if (!isSearching(kind)) return;
  stopSearch(kind);
  tell({ text: notice });
}

export function startAdvice(): void {
  onClick("hint", () => giveHint());
  onClick("solve", solve);
  watch(
    (state) => [state.position],
    () => {
      dropSearch("hint", say("hintDropped"));
    },
  );
  watch(
    (state) => [state.position?.text],
    () => {
      for (const [kind, word] of SEARCHES_OF_THE_TEXT) {
        dropSearch(kind, say("searchDropped", { name: say(word) }));
      }
    },
  );
  watch(
    (state) => [state.shown?.view?.over],
    ({ shown }) => {
      const isOpen = shown?.view?.over === false;
      for (const id of ["hint", "solve"]) element(id, HTMLButtonElement).disabled = !isOpen;
    },
  );
}
