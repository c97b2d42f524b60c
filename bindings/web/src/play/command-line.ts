// The command line, which takes what the REPL takes. Under a question it takes only moves.
import { showOpenDialog } from "../dialogs/open";
import { saveFigure, saveRecord } from "../dialogs/share";
import { StoppedError } from "../engine/engine";
import type { LineOutcome } from "../engine/protocol";
import { element, showIf } from "../page/dom";
import { clearLog, log } from "../page/log";
import { TaskQueue, errorMessage, onClick, onInput, onSubmit } from "../page/tasks";
import { changeRecord, positionShown } from "../state/position";
import { runSearch } from "../state/searches";
import { currentQuestion, recordOnBoard, whoseTurn } from "../state/state";
import { getState, update, watch } from "../state/store";
import { openText } from "../state/workspace";
import { say } from "../words/language";
import { findMistakes, giveHint } from "./advice";
import { setOpponent } from "./computer";

/** The code of a key that an input method has taken. */
const COMPOSITION_KEY_CODE = 229;

const field = element("line", HTMLTextAreaElement);
const history: string[] = [];
/** Lines that are typed ahead wait their turn here. */
const queue = new TaskQueue();
/** How many lines back in the history the arrow keys have gone. */
let linesBack = 0;
/** The lines of a block or a diagram that is not whole yet. */
let unfinished = "";

function pressKey(event: KeyboardEvent): void {
  // Safari ends a composition before it sends the key that ended it.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const isComposing = event.isComposing || event.keyCode === COMPOSITION_KEY_CODE;
  if (isComposing || event.shiftKey) return;
  // The arrow keys move within a text that has been typed, and otherwise through the history.
  const recalls = linesBack > 0 || field.value === "";
  if (event.key === "Enter") field.form?.requestSubmit();
  else if (event.key === "Escape") dropUnfinished();
  else if (event.key === "ArrowUp" && recalls) recall(linesBack + 1);
  else if (event.key === "ArrowDown" && recalls) recall(linesBack - 1);
  else return;
  event.preventDefault();
}

function recall(lines: number): void {
  linesBack = Math.max(0, Math.min(history.length, lines));
  field.value = history[history.length - linesBack] ?? "";
}

function submit(): Promise<void> {
  const line = field.value;
  field.value = "";
  linesBack = 0;
  if (line.trim() !== "") history.push(line);
  return queue.add(() => enter(line));
}

async function enter(typed: string): Promise<void> {
  // No line of a block starts with a colon, so a command is a way out of one.
  if (/^\s*[:：]/.test(typed)) dropUnfinished();
  const line = unfinished + typed;
  if (line.trim() === "") return;
  log(typed, "typed");
  setUnfinished("");
  try {
    await positionShown();
    const record = recordOnBoard(getState());
    const isComputersTurn = whoseTurn(getState()) === "computer";
    const outcome = await runSearch("line", "enter", { state: record, line });
    const isMove = outcome.kind === "changed" && outcome.moved;
    if (isMove && isComputersTurn) throw new Error(say("computersTurn"));
    const isOutdated = outcome.kind === "changed" && recordOnBoard(getState()).text !== record.text;
    if (isOutdated) throw new Error(say("lineOutdated"));
    await carryOut(line, outcome);
  } catch (error) {
    log(error instanceof StoppedError ? say("stopped") : errorMessage(error), "wrong");
  }
  if (document.activeElement === field) field.scrollIntoView({ block: "nearest" });
}

function setUnfinished(lines: string): void {
  unfinished = lines;
  const example = currentQuestion(getState()) ? "moveExample" : "lineExample";
  field.placeholder = say(lines === "" ? example : "goOn");
  showIf("drop-block", lines !== "");
}

function dropUnfinished(): void {
  if (unfinished !== "") log(say("blockDropped"));
  setUnfinished("");
}

/** Does what the engine has made of a line. */
async function carryOut(line: string, outcome: LineOutcome): Promise<void> {
  switch (outcome.kind) {
    case "unfinished":
      setUnfinished(`${line}\n`);
      return;
    case "changed":
      if (outcome.change.said !== "") log(outcome.change.said);
      return changeRecord(outcome.moved ? "moved" : "navigated", outcome.change);
    case "said":
      if (outcome.said !== "") log(outcome.said);
      return;
    case "open":
      return openText({ text: outcome.text });
    case "opponent":
      setOpponent(outcome.side);
      if (outcome.seconds !== null) update({ strength: { seconds: outcome.seconds } });
      return;
    case "hint":
      return giveHint(outcome.seconds);
    case "mistakes":
      return findMistakes();
    case "load":
      return showOpenDialog();
    case "save":
      saveRecord(outcome.file);
      return;
    case "draw":
      return saveFigure(outcome.file);
  }
}

export function startCommandLine(): void {
  onSubmit("typing", submit);
  onClick("drop-block", dropUnfinished);
  onInput("line", () => {
    linesBack = 0;
  });
  field.addEventListener("keydown", pressKey);
  // A block that was begun in one record must not swallow what is typed in the next.
  watch((state) => [state.shown?.view?.record, state.work.question], dropUnfinished);
  // What was said of the text could give a question's answer away.
  watch((state) => [state.opened, state.work.question], clearLog);
  watch(
    (state) => [state.language],
    () => {
      setUnfinished(unfinished);
    },
  );
}
