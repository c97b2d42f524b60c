// What is kept in the browser. Each piece of work has its own key, so opening one never touches
// another. Every release must open what an earlier one kept, so the stored names never change.
import type { AttemptGrade, RecordState } from "./protocol";

/** The most characters of a text. */
export const MAX_TEXT_LENGTH = 1 << 20;
const WORK_PREFIX = "kifu work ";

/** What a student has done for one problem. */
export interface Answer {
  /** The problem's record, so that an answer to one that has since been changed is dropped. */
  problemText: string;
  /** The moves that answer goals. */
  state: RecordState;
  /** The value that answers an `ask`. */
  value: string;
  grade: AttemptGrade;
}

/** A text that is being worked on, with the answers to its problems. */
export interface Work {
  id: string;
  name: string;
  /** When the work was last kept, in milliseconds. It is 0 if it never has been. */
  kept: number;
  state: RecordState;
  /** The number of the problem that is being tried, if any is. */
  problem: number | null;
  /** The answers, by the numbers of their problems. */
  answers: Record<string, Answer | undefined>;
}

/** An answer, under the names that it has in storage. */
interface StoredAnswer extends Omit<Answer, "problemText" | "state"> {
  to: string;
  desk: RecordState;
}

/** A piece of work, under the names that it has in storage. */
interface StoredWork extends Omit<Work, "state" | "answers"> {
  desk: RecordState;
  answers: Record<string, StoredAnswer | undefined>;
}

function toStored({ state, answers, ...rest }: Work): StoredWork {
  const stored: StoredWork = { ...rest, desk: state, answers: {} };
  for (const [number, answer] of Object.entries(answers)) {
    if (!answer) continue;
    const { problemText, state, value, grade } = answer;
    stored.answers[number] = { to: problemText, desk: state, value, grade };
  }
  return stored;
}

function fromStored({ desk, answers, ...rest }: StoredWork): Work {
  const work: Work = { ...rest, state: desk, answers: {} };
  for (const [number, answer] of Object.entries(answers)) {
    if (!answer) continue;
    const { to, desk, value, grade } = answer;
    work.answers[number] = { problemText: to, state: desk, value, grade };
  }
  return work;
}

/** The browser's storage, unless the browser refuses it altogether. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** Stores a value, and says whether it could. */
function store(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

export function loadPreference(name: string): string | null {
  return storage()?.getItem(`kifu ${name}`) ?? null;
}

export function savePreference(name: string, value: string): void {
  store(`kifu ${name}`, value);
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** A piece of work that has not been kept yet. */
export function newWork(state: RecordState): Work {
  return { id: newId(), name: "", kept: 0, state, problem: null, answers: {} };
}

/** The work that is kept under an id, unless there is none or it is damaged. */
export function loadWork(id: string): Work | undefined {
  try {
    const work = fromStored(JSON.parse(localStorage.getItem(WORK_PREFIX + id) ?? "") as StoredWork);
    return typeof work.state.text === "string" ? work : undefined;
  } catch {
    return undefined;
  }
}

/** All the work that is kept, the latest first. */
export function loadAllWork(): Work[] {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(WORK_PREFIX));
  const all = keys.flatMap((key) => loadWork(key.slice(WORK_PREFIX.length)) ?? []);
  return all.sort((one, other) => other.kept - one.kept);
}

function storeWork(work: Work): boolean {
  return store(WORK_PREFIX + work.id, JSON.stringify(toStored(work)));
}

/**
 * Keeps a piece of work, and says whether it could. If another tab has kept that work since, what it
 * kept stays, and this becomes a copy with an id of its own.
 */
export function saveWork(work: Work): boolean {
  const stored = loadWork(work.id);
  const isChangedElsewhere = stored !== undefined && stored.kept !== work.kept;
  const id = isChangedElsewhere ? newId() : work.id;
  const kept = Math.max(Date.now(), work.kept + 1);
  if (!storeWork({ ...work, id, kept })) return false;
  work.id = id;
  work.kept = kept;
  return true;
}

/** Keeps a change that it is no loss to drop, such as a new cursor, unless another tab has kept more. */
export function saveMinorChange(work: Work): void {
  if (loadWork(work.id)?.kept === work.kept) storeWork(work);
}

export function deleteWork(work: Work): void {
  storage()?.removeItem(WORK_PREFIX + work.id);
}
