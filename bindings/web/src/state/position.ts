// Keeps the view of the position in step with the record on the board.
import { quickEngine } from "../engine/engine";
import type { TextCursor } from "../engine/protocol";
import { errorMessage } from "../page/tasks";
import {
  type ChangeCause,
  type PageState,
  type Shown,
  type ViewRequest,
  recordOnBoard,
  withRecordOnBoard,
} from "./state";
import { getState, until, update, watch } from "./store";
import { isSameCursor } from "./work";

/** A new text or a new cursor. What is left out stays as it is. */
export interface RecordEdit {
  text?: string | null;
  cursor?: TextCursor;
}

let isFetching = false;

function requestOf(state: PageState): ViewRequest {
  const { taps, screen, language } = state;
  return { record: recordOnBoard(state), taps, screen, language };
}

/** Whether a request is for the record and the taps that are on the board, on whatever screen. */
function isForBoard(request: ViewRequest | undefined, state: PageState): boolean {
  return request?.record === recordOnBoard(state) && request.taps === state.taps;
}

function isUpToDate(state: PageState): boolean {
  const request = state.shown?.request;
  return (
    isForBoard(request, state) &&
    request?.screen === state.screen &&
    request.language === state.language
  );
}

/** Settles once the position that is shown is that of the record on the board. */
export function positionShown(): Promise<void> {
  return until((state) => isForBoard(state.shown?.request, state));
}

/** Gives the record on the board a new text or cursor, and waits until its position is shown. */
export function changeRecord(cause: ChangeCause, { text, cursor }: RecordEdit): Promise<void> {
  const state = getState();
  const old = recordOnBoard(state);
  const record = { ...old, text: text ?? old.text, cursor: cursor ?? old.cursor };
  update({ ...withRecordOnBoard(state, record), cause, taps: [] });
  return positionShown();
}

/**
 * The part of the state to be changed when another record altogether comes onto the board. It drops
 * all that was known of the last one.
 */
export function clearedBoard(): Partial<PageState> {
  return {
    cause: "opened",
    taps: [],
    screen: { ...getState().screen, area: null },
    shown: undefined,
    position: undefined,
    here: {},
    verdict: undefined,
    exhibit: undefined,
    setup: undefined,
    review: undefined,
  };
}

/** Asks for views until the latest is shown. Of many quick changes, only the last is worth one. */
async function fetchViews(): Promise<void> {
  if (isFetching) return;
  isFetching = true;
  while (!isUpToDate(getState())) {
    const request = requestOf(getState());
    const { record, taps, screen } = request;
    const shown = await quickEngine.ask("view", { state: record, taps, screen }).then(
      (view): Shown => ({ request, view }),
      (error: unknown): Shown => ({ request, error: errorMessage(error) }),
    );
    if (isForBoard(request, getState())) show(shown);
  }
  isFetching = false;
}

function show(shown: Shown): void {
  const { record } = shown.request;
  const cursor = shown.view?.cursor ?? record.cursor;
  const { position } = getState();
  if (position?.text === record.text && isSameCursor(position.cursor, cursor)) update({ shown });
  else update({ shown, position: { ...record, cursor }, here: {} });
}

export function startPosition(): void {
  watch(
    (state) => [recordOnBoard(state), state.taps, state.screen, state.language],
    () => void fetchViews(),
  );
}
