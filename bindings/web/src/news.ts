// The line that tells what has happened, and the log of longer answers.
import { element, make, prose, stones } from "./dom";
import { Stopped } from "./engine";

/** The most entries of the log, and the most characters of one. */
const ENTRIES = 200;
const LENGTH = 100_000;

export function tell(text: string, isWrong = false, place = element("message")): void {
  place.replaceChildren(prose(text));
  place.classList.toggle("wrong", isWrong);
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Starts a task, and tells of its failure. */
export function attempt(task: () => unknown, place?: HTMLElement): void {
  new Promise((resolve) => { resolve(task()); }).catch((error: unknown) => {
    if (!(error instanceof Stopped)) tell(reason(error), true, place);
  });
}

export function onClick(id: string, task: () => unknown, place?: HTMLElement): void {
  element(id).addEventListener("click", () => { attempt(task, place); });
}

export function onSubmit(id: string, task: () => unknown): void {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(task);
  });
}

export function log(text: string, kind: "typed" | "said" | "wrong" = "said"): void {
  const all = element("log");
  all.append(make("pre", { className: kind }, stones(text.length > LENGTH ? `${text.slice(0, LENGTH)}…` : text.trimEnd())));
  if (all.childElementCount > ENTRIES) all.firstElementChild?.remove();
  all.scrollTop = all.scrollHeight;
}
