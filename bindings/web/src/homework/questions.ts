// Shows a question with the text out of the way, and carries out the buttons that go with it.
import type { AnswerGrade, Question } from "../engine/protocol";
import { button, element, prose, replaceKeepingFocus, showIf, stones } from "../page/dom";
import { onClick, onInput, startTask } from "../page/tasks";
import { inTurn } from "../play/moves";
import { answerToHandIn, freshAttempt, hasMoves, withAnswer } from "../state/answers";
import { whyOffer } from "../state/message";
import { clearedBoard, positionShown } from "../state/position";
import { runSearch, stopSearch } from "../state/searches";
import { currentSheet, showQuestion } from "../state/sheet";
import { type PageState, currentAnswer, currentQuestion } from "../state/state";
import { getState, tell, update, updateHere, watch } from "../state/store";
import type { Answer } from "../state/work";
import { switchTo } from "../state/workspace";
import { say } from "../words/language";
import { workOfNewStudent } from "./students";

/** What follows the number of a question on its tab, once it has an answer. */
const GRADE_SIGNS: Record<AnswerGrade, string> = {
  open: " …",
  unreadable: " …",
  undecided: " ?",
  onCourse: " ✓",
  right: " ✓",
  wrong: " ✗",
};

const valueField = element("value", HTMLInputElement);

/** Puts another attempt at the current question on the board. The answer that was given stays. */
function replaceAttempt(
  change: (answer: Answer, question: Question) => Partial<Answer>,
): Promise<void> {
  return inTurn(async (state) => {
    const question = currentQuestion(state);
    const answer = currentAnswer(state);
    if (!question || !answer) return;
    const work = withAnswer(state.work, { ...answer, ...change(answer, question) });
    update({ ...clearedBoard(), work });
    await positionShown();
  });
}

/** What can be brought back once the attempt on the board has been replaced. */
function worthKeeping(answer: Answer): Answer["discarded"] {
  return hasMoves(answer) ? answer.attempt : answer.discarded;
}

function startAgain(): Promise<void> {
  return replaceAttempt((answer, question) => ({
    problemText: question.text,
    attempt: freshAttempt(question),
    discarded: worthKeeping(answer),
  }));
}

/** Undoes Start again. */
export function restoreAttempt(): Promise<void> {
  return replaceAttempt(({ attempt, discarded }) => ({
    attempt: discarded ?? attempt,
    discarded: null,
  }));
}

/** Puts the moves that will be handed in back on the board. */
export function showGivenAnswer(): Promise<void> {
  return replaceAttempt((answer) => {
    const given = answer.given?.answer;
    return given && "moves" in given
      ? { attempt: { ...given.moves }, discarded: worthKeeping(answer) }
      : {};
  });
}

/** Tells the value that is asked for, or puts the solution's moves on the board to step through. */
async function showSolution(): Promise<void> {
  const question = currentQuestion(getState());
  if (!question) return;
  const solution = await runSearch("solution", "solution", { problem: question.text });
  if (solution.kind === "value") {
    tell({ text: solution.said, offers: [whyOffer({ answer: question.text })] });
    return;
  }
  // The question's text ends with a line break, so the cursor on its last line is before the moves.
  const lastLine = question.text.split("\n").length - 2;
  const cursor = { line: lastLine, character: question.text.length };
  const record = { text: question.text + solution.moves, cursor, posed: true };
  update({ ...clearedBoard(), exhibit: { kind: "solution", record, moves: solution.moves } });
}

function takeTypedValue(): void {
  const state = getState();
  const answer = currentAnswer(state);
  if (answer) update({ work: withAnswer(state.work, { ...answer, typed: valueField.value }) });
  updateHere({ notice: undefined });
}

/** Opens the same sheet with no answers. The last student's stay in the browser, under Open. */
export async function changeStudent(): Promise<void> {
  const sheet = await currentSheet();
  await switchTo(workOfNewStudent(getState().work.document), sheet);
  tell({ text: say("freshSheet") });
}

/** Shows the question of the record that the cursor is in, or else the first. */
async function poseQuestions(): Promise<void> {
  const { questions } = await currentSheet();
  await positionShown();
  const record = getState().shown?.view?.record;
  await showQuestion(questions.find((question) => question.record === record)?.number ?? 1);
}

function tabLabels({ sheet, work }: PageState): string[] {
  return sheet.questions.map((question) => {
    const grade = answerToHandIn(question, work)?.grade;
    return say("questionNumber", { number: question.number }) + (grade ? GRADE_SIGNS[grade] : "");
  });
}

/** Shows a tab for each question, with how its answer stands. */
function showTabs(state: PageState): void {
  const tabs = tabLabels(state).map((label, index) => {
    const tab = button(label, () => {
      startTask(() => showQuestion(index + 1));
    });
    tab.ariaPressed = String(index + 1 === state.work.question);
    return tab;
  });
  const currentTab = tabs.find((tab) => tab.ariaPressed === "true");
  replaceKeepingFocus(element("numbers"), tabs, () => currentTab?.focus());
  showIf("numbers", tabs.length > 1);
  currentTab?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Shows the parts of the page that go with a question, or else those that go with the text. */
function showParts(state: PageState): void {
  const question = currentQuestion(state);
  const hasTools = !state.setup && !state.exhibit;
  const isAtText = hasTools && !question;
  const isAtQuestion = hasTools && question !== undefined;
  element("work").classList.toggle("exhibiting", state.exhibit !== undefined);
  showIf("quiz", question !== undefined);
  showIf("quiz-tools", isAtQuestion);
  showIf("teacher-tools", isAtQuestion && state.work.isOwnSheet);
  showIf("asking", isAtText);
  showIf("writing", isAtText);
  showIf("typing", isAtText || (isAtQuestion && !question.asks));
  showIf("pose", state.sheet.questions.length > 0);
  if (!question) return;

  element("problem").replaceChildren(stones(question.heading));
  element("question").replaceChildren(prose(question.task));
  showIf("answering", question.asks && isAtQuestion);
  showIf("again", question.still === null);
  valueField.placeholder = question.example ? say("forExample", { example: question.example }) : "";
}

export function startQuestions(): void {
  onClick("pose", poseQuestions);
  onClick("unpose", () => showQuestion(null));
  onClick("again", startAgain);
  onClick("reveal", showSolution);
  onClick("other-student", changeStudent);
  onInput("value", takeTypedValue);

  watch(
    (state) => [
      state.sheet,
      state.work.question,
      state.work.isOwnSheet,
      !state.setup,
      !state.exhibit,
    ],
    showParts,
  );
  watch((state) => [tabLabels(state).join(), state.work.question], showTabs);
  watch(
    (state) => [currentAnswer(state)?.typed],
    (state) => {
      const typed = currentAnswer(state)?.typed ?? "";
      if (valueField.value !== typed) valueField.value = typed;
    },
  );
  watch(
    (state) => [state.shown?.view?.summary],
    ({ shown }) => {
      element("setting").replaceChildren(prose(shown?.view?.summary ?? ""));
    },
  );
  watch(
    (state) => [state.work.question],
    () => {
      stopSearch("solution");
      stopSearch("why");
      element("side").scrollTop = 0;
    },
  );
}
