// The rules for which answer stands. An answer, once given, stands until the student replaces it,
// and a right one is never replaced by merely trying something else.
import type { AnswerGrade, GivenAnswer, Question, RecordState } from "../engine/protocol";
import { type Answer, type GradedAnswer, type Work, atEnd } from "./work";

/** Whether a grade earns the question's points. */
export function isRight(grade?: AnswerGrade): boolean {
  return grade === "right" || grade === "onCourse";
}

/** A question's record before anything has been tried. */
export function freshAttempt({ text, defender }: Question): RecordState {
  return { ...atEnd(text), opponent: defender, posed: true };
}

export function blankAnswer(question: Question): Answer {
  return {
    identity: question.identity,
    problemText: question.text,
    attempt: freshAttempt(question),
    discarded: null,
    typed: "",
    given: null,
  };
}

export function hasMoves({ attempt, problemText }: Answer): boolean {
  return attempt.text !== problemText;
}

/** Whether the student has done anything that would be a loss to drop. */
export function isTried(answer: Answer): boolean {
  return answer.given !== null || answer.typed !== "" || hasMoves(answer);
}

export function answerTo(question: Question, work: Work): Answer | undefined {
  return work.answers.find(({ identity }) => identity === question.identity);
}

/** The work with this answer in place of any earlier one to the same question. */
export function withAnswer(work: Work, answer: Answer): Work {
  const others = work.answers.filter(({ identity }) => identity !== answer.identity);
  return { ...work, answers: [...others, answer] };
}

/** The value that was last given with the Answer button, if any was. */
export function givenValue({ given }: Answer): string | undefined {
  return given && "value" in given.answer ? given.answer.value : undefined;
}

/**
 * What the student would hand in for a question, unless that is blank. A value that has been typed
 * counts even if Answer was not pressed, but not in place of a right one. What is known to be
 * unreadable takes the place of nothing.
 */
export function answerToHandIn(question: Question, work: Work): GradedAnswer | undefined {
  const answer = answerTo(question, work);
  if (!answer) return undefined;
  const given = answer.given ?? undefined;
  if (!question.asks) return given;

  const { typed } = answer;
  const value = givenValue(answer);
  const standing = value === undefined ? undefined : given;
  if (typed.trim() === "" || typed === value || isRight(given?.grade)) return standing;
  if (typed !== answer.unreadable) return { answer: { value: typed }, grade: "open" };
  return standing ?? { answer: { value: typed }, grade: "unreadable" };
}

/** The answer once the student has made a move. The moves count at once, before they are judged. */
export function afterMove(answer: Answer, moves: GivenAnswer): Answer {
  if (isRight(answer.given?.grade)) return answer;
  return { ...answer, given: { answer: moves, grade: "open" } };
}

/**
 * The answer once some moves have been judged. They are `played` if the student has just made them,
 * and `visited` if the student has only stepped to them.
 */
export function afterJudgingMoves(
  answer: Answer,
  judged: GradedAnswer,
  how: "played" | "visited",
): Answer {
  const isTheGivenOne = answer.given?.answer === judged.answer;
  const mayReplace = how === "played" || !isRight(answer.given?.grade);
  if (isTheGivenOne || (isRight(judged.grade) && mayReplace)) return { ...answer, given: judged };
  return answer;
}

/** The answer once a value has been judged. What cannot be read replaces nothing. */
export function afterJudgingValue(answer: Answer, value: string, grade: AnswerGrade): Answer {
  if (grade === "unreadable") return { ...answer, unreadable: value };
  return { ...answer, given: { answer: { value }, grade } };
}
