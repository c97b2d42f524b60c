// Has each answer judged. A verdict goes to the answer that it is about, whatever the student has
// moved on to meanwhile.
import { StoppedError } from "../engine/engine";
import type { AnswerVerdict, GivenAnswer, Question } from "../engine/protocol";
import { element } from "../page/dom";
import { TaskQueue, onSubmit, startTask } from "../page/tasks";
import {
  afterJudgingMoves,
  afterJudgingValue,
  afterMove,
  answerTo,
  withAnswer,
} from "../state/answers";
import { runSearch } from "../state/searches";
import { type PageState, currentAnswer, currentQuestion } from "../state/state";
import { getState, update, updateHere, watch } from "../state/store";
import type { Answer } from "../state/work";

/** Answers are judged in the order in which they were given, and none takes another's place. */
const queue = new TaskQueue();
/** The moves that the student has last played or stepped to, whose verdict is the one to show. */
let latestMoves: GivenAnswer | undefined;

function changeAnswer(question: Question, change: (answer: Answer) => Answer): void {
  const { work } = getState();
  const answer = answerTo(question, work);
  if (answer) update({ work: withAnswer(work, change(answer)) });
}

/** The verdict on an answer, which is undecided if the student stops the search for it. */
async function judge(question: Question, answer: GivenAnswer): Promise<AnswerVerdict> {
  try {
    return await runSearch("verdict", "judge", { problem: question.text, answer });
  } catch (error) {
    if (error instanceof StoppedError) return { grade: "undecided", note: null };
    throw error;
  }
}

/** Judges the value in the field. */
function submitValue(): Promise<void> {
  const state = getState();
  const question = currentQuestion(state);
  const value = currentAnswer(state)?.typed ?? "";
  if (!question || value.trim() === "") return Promise.resolve();
  updateHere({ notice: undefined });
  // A phone's keyboard would cover the verdict.
  if (matchMedia("(pointer: coarse)").matches) element("value").blur();

  return queue.add(async () => {
    const verdict = await judge(question, { value });
    if (getState().opened !== state.opened) return;
    changeAnswer(question, (old) => afterJudgingValue(old, value, verdict.grade));
    if (getState().work.question === question.number) update({ verdict: { ...verdict, value } });
  });
}

/** Judges the attempt on the board, each time that it comes to another position. */
function followAttempt(state: PageState): void {
  const question = currentQuestion(state);
  const view = state.shown?.view;
  if (!question || question.asks || state.exhibit || !state.position || !view) {
    latestMoves = undefined;
    return;
  }
  // The computer's move cannot spoil a forced result, so the verdict before it holds until the end.
  if (state.cause === "replied" && !view.over) return;

  const moves = { moves: state.position };
  const how = state.cause === "moved" ? "played" : "visited";
  latestMoves = moves;
  update({ verdict: undefined });
  if (!view.triesProblem) return;
  if (how === "played") changeAnswer(question, (old) => afterMove(old, moves));

  const judgeMoves = async (): Promise<void> => {
    const isPassed = how === "visited" && latestMoves !== moves;
    if (isPassed || getState().opened !== state.opened) return;
    const verdict = await judge(question, moves);
    if (getState().opened !== state.opened) return;
    changeAnswer(question, (old) =>
      afterJudgingMoves(old, { answer: moves, grade: verdict.grade }, how),
    );
    if (latestMoves === moves) update({ verdict });
  };
  startTask(() => queue.add(judgeMoves));
}

/**
 * Judges the moves that work was kept with before they had a verdict. They may be a solution, which
 * the next move that is tried must not replace.
 */
function judgeKeptMoves({ sheet, work, opened }: PageState): void {
  for (const question of sheet.questions.filter(({ asks }) => !asks)) {
    const given = answerTo(question, work)?.given;
    if (given?.grade !== "open") continue;
    const judgeGiven = async (): Promise<void> => {
      if (getState().opened !== opened) return;
      const { grade } = await judge(question, given.answer);
      if (getState().opened !== opened) return;
      changeAnswer(question, (old) => afterJudgingMoves(old, { ...given, grade }, "visited"));
    };
    startTask(() => queue.add(judgeGiven));
  }
}

export function startJudging(): void {
  onSubmit("answering", submitValue);
  watch((state) => [state.opened], judgeKeptMoves);
  watch((state) => [state.position], followAttempt);
}
