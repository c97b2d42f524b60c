// Keeps the list of questions in step with the document, and shows one of them or the text.
import { quickEngine } from "../engine/engine";
import { startTask } from "../page/tasks";
import { answerTo, blankAnswer, withAnswer } from "./answers";
import { clearedBoard, positionShown } from "./position";
import type { PageState } from "./state";
import { getState, update, watch } from "./store";
import type { Work } from "./work";

/** How long typing must pause before the questions are looked for again, in milliseconds. */
const TYPING_PAUSE = 300;

export type Sheet = PageState["sheet"];

export async function readSheet(text: string): Promise<Sheet> {
  return { ...(await quickEngine.ask("questions", { text })), source: text };
}

/** Looks for the document's questions again. */
export async function renewSheet(): Promise<void> {
  const sheet = await readSheet(getState().work.document.text);
  if (sheet.source === getState().work.document.text) update({ sheet });
}

/** The questions of the document as it is now, even if it has only just been edited. */
export async function currentSheet(): Promise<Sheet> {
  while (getState().sheet.source !== getState().work.document.text) await renewSheet();
  return getState().sheet;
}

/**
 * The work at the question with this number, or at the last if there are not so many. With null, or
 * with no questions, it is at its text. A question that is shown always has an answer, if a blank.
 */
export function atQuestion(work: Work, sheet: Sheet, number: number | null): Work {
  if (number === null) return { ...work, question: null };
  const question = sheet.questions[number - 1] ?? sheet.questions.at(-1);
  if (!question) return { ...work, question: null };
  const answer = answerTo(question, work) ?? blankAnswer(question);
  return { ...withAnswer(work, answer), question: question.number };
}

/** Shows the question that has this number, or with null, the text. */
export async function showQuestion(number: number | null): Promise<void> {
  const sheet = await currentSheet();
  update({ ...clearedBoard(), work: atQuestion(getState().work, sheet, number) });
  await positionShown();
}

export function startSheet(): void {
  let timer: number | undefined;
  watch(
    (state) => [state.work.document.text],
    () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        startTask(currentSheet);
      }, TYPING_PAUSE);
    },
  );
}
