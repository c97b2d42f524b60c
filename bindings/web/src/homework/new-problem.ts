// A teacher's own sheets: makes a problem of the position on the board, adds it to a sheet, and
// takes one out again.
import { startHomework } from "../dialogs/new-game";
import { showShareDialog } from "../dialogs/share";
import { quickEngine } from "../engine/engine";
import type { PossibleDemand, RecordState } from "../engine/protocol";
import { dialog, element, make, prose } from "../page/dom";
import { onClick, onSubmit, showNote, startTask } from "../page/tasks";
import { sheetName } from "../state/saving";
import { runSearch, stopSearch } from "../state/searches";
import { readSheet, showQuestion } from "../state/sheet";
import { currentQuestion, recordOnBoard } from "../state/state";
import { loadAllWork, loadWork, saveWork } from "../state/storage";
import { getState, tell, update } from "../state/store";
import { MAX_TEXT_LENGTH, type Work, atEnd, newWork, randomId } from "../state/work";
import { resumeWork, switchTo } from "../state/workspace";
import { say } from "../words/language";

const form = element("problem-form", HTMLFormElement);
const note = element("problem-note");
const titleField = element("problem-title", HTMLInputElement);
const pointsField = element("problem-points", HTMLInputElement);
const sheetMenu = element("problem-sheet", HTMLSelectElement);
const addButton = element("add-problem", HTMLButtonElement);

/** The position that the form is about. */
let position: RecordState | undefined;
/** The id of the sheet that a problem was last added to, which the form offers first. */
let lastSheet: string | undefined;

export function showProblemForm(): void {
  const state = getState();
  const at = recordOnBoard(state);
  position = at;
  titleField.value = "";
  element("demands").replaceChildren();
  addButton.disabled = true;
  listSheets();
  showNote(note, say("solvingForProblem"));
  dialog("problem-dialog").showModal();
  startTask(async () => {
    const { value, demands } = await runSearch("demands", "demands", { state: at });
    showNote(note, value);
    element("demands").replaceChildren(...demands.map(demandChoice));
    addButton.disabled = demands.length === 0;
  }, note);
}

function demandChoice({ statements, question }: PossibleDemand, index: number): HTMLElement {
  const input = make("input", {
    type: "radio",
    name: "demand",
    value: statements,
    checked: index === 0,
  });
  return make("label", { className: "pick" }, input, make("span", {}, prose(question)));
}

/**
 * Lists the sheets that were made here, and a new one. A problem is never added to a sheet from an
 * earlier visit unasked, since that may have been handed out already.
 */
function listSheets(): void {
  const sheets = loadAllWork().filter((work) => work.isOwnSheet);
  const options = sheets.map(({ id, name }) => new Option(name, id, false, id === lastSheet));
  sheetMenu.replaceChildren(new Option(say("newSheet"), ""), ...options);
}

async function addProblem(): Promise<void> {
  const demand = new FormData(form).get("demand");
  if (!position || typeof demand !== "string") return;
  const problem = { demand, title: titleField.value, points: pointsField.valueAsNumber };
  const record = await quickEngine.ask("pose", { state: position, problem });

  const isOpen = sheetMenu.value === getState().work.id;
  const old = isOpen ? getState().work : (loadWork(sheetMenu.value) ?? newWork(atEnd("")));
  const text = `${old.document.text.trimEnd()}\n\n${record}`.trimStart();
  if (text.length > MAX_TEXT_LENGTH) throw new Error(say("tooLong"));
  const sheet = await readSheet(text);
  const number = sheet.questions.length;
  const work: Work = {
    ...old,
    name: sheetName(sheet),
    document: { ...old.document, text },
    isOwnSheet: true,
  };

  if (isOpen) {
    update({ work, sheet });
    lastSheet = work.id;
  } else {
    lastSheet = saveWork({ ...work, question: number })?.id;
    if (lastSheet === undefined) throw new Error(say("sheetNotKept"));
  }
  dialog("problem-dialog").close();
  if (isOpen) return showQuestion(number);
  const offers = [
    { label: say("openSheet"), action: { kind: "openSheet", id: lastSheet } as const },
    { label: say("anotherGame"), action: { kind: "anotherGame" } as const },
  ];
  tell({ text: say("problemAdded", { number }), offers });
}

/** Adds the problem. A second tap meanwhile must not add it again. */
async function submitProblem(): Promise<void> {
  addButton.disabled = true;
  await addProblem().finally(() => {
    addButton.disabled = false;
  });
}

export async function openSheet(id: string): Promise<void> {
  const work = loadWork(id);
  if (!work) return;
  update({ isSettingHomework: false });
  await resumeWork(work);
  tell({ text: say("yourSheet") });
}

function addAnotherQuestion(): Promise<void> {
  lastSheet = getState().work.id;
  return startHomework();
}

/**
 * Goes on with a copy of the sheet that lacks the current question. The sheet itself stays, since
 * answers that have been handed in go by its numbers.
 */
async function removeQuestion(): Promise<void> {
  const question = currentQuestion(getState());
  if (!question || !confirm(`${say("reallyRemove")}\n${question.heading}`)) return;
  const { work } = getState();
  const job = { text: work.document.text, record: question.record };
  const text = await quickEngine.ask("remove", job);
  const copy = { ...work, id: randomId(), kept: 0, document: atEnd(text) };
  await switchTo(copy, await readSheet(text));
  lastSheet = copy.id;
  tell({ text: say("questionRemoved") });
}

export function startProblemForm(): void {
  onClick("make-problem", showProblemForm);
  onSubmit("problem-form", submitProblem, note);
  onClick("hand-out", showShareDialog);
  onClick("add-question", addAnotherQuestion);
  onClick("remove-question", removeQuestion);
  dialog("problem-dialog").addEventListener("close", () => {
    stopSearch("demands");
  });
}
