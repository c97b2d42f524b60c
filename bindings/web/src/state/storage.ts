// What is kept in the browser. Each piece of work has its own key, so opening one never touches
// another. Every release must open what an earlier one kept, so the stored names never change.
import type { AnswerGrade, RecordState } from "../engine/protocol";
import { isTried } from "./answers";
import { type Answer, type GradedAnswer, type Work, atEnd, randomId } from "./work";

const WORK_PREFIX = "kifu work ";

/** An answer, under the names that it has in storage. Release 2 kept only the first four. */
interface StoredAnswer {
  to: string;
  desk: RecordState;
  value: string;
  grade: AnswerGrade;
  identity?: string;
  discarded?: RecordState | null;
  unreadable?: string;
  given?: GradedAnswer | null;
}

/** A piece of work, under the names that it has in storage. Release 2 lacks the optional ones. */
interface StoredWork {
  id: string;
  name: string;
  kept: number;
  desk: RecordState;
  problem: number | null;
  /** The keys mean nothing, since each answer says which question it is for. */
  answers: Record<string, StoredAnswer | undefined>;
  visited?: number;
  studentId?: string;
  studentName?: string;
  isOwnSheet?: boolean;
}

function toStored({ document, question, answers, ...rest }: Work): StoredWork {
  const stored: StoredWork = { ...rest, desk: document, problem: question, answers: {} };
  for (const [index, answer] of answers.filter(isTried).entries()) {
    const { problemText, attempt, typed, ...sameNames } = answer;
    const grade = answer.given?.grade ?? "open";
    stored.answers[index + 1] = {
      ...sameNames,
      to: problemText,
      desk: attempt,
      value: typed,
      grade,
    };
  }
  return stored;
}

function fromStored({ desk, problem, answers, ...rest }: StoredWork): Work {
  const storedAnswers = Object.values(answers).filter((answer) => answer !== undefined);
  // Release 2 kept one name for the whole browser.
  const oldName = storedAnswers.length > 0 ? loadPreference("name") : null;
  return {
    visited: 0,
    studentId: "",
    studentName: oldName ?? "",
    isOwnSheet: false,
    ...rest,
    document: desk,
    question: problem,
    answers: storedAnswers.map(answerFromStored),
  };
}

function answerFromStored(stored: StoredAnswer): Answer {
  return {
    identity: stored.identity,
    problemText: stored.to,
    attempt: stored.desk,
    discarded: stored.discarded ?? null,
    typed: stored.value,
    unreadable: stored.unreadable,
    given: stored.given === undefined ? givenInRelease2(stored) : stored.given,
  };
}

/**
 * Release 2 took whatever was in the field or on the board for the answer. Moves that have no grade
 * may have been stepped back over, so there the answer is the whole line.
 */
function givenInRelease2({ to, desk, value, grade }: StoredAnswer): GradedAnswer | null {
  if (value !== "") return grade === "open" ? null : { answer: { value }, grade };
  if (desk.text === to) return null;
  const moves = grade === "open" ? { ...desk, ...atEnd(desk.text) } : desk;
  return { answer: { moves }, grade };
}

/** Runs something that uses the storage, which a browser may refuse altogether or find full. */
function unlessRefused<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Stores a value, and says whether it could. */
function store(key: string, value: string): boolean {
  const isStored = unlessRefused(() => {
    localStorage.setItem(key, value);
    return true;
  });
  return isStored ?? false;
}

export function loadPreference(name: string): string | null {
  return unlessRefused(() => localStorage.getItem(`kifu ${name}`)) ?? null;
}

export function savePreference(name: string, value: string): void {
  store(`kifu ${name}`, value);
}

/** The student who is at this tab. It outlasts a reload, but a new tab has none. */
export function loadStudentOfTab(): string | null {
  return unlessRefused(() => sessionStorage.getItem("kifu student")) ?? null;
}

export function saveStudentOfTab(studentId: string): void {
  unlessRefused(() => {
    sessionStorage.setItem("kifu student", studentId);
  });
}

/** The work that is kept under an id, unless there is none or it is damaged. */
export function loadWork(id: string): Work | undefined {
  return unlessRefused(() => {
    const work = fromStored(JSON.parse(localStorage.getItem(WORK_PREFIX + id) ?? "") as StoredWork);
    return typeof work.document.text === "string" ? work : undefined;
  });
}

/** All the work that is kept, the latest first. */
export function loadAllWork(): Work[] {
  const keys = unlessRefused(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(WORK_PREFIX));
  const all = ids.flatMap((key) => loadWork(key.slice(WORK_PREFIX.length)) ?? []);
  const lastUse = ({ kept, visited }: Work): number => Math.max(kept, visited);
  return all.sort((one, other) => lastUse(other) - lastUse(one));
}

function storeWork(work: Work): boolean {
  return store(WORK_PREFIX + work.id, JSON.stringify(toStored(work)));
}

/**
 * Keeps a piece of work, and gives it as it was kept, unless the storage refused it. If another tab
 * has kept that work since, what it kept stays, and this becomes a copy with an id of its own.
 */
export function saveWork(work: Work): Work | undefined {
  const stored = loadWork(work.id);
  const isChangedElsewhere = stored !== undefined && stored.kept !== work.kept;
  const id = isChangedElsewhere ? randomId() : work.id;
  const kept = { ...work, id, kept: Math.max(Date.now(), work.kept + 1) };
  return storeWork(kept) ? kept : undefined;
}

/** Keeps the time at which unchanged work is opened, and gives the work as it was kept. */
export function saveVisit(work: Work): Work {
  const visited = { ...work, visited: Date.now() };
  saveMinorChange(visited);
  return visited;
}

/** Keeps a change that it is no loss to drop, such as a new cursor, unless another tab has kept more. */
export function saveMinorChange(work: Work): void {
  if (loadWork(work.id)?.kept === work.kept) storeWork(work);
}

export function deleteWork(work: Work): void {
  unlessRefused(() => {
    localStorage.removeItem(WORK_PREFIX + work.id);
  });
}
