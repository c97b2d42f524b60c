// Starts what the user asks for, and sees that a failure is told where the user is looking.
import { StoppedError } from "../engine/engine";
import { tell } from "../state/store";
import { element, prose } from "./dom";

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Writes a note in a dialog. */
export function showNote(place: HTMLElement, text: string): void {
  place.replaceChildren(prose(text));
  place.classList.remove("wrong");
}

/** As `showNote`, for something that has gone wrong. */
export function showFailure(place: HTMLElement, text: string): void {
  place.replaceChildren(prose(text));
  place.classList.add("wrong");
}

/**
 * Starts a task. If it fails, the error is shown in `place`, or else in the message under the
 * board. A task that is stopped has not failed.
 */
export function startTask(task: () => unknown, place?: HTMLElement): void {
  const run = async (): Promise<void> => {
    try {
      await task();
    } catch (error) {
      if (error instanceof StoppedError) return;
      if (place) showFailure(place, errorMessage(error));
      else tell({ text: errorMessage(error), isError: true });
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

/** Starts a task whenever the field with this id is edited. */
export function onInput(id: string, task: () => unknown, place?: HTMLElement): void {
  element(id).addEventListener("input", () => {
    startTask(task, place);
  });
}

/** Starts a task whenever the form with this id is submitted. */
export function onSubmit(id: string, task: () => unknown, place?: HTMLElement): void {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    startTask(task, place);
  });
}

/** Runs tasks one after another, so that each sees what the last one did. */
export class TaskQueue {
  private last: Promise<unknown> = Promise.resolve();

  add(task: () => Promise<void>): Promise<void> {
    const done = this.last.then(task);
    this.last = done.catch(() => undefined);
    return done;
  }
}
