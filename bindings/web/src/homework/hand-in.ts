// Gathers a student's answers as the text that marking reads, and says which are missing.
import { quickEngine } from "../engine/engine";
import type { Question } from "../engine/protocol";
import { dialog, element } from "../page/dom";
import { copyField, download } from "../page/files";
import { onClick, onInput, showNote } from "../page/tasks";
import { answerToHandIn } from "../state/answers";
import { currentSheet } from "../state/sheet";
import type { PageState } from "../state/state";
import { loadAllWork, savePreference, saveWork } from "../state/storage";
import { getState, tell, update } from "../state/store";
import { switchTo } from "../state/workspace";
import { type Word, list, say, sentences } from "../words/language";
import { answersFor, withIdentities, workOfNewStudent } from "./students";

const nameField = element("name", HTMLInputElement);
const answersField = element("answers", HTMLTextAreaElement);
const note = element("answers-note");

/** A sentence that lists some questions, unless there are none. */
function naming(word: Word, questions: Question[]): string {
  const labels = questions.map(({ number }) => say("questionNumber", { number }));
  return questions.length === 0 ? "" : say(word, { questions: list(labels) });
}

/** Says which questions are blank, which have moves that fall short, and which an unreadable value. */
function showGaps({ sheet, work }: PageState): void {
  const blank = sheet.questions.filter((question) => !answerToHandIn(question, work));
  const unfinished = sheet.questions.filter(
    (question) => !question.asks && answerToHandIn(question, work)?.grade === "open",
  );
  const unreadable = sheet.questions.filter(
    (question) => answerToHandIn(question, work)?.grade === "unreadable",
  );
  const gaps = sentences([
    naming("blankQuestions", blank),
    naming("unfinishedQuestions", unfinished),
    naming("unreadableQuestions", unreadable),
  ]);
  element("gaps").textContent = gaps || say("allAnswered");
  element("gaps").classList.toggle("wrong", gaps !== "");
}

async function writeAnswers(): Promise<void> {
  const { sheet, work } = getState();
  const answers = sheet.questions.map((question) => answerToHandIn(question, work)?.answer ?? null);
  answersField.value = await quickEngine.ask("answers", { name: work.studentName, answers });
}

async function copyAnswers(): Promise<void> {
  await writeAnswers();
  const copied = await copyField(answersField);
  showNote(note, sentences([copied, nameField.value.trim() === "" ? say("noName") : ""]));
}

export async function handIn(): Promise<void> {
  nameField.value = getState().work.studentName;
  showGaps(getState());
  dialog("answers-dialog").showModal();
  await copyAnswers();
  if (nameField.value === "") nameField.focus();
}

function takeName(): Promise<void> {
  update({ work: { ...getState().work, studentName: nameField.value } });
  showNote(note, say("copyAgain"));
  return writeAnswers();
}

async function saveAnswers(): Promise<void> {
  await writeAnswers();
  download(`${nameField.value.trim() || "answers"}.txt`, answersField.value, "text/plain");
}

/** Takes this student's name and answers to the sheet out of the browser, for the next user's sake. */
async function forgetStudent(): Promise<void> {
  if (!confirm(say("reallyForget"))) return;
  const sheet = await currentSheet();
  const { work } = getState();
  const identities = new Set<string | undefined>(sheet.questions.map(({ identity }) => identity));
  let blank = work;
  for (const saved of await Promise.all(loadAllWork().map(withIdentities))) {
    const isThisWork = saved.id === work.id;
    const sharesAnswers = saved.studentId === work.studentId && answersFor(sheet, saved).length > 0;
    if (!isThisWork && !sharesAnswers) continue;
    // Another homework may have a question of this one, and its other answers are still needed.
    const others = saved.answers.filter(({ identity }) => !identities.has(identity));
    const answers = isThisWork ? [] : others;
    const studentName = answers.length > 0 ? saved.studentName : "";
    const cleared = saveWork({ ...saved, answers, studentName });
    if (cleared?.id === work.id) blank = cleared;
  }
  // Release 2 kept the name here.
  savePreference("name", "");
  const { studentId } = workOfNewStudent(work.document);
  await switchTo({ ...blank, answers: [], studentId, studentName: "", question: 1 }, sheet);
  tell({ text: say("forgotten") });
}

export function startHandIn(): void {
  onClick("hand-in", handIn, note);
  onClick("copy-answers", copyAnswers, note);
  onClick("save-answers", saveAnswers, note);
  onClick("forget", forgetStudent, note);
  onInput("name", takeName, note);
}
