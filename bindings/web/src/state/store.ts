// Holds the page's state, and tells those who watch it when their part has changed.
import { language } from "../words/language";
import type { Notice, PageState, PositionState } from "./state";
import { atEnd, newWork } from "./work";

let current: PageState = {
  language: language(),
  isHome: false,
  work: newWork(atEnd("")),
  opened: 0,
  isUnsaved: false,
  sheet: { source: "", forStudents: "", questions: [], leftOut: [], hasFaultyRecord: false },
  cause: "opened",
  taps: [],
  screen: { across: 0, area: null },
  here: {},
  isEditing: false,
  isSettingHomework: false,
  strength: "strong",
  showsValues: false,
  searches: {},
};

const listeners = new Set<() => void>();
let isNotifyingSoon = false;

/** The state as it is now. After an `await` it must be asked for again. */
export function getState(): PageState {
  return current;
}

/** Changes some of the state. Watchers hear of it once the running code has finished. */
export function update(change: Partial<PageState>): void {
  current = { ...current, ...change };
  if (isNotifyingSoon) return;
  isNotifyingSoon = true;
  queueMicrotask(() => {
    isNotifyingSoon = false;
    for (const listener of listeners) listener();
  });
}

/** Changes some of what is known of the position on the board. */
export function updateHere(change: PositionState): void {
  update({ here: { ...current.here, ...change } });
}

/** Puts a notice in the message, until the position changes or another takes its place. */
export function tell(notice: Notice): void {
  updateHere({ notice });
}

/** Calls `react` now, and again whenever any of the values that `select` picks has changed. */
export function watch(
  select: (state: PageState) => unknown[],
  react: (state: PageState) => void,
): void {
  let seen = select(current);
  listeners.add(() => {
    const picked = select(current);
    if (picked.every((value, index) => Object.is(value, seen[index]))) return;
    seen = picked;
    react(current);
  });
  react(current);
}

/** Settles as soon as a condition on the state holds. */
export function until(holds: (state: PageState) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!holds(current)) return;
      listeners.delete(check);
      resolve();
    };
    listeners.add(check);
    check();
  });
}
