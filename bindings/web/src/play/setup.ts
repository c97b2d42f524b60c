// Sets a position up by tapping. The record is left alone, and the result opens as a new one.
import { quickEngine } from "../engine/engine";
import type { StoneSetup } from "../engine/protocol";
import { showIf } from "../page/dom";
import { onClick, startTask } from "../page/tasks";
import { type PageState, recordOnBoard } from "../state/state";
import { getState, update, watch } from "../state/store";
import { openText } from "../state/workspace";

async function beginSetup(): Promise<void> {
  const stones = await quickEngine.ask("stones", { state: recordOnBoard(getState()) });
  update({ setup: { stones }, taps: [], here: {} });
}

function change(edit: (stones: StoneSetup) => Partial<StoneSetup>): void {
  const { setup } = getState();
  if (setup) update({ setup: { ...setup, stones: { ...setup.stones, ...edit(setup.stones) } } });
}

/** Turns an empty cell black, a black one white, and a white one empty. */
export function cycleStone(cell: string): void {
  change(({ stones: { [cell]: old, ...others } }) => {
    if (old === "white") return { stones: others };
    return { stones: { ...others, [cell]: old === "black" ? "white" : "black" } };
  });
}

export function clearSetup(): void {
  change(() => ({ stones: {} }));
}

export function swapFirstPlayer(): void {
  change(({ first }) => ({ first: first === "black" ? "white" : "black" }));
}

export function cancelSetup(): void {
  update({ setup: undefined });
}

export async function finishSetup(): Promise<void> {
  const { setup, screen } = getState();
  if (!setup) return;
  const { record, fault } = await quickEngine.ask("arrange", { setup: setup.stones, screen });
  if (fault !== null) throw new Error(fault);
  // The computer would move at once if it were its turn, and spoil the position.
  await openText({ text: record, opponent: null });
}

async function draw({ setup, screen }: PageState): Promise<void> {
  if (!setup) return;
  const arranged = await quickEngine.ask("arrange", { setup: setup.stones, screen });
  const latest = getState().setup;
  if (latest) update({ setup: { ...latest, arranged } });
}

export function startSetup(): void {
  onClick("set-up", beginSetup);
  // The stones are kept only once the position is finished.
  addEventListener("beforeunload", (event) => {
    if (getState().setup) event.preventDefault();
  });
  watch(
    (state) => [state.setup?.stones, state.screen, state.language],
    (state) => {
      startTask(() => draw(state));
    },
  );
  watch(
    (state) => [state.shown?.view?.hasSetup],
    ({ shown }) => {
      showIf("set-up", shown?.view?.hasSetup === true);
    },
  );
}
