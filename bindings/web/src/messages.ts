// The line that tells what has happened, the log of longer answers, and tasks whose errors go there.
import { element, make, prose, stones } from "./dom";
import { StoppedError } from "./engine";

const MAX_LOG_ENTRIES = 200;
/** The most characters of one entry of the log. */
const MAX_ENTRY_LENGTH = 100_000;

/** Shows a message in `place`, which is the line under the board unless another is given. */
export function showMessage(text: string, place = element("message")): void {
  place.replaceChildren(prose(text));
  place.classList.remove("wrong");
}

/** As `showMessage`, for something that has gone wrong. */
export function showError(text: string, place = element("message")): void {
  place.replaceChildren(prose(text));
  place.classList.add("wrong");
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Starts a task, and shows its error in `place` if it fails. One that is stopped has not failed. */
export function startTask(task: () => unknown, place?: HTMLElement): void {
  const run = async (): Promise<void> => {
    try {
      await task();
    } catch (error) {
      if (!(error instanceof StoppedError)) showError(errorMessage(error), place);
    }
  };
  void run();
}

/** Starts a task whenever the element with this id is clicked. */
export function onClick(id: string, task: () => unknown, place?: HTMLElement): void {
  element(id).addEventListener("click", () => {
    startTask(task, place);
  });
}

/** Starts a task whenever the form with this id is submitted. */
export function onSubmit(id: string, task: () => unknown): void {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    startTask(task);
  });
}

/** Adds an entry to the log: a line that was typed, an answer, or an error. */
export function log(text: string, kind: "typed" | "said" | "wrong" = "said"): void {
  const shown =
    text.length > MAX_ENTRY_LENGTH ? `${text.slice(0, MAX_ENTRY_LENGTH)}…` : text.trimEnd();
  const entries = element("log");
  entries.append(make("pre", { className: kind }, stones(shown)));
  if (entries.childElementCount > MAX_LOG_ENTRIES) entries.firstElementChild?.remove();
  entries.scrollTop = entries.scrollHeight;
}
