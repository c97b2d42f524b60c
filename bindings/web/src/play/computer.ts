// The computer as an opponent. It thinks whenever the state says that it is its turn, and about just
// that position, so nothing else that the user does can leave it idle or make it start again.
import { StoppedError } from "../engine/engine";
import type { ComputerStrength, RecordChange, RecordState, Side } from "../engine/protocol";
import { element, showIf } from "../page/dom";
import { onInput, startTask } from "../page/tasks";
import { changeRecord } from "../state/position";
import { runSearch, stopSearch } from "../state/searches";
import { type PageState, proofInUse, recordOnBoard, whoseTurn } from "../state/state";
import { loadPreference, savePreference } from "../state/storage";
import { getState, until, update, updateHere, watch } from "../state/store";
import { say } from "../words/language";
import { inTurn } from "./moves";

const STRENGTHS = ["random", "hasty", "strong", "patient"] as const;

const sideMenu = element("opponent", HTMLSelectElement);
const strengthMenu = element("strength", HTMLSelectElement);

/** The side that a menu's value names, or null for `off`. */
export function sideNamed(value: string | null): Side | null {
  return value === "black" || value === "white" ? value : null;
}

/** Sets how well the computer plays, for later visits too. A name that is none is ignored. */
export function chooseStrength(name: string | null): void {
  const strength = STRENGTHS.find((known) => known === name);
  if (!strength) return;
  savePreference("strength", strength);
  update({ strength });
}

/** Lets the computer take a side, or with none, stops it playing. */
export function setOpponent(opponent: Side | null): void {
  const { work, shown } = getState();
  if (shown?.view?.solitaire) throw new Error(say("onePlayer"));
  savePreference("opponent", opponent ?? "off");
  update({ work: { ...work, document: { ...work.document, opponent } } });
}

/** Ends the computer's wait for the editor, or has it try again after a failure. */
export function letComputerPlay(): void {
  updateHere({ notice: undefined });
  if (getState().isEditing) update({ isEditing: false });
  else think(getState());
}

/** Makes the computer play a guess at once. */
export function hurryComputer(): void {
  think(getState(), "hasty");
}

/** The position in which the computer is to move, if it is. */
function computersPosition(state: PageState): RecordState | undefined {
  return whoseTurn(state) === "computer" ? state.position : undefined;
}

/** Starts the search for the computer's move, or if it is not to move, ends any that is running. */
function think(state: PageState, strength?: ComputerStrength): void {
  const position = computersPosition(state);
  if (!position) {
    stopSearch("reply");
    return;
  }
  startTask(async () => {
    const change = await findReply(
      position,
      strength ?? (position.posed ? "patient" : state.strength),
    );
    // The user's own move is shown to its end first.
    await until(({ here }) => here.stage === undefined);
    await inTurn(async (latest) => {
      if (computersPosition(latest) !== position) return;
      await changeRecord("replied", change);
      updateHere({ computersMove: change.said });
    });
  });
}

/** The computer's move. If the search fails, as it may for lack of memory, it is a guess. */
async function findReply(position: RecordState, strength: ComputerStrength): Promise<RecordChange> {
  // A question is defended in the same way each time that it is tried.
  const seed = position.posed ? 0 : Math.floor(Math.random() * 2 ** 32);
  try {
    const options = { bytes: proofInUse(getState())?.bytes };
    return await runSearch("reply", "reply", { state: position, strength, seed }, options);
  } catch (error) {
    if (error instanceof StoppedError || strength === "hasty") throw error;
    return findReply(position, "hasty");
  }
}

function showMenus(state: PageState): void {
  const { opponent } = recordOnBoard(state);
  sideMenu.value = opponent ?? "off";
  if (typeof state.strength === "string") strengthMenu.value = state.strength;
  showIf("strength", Boolean(opponent));
  showIf("versus", state.shown?.view?.solitaire !== true);
}

export function startComputer(): void {
  chooseStrength(loadPreference("strength"));
  onInput("opponent", () => {
    setOpponent(sideNamed(sideMenu.value));
  });
  onInput("strength", () => {
    chooseStrength(strengthMenu.value);
  });
  watch(
    (state) => [recordOnBoard(state).opponent, state.strength, state.shown?.view?.solitaire],
    showMenus,
  );
  watch(
    (state) => [computersPosition(state), state.strength],
    (state) => {
      think(state);
    },
  );
}
