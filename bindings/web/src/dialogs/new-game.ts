// Starts a game: from the form, which is made from what the engine says of each game's settings,
// from a card of the first screen, or as a rematch.
import { quickEngine } from "../engine/engine";
import type { GameDescription, SettingDescription, Side } from "../engine/protocol";
import { dialog, element, make, prose, showIf } from "../page/dom";
import {
  errorMessage,
  onClick,
  onInput,
  onSubmit,
  showFailure,
  showNote,
  startTask,
} from "../page/tasks";
import { chooseStrength, sideNamed } from "../play/computer";
import { startProofsGame } from "../play/proof";
import { proofInUse } from "../state/state";
import { loadPreference, savePreference } from "../state/storage";
import { getState, update } from "../state/store";
import { atEnd } from "../state/work";
import { openText } from "../state/workspace";
import { type Field, fieldFor, radio } from "./fields";

const header = element("header");
const sideMenu = element("new-opponent", HTMLSelectElement);
const strengthMenu = element("new-strength", HTMLSelectElement);

/** The game that is chosen in the form, and the field of each of its settings. */
let chosen: { game: GameDescription; fields: Map<SettingDescription, Field> } | undefined;
/** Whether the form was opened to set homework, in which the computer takes no part. */
let isForHomework = false;

/** The side that the computer played last. A newcomer gets an opponent, and moves first. */
function lastOpponent(): Side | null {
  return sideNamed(loadPreference("opponent") ?? "white");
}

/** The name under which the value that a setting last had in the form is kept. */
function preferenceOf(game: GameDescription, setting: SettingDescription): string {
  return `setting ${game.name} ${setting.name}`;
}

export function showNewGame(): Promise<void> {
  isForHomework = false;
  return showForm();
}

/** Shows the form to a teacher, who is then told how to make a problem of the game. */
export function startHomework(): Promise<void> {
  isForHomework = true;
  return showForm();
}

/** Starts a game with the settings of its sample. */
export function startSample(game: GameDescription): Promise<void> {
  savePreference("game", game.name);
  update({ isSettingHomework: false });
  return openText({ text: `${game.sample}\n`, opponent: game.solitaire ? null : lastOpponent() });
}

/** Starts the game on the board again, as a new record. The old one stays under Open. */
export async function startRematch(sides: "sameSides" | "otherSides"): Promise<void> {
  const { document } = getState().work;
  let opponent = document.opponent ?? null;
  if (opponent && sides === "otherSides") {
    opponent = opponent === "black" ? "white" : "black";
    savePreference("opponent", opponent);
  }
  const proof = proofInUse(getState());
  if (proof) return startProofsGame(proof, opponent);
  await openText({ text: await quickEngine.ask("rematch", { state: document }), opponent });
}

async function showForm(): Promise<void> {
  const games = await quickEngine.ask("games", {});
  const { shown, strength } = getState();
  const lastGame = loadPreference("game") ?? shown?.view?.game;
  const first =
    games.find(({ name }) => name === lastGame) ?? games.find(({ solitaire }) => !solitaire);
  const choiceOf = (game: GameDescription): HTMLElement => {
    const onchange = (): void => {
      choose(game);
    };
    return radio({ name: "game", checked: game === first, onchange }, game.title).label;
  };
  element("games").replaceChildren(...games.map(choiceOf));
  sideMenu.value = lastOpponent() ?? "off";
  strengthMenu.value = typeof strength === "string" ? strength : "strong";
  showIf("homework-steps", isForHomework);
  if (first) choose(first);
  dialog("new-dialog").showModal();
}

function choose(game: GameDescription): void {
  const fields = new Map<SettingDescription, Field>();
  for (const setting of game.settings) {
    const initial =
      loadPreference(preferenceOf(game, setting)) ?? setting.sample ?? setting.default;
    fields.set(setting, fieldFor(setting, initial ?? ""));
  }
  chosen = { game, fields };
  element("fields").replaceChildren(
    ...[...fields].map(([setting, field]) => fieldset(setting, field)),
  );
  showIf("new-versus", !game.solitaire && !isForHomework);
  startTask(preview, header);
}

function fieldset(setting: SettingDescription, { inputs }: Field): HTMLElement {
  const legend = make("legend", {}, make("code", {}, setting.name), " ", prose(setting.about));
  const body =
    setting.input.kind === "shapes" ? inputs : [make("div", { className: "row" }, ...inputs)];
  const clearRival = (): void => {
    for (const [other, field] of chosen?.fields ?? []) {
      if (other.name === setting.rival) field.clear?.();
    }
  };
  return make("fieldset", { className: "field", oninput: clearRival }, legend, ...body);
}

/** The `game` line that the form describes, without the settings that have their defaults. */
function gameLine(): string {
  let line = `game ${chosen?.game.name ?? ""}`;
  for (const [setting, field] of chosen?.fields ?? []) {
    const value = field.value();
    if (value !== "" && value !== setting.default) line += ` ${setting.name} ${value}`;
  }
  return line;
}

/** The record that the form starts: its `game` line, and any lists that the game cannot do without. */
function recordText(): string {
  return `${gameLine()}\n${chosen?.game.lists ?? ""}`;
}

/** Shows the `game` line or what is wrong with it, and says whether it gives a game. */
async function preview(): Promise<boolean> {
  const text = gameLine();
  const job = { state: atEnd(recordText()), taps: [], screen: { across: 0, area: null } };
  const fault = await quickEngine.ask("view", job).then((view) => view.fault, errorMessage);
  if (text === gameLine()) {
    if (fault === null) showNote(header, `\`${text}\``);
    else showFailure(header, fault);
  }
  return fault === null;
}

async function startChosenGame(): Promise<void> {
  if (!chosen || !(await preview())) return;
  const { game, fields } = chosen;
  savePreference("game", game.name);
  for (const [setting, field] of fields) savePreference(preferenceOf(game, setting), field.value());

  let opponent: Side | null = null;
  if (!game.solitaire && !isForHomework) {
    opponent = sideNamed(sideMenu.value);
    savePreference("opponent", sideMenu.value);
    chooseStrength(strengthMenu.value);
  }
  update({ isSettingHomework: isForHomework });
  await openText({ text: recordText(), opponent });
}

export function startNewGame(): void {
  onClick("new", showNewGame);
  onInput("fields", preview, header);
  onSubmit("settings", startChosenGame, header);
}
