// The page's own words, in English and Japanese. What concerns a game comes from the engine.
import { element } from "../page/dom";
import { loadPreference, savePreference } from "../state/storage";
import { FILE_WORDS } from "./files";
import { HOMEWORK_WORDS } from "./homework";
import { PLAY_WORDS } from "./play";

/** Each word in English and in Japanese. A name in braces is a blank that `say` fills in. */
const WORDS = { ...PLAY_WORDS, ...HOMEWORK_WORDS, ...FILE_WORDS } satisfies Record<
  string,
  readonly [string, string]
>;

export type Word = keyof typeof WORDS;

const preferred = loadPreference("language") ?? navigator.language;
let current: "en" | "ja" = preferred.startsWith("ja") ? "ja" : "en";

export function language(): string {
  return current;
}

export function isJapanese(): boolean {
  return current === "ja";
}

/** One of the page's words in the current language, with its blanks filled in. */
export function say(word: Word, blanks: Record<string, string | number> = {}): string {
  const [english, japanese] = WORDS[word];
  const pattern = isJapanese() ? japanese : english;
  return pattern.replace(/\{(\w+)\}/g, (_, name: string) => String(blanks[name] ?? ""));
}

/** Joins sentences into a paragraph, and leaves out any that is missing or empty. */
export function sentences(all: (string | null | undefined)[]): string {
  return all.filter(Boolean).join(isJapanese() ? "" : " ");
}

/** Lists some things, as in "Q1, Q2 and Q4". */
export function list(items: string[]): string {
  return new Intl.ListFormat(isJapanese() ? "ja" : "en-GB").format(items);
}

/** Fills in the words that the page's markup asks for. */
export function translate(): void {
  document.documentElement.lang = current;
  for (const part of document.querySelectorAll<HTMLElement>("[data-text], [data-label]")) {
    const { text, label, placeholder } = part.dataset as Record<string, Word | undefined>;
    if (text) part.textContent = say(text);
    if (label) part.setAttribute("aria-label", say(label));
    if (label && part.matches("button")) part.title = say(label);
    if (placeholder) part.setAttribute("placeholder", say(placeholder));
  }
  // The button offers the other language, in that language.
  element("language").lang = isJapanese() ? "en" : "ja";
  element("language").textContent = isJapanese() ? "English" : "日本語";
}

export function switchLanguage(): void {
  current = isJapanese() ? "en" : "ja";
  savePreference("language", current);
  translate();
}
