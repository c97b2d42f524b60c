// A piece of work: a text, and a student's answers to the questions that it poses. These values are
// never changed in place, so that `===` tells whether one has changed.
import type { AnswerGrade, GivenAnswer, RecordState, TextCursor } from "../engine/protocol";

/** The most characters of a text. */
export const MAX_TEXT_LENGTH = 1 << 20;

/** An answer that has been given, and how it was judged. Its grade is `open` until it has been. */
export interface GradedAnswer {
  answer: GivenAnswer;
  grade: AnswerGrade;
}

/**
 * What a student has done for one question. The board and the field are for trying things out, and
 * `given` is kept apart from them, so that looking back or playing on does not undo an answer.
 */
export interface Answer {
  /** The `identity` of the question. An answer that an earlier release kept has none yet. */
  identity?: string;
  /** The question's record, from which the attempt began. */
  problemText: string;
  /** The record on the board. */
  attempt: RecordState;
  /** The attempt that Start again last replaced. */
  discarded: RecordState | null;
  /** What is in the field for a value. */
  typed: string;
  /** The last text that was given with the Answer button and turned out to be no value. */
  unreadable?: string;
  given: GradedAnswer | null;
}

export interface Work {
  id: string;
  name: string;
  /** When a change to the work was last kept, in milliseconds. It is 0 if none has been. */
  kept: number;
  /** When the work was last opened and found unchanged. Other tabs take no notice of this. */
  visited: number;
  /** The text and its cursor. Answering a question never changes it. */
  document: RecordState;
  /** The number of the question that is shown, or null if the text is. */
  question: number | null;
  /** The answers, among them any to questions that the text no longer poses. */
  answers: Answer[];
  /** Tells apart the students who share a browser, whether or not they have given their names. */
  studentId: string;
  studentName: string;
  /** Whether this is a sheet that was made here, with Make a problem. */
  isOwnSheet: boolean;
}

export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** A record with its cursor past the end of the text, which is at the end of its last main line. */
export function atEnd(text: string): RecordState {
  return { text, cursor: { line: text.length, character: 0 } };
}

export function isSameCursor(one: TextCursor, other: TextCursor): boolean {
  return one.line === other.line && one.character === other.character && one.turn === other.turn;
}

/** A piece of work that has not been kept yet. */
export function newWork(document: RecordState): Work {
  return {
    id: randomId(),
    name: "",
    kept: 0,
    visited: 0,
    document,
    question: null,
    answers: [],
    studentId: "",
    studentName: "",
    isOwnSheet: false,
  };
}
