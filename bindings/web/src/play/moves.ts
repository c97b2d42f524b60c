// The user's moves and steps on the board.
import { quickEngine } from "../engine/engine";
import type { Destination, TapOutcome, TextCursor } from "../engine/protocol";
import { TaskQueue, errorMessage } from "../page/tasks";
import { changeRecord, positionShown } from "../state/position";
import { type PageState, questionOnBoard, recordOnBoard, whoseTurn } from "../state/state";
import { getState, update, updateHere } from "../state/store";
import { say } from "../words/language";
import { cycleStone } from "./setup";

const queue = new TaskQueue();

/**
 * Runs something that changes the record on the board, after all that was asked for before it. So
 * quick taps, keys and the computer's move each see the position that the last one left.
 */
export function inTurn(task: (state: PageState) => Promise<void>): Promise<void> {
  return queue.add(async () => {
    await positionShown();
    await task(getState());
  });
}

/** The engine's answer, unless another record has come onto the board while it was awaited. */
export async function unlessOutdated<Result>(asked: Promise<Result>): Promise<Result | undefined> {
  const record = recordOnBoard(getState());
  const result = await asked;
  return record === recordOnBoard(getState()) ? result : undefined;
}

export async function goTo(to: Destination): Promise<void> {
  const job = { state: recordOnBoard(getState()), to };
  const cursor = await unlessOutdated(quickEngine.ask("go", job));
  if (cursor) await changeRecord("navigated", { cursor });
}

/** Steps into one of the record's lines. */
export function followBranch(cursor: TextCursor): Promise<void> {
  return inTurn(() => changeRecord("navigated", { cursor }));
}

/** Makes a move that a button has offered, if the position is still the one that it was for. */
export function enterMove(line: string): Promise<void> {
  const { position } = getState();
  return inTurn(async (state) => {
    if (state.position !== position) return;
    const job = { state: recordOnBoard(state), line };
    const outcome = await unlessOutdated(quickEngine.ask("enter", job));
    if (outcome?.kind === "changed") await changeRecord("moved", outcome.change);
  });
}

export function cancelTaps(): void {
  updateHere({ bubble: undefined });
  if (getState().taps.length > 0) update({ taps: [] });
}

/** Does what a tap on a cell means. If that is nothing, the board itself says why. */
export function tap(cell: string): Promise<void> {
  // A phone leaves the focus in the editor when a button is tapped.
  if (getState().isEditing) update({ isEditing: false });
  return inTurn(async (state) => {
    const sayOnBoard = (text: string): void => {
      updateHere({ bubble: { cell, text, options: [] } });
    };
    updateHere({ bubble: undefined, stage: undefined });
    if (state.setup) cycleStone(cell);
    else if (!state.shown?.view) sayOnBoard(say("noPositionYet"));
    else if (questionOnBoard(state)?.still) sayOnBoard(say("notByTapping"));
    else if (whoseTurn(state) === "computer") sayOnBoard(say("computersTurn"));
    else if (state.taps.includes(cell)) cancelTaps();
    else
      await tapToMove(cell, state).catch((error: unknown) => {
        // An error goes on to list the legal moves, which the green dots already show.
        const [reason = ""] = errorMessage(error).split("\n");
        sayOnBoard(reason);
      });
  });
}

async function tapToMove(cell: string, state: PageState): Promise<void> {
  const taps = [...state.taps, cell];
  const asked = quickEngine.ask("tap", { state: recordOnBoard(state), taps });
  const outcome: TapOutcome | undefined = await unlessOutdated(asked);
  if (outcome?.kind === "moved") await changeRecord("moved", outcome.change);
  if (outcome?.kind === "unfinished") update({ taps });
  if (outcome?.kind === "ambiguous") {
    updateHere({ bubble: { cell, text: say("whichMove"), options: outcome.options } });
  }
}
