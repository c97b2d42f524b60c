// The dialog that explains the game and the page.
import { quickEngine } from "../engine/engine";
import { dialog, element, make, prose } from "../page/dom";
import { onClick } from "../page/tasks";
import { getState } from "../state/store";
import { say } from "../words/language";

/** A heading, and a paragraph for each line of a text. */
function section(heading: string, text: string): HTMLElement[] {
  const lines = text.split("\n").filter((line) => line !== "");
  return [make("h3", {}, heading), ...lines.map((line) => make("p", {}, prose(line)))];
}

/** Shows the rules of the game on the board, or if there is none, of every game. */
async function showRules(): Promise<void> {
  const games = await quickEngine.ask("games", {});
  const { shown, isHome } = getState();
  const view = isHome ? undefined : shown?.view;
  const sections = view ? section(say("thisGame"), view.summary) : [];
  for (const { name, title, rules } of games) {
    if (!view || name === view.game) sections.push(...section(title, rules));
  }
  sections.push(...section(say("thisPage"), say("howTo")));
  element("rules-text").replaceChildren(...sections);
  dialog("rules-dialog").showModal();
}

export function startRules(): void {
  onClick("rules", showRules);
}
