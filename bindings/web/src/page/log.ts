// The log above the command line, for answers that are too long for the message.
import { element, make, stones } from "./dom";

const MAX_ENTRIES = 200;
/** The most characters of one entry. */
const MAX_ENTRY_LENGTH = 100_000;

/** Adds an entry to the log: a line that was typed, an answer, or an error. */
export function log(text: string, kind: "typed" | "said" | "wrong" = "said"): void {
  const shown =
    text.length > MAX_ENTRY_LENGTH ? `${text.slice(0, MAX_ENTRY_LENGTH)}…` : text.trimEnd();
  const entries = element("log");
  entries.append(make("pre", { className: kind }, stones(shown)));
  if (entries.childElementCount > MAX_ENTRIES) entries.firstElementChild?.remove();
  entries.scrollTop = entries.scrollHeight;
}

export function clearLog(): void {
  element("log").replaceChildren();
}
