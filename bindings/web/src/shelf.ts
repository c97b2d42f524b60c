// Work that is kept in the browser. Each piece has its own key, so opening one never touches another.
import type { Desk, Verdict } from "./protocol";

/** The most characters of a text. */
export const LONGEST = 1 << 20;
const PREFIX = "kifu work ";

export interface Answer {
  /** The problem's record, so that an answer to one that has since been changed is dropped. */
  to: string;
  desk: Desk;
  value: string;
  grade: Verdict["grade"];
}

export interface Work {
  id: string;
  name: string;
  /** When it was last kept, in milliseconds; 0 if it never has been. */
  kept: number;
  desk: Desk;
  /** The number of the problem that is being tried, if any is. */
  problem: number | null;
  answers: Record<number, Answer | undefined>;
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function fresh(desk: Desk): Work {
  return { id: newId(), name: "", kept: 0, desk, problem: null, answers: {} };
}

/** A browser may refuse its storage altogether. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function preference(name: string): string | null {
  return storage()?.getItem(`kifu ${name}`) ?? null;
}

/** Says whether it could. */
export function prefer(name: string, value: string): boolean {
  try {
    localStorage.setItem(`kifu ${name}`, value);
    return true;
  } catch {
    return false;
  }
}

export function find(id: string): Work | undefined {
  try {
    const work = JSON.parse(localStorage.getItem(PREFIX + id) ?? "") as Work;
    return typeof work.desk.text === "string" ? work : undefined;
  } catch {
    return undefined;
  }
}

/** The latest first. */
export function shelved(): Work[] {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
  return keys.flatMap((key) => find(key.slice(PREFIX.length)) ?? []).sort((one, other) => other.kept - one.kept);
}

/** Says whether it could. What another tab has kept since stays, and this becomes a copy. */
export function keep(work: Work): boolean {
  const isTaken = (find(work.id)?.kept ?? work.kept) !== work.kept;
  const stamp = { id: isTaken ? newId() : work.id, kept: Math.max(Date.now(), work.kept + 1) };
  const isKept = prefer(`work ${stamp.id}`, JSON.stringify({ ...work, ...stamp }));
  if (isKept) Object.assign(work, stamp);
  return isKept;
}

/** Keeps a change that is no loss, such as a new place, unless another tab has kept more. */
export function touch(work: Work): void {
  if (find(work.id)?.kept === work.kept) prefer(`work ${work.id}`, JSON.stringify(work));
}

export function discard(work: Work): void {
  storage()?.removeItem(PREFIX + work.id);
}
