// The form for a new game, made from what the engine says of each game's settings.
import { drawing, element, make, prose, stones } from "./dom";
import { quick } from "./engine";
import { attempt, onClick, onSubmit, reason, tell } from "./news";
import type { Form, Game, Setting } from "./protocol";
import { say } from "./words";

/** A setting's inputs, and its value as the notation writes it: empty if it is not set. */
interface Field { inputs: Node[]; value: () => string; clear?: () => void }

function pick(properties: Partial<HTMLInputElement>, ...label: (Node | string)[]): [HTMLElement, HTMLInputElement] {
  const input = make("input", { type: "radio", ...properties });
  return [make("label", { className: "pick" }, input, ...label), input];
}

/** One of some words. */
function choice(name: string, words: string[], chosen: string): Field {
  const picks = words.map((value) => pick({ name, value, checked: value === chosen }, make("span", {}, stones(value || say("plain")))));
  return { inputs: picks.map(([label]) => label), value: () => picks.find(([, input]) => input.checked)?.[1].value ?? "" };
}

function count(label: string, value: string, most?: number): HTMLInputElement {
  return make("input", { type: "number", inputMode: "numeric", min: value === "0" ? "0" : "1", max: String(most ?? ""), ariaLabel: label, value });
}

function size(name: string, { words, suffixes }: Form & { kind: "size" }, start: string): Field {
  const [, columns = "4", rows = "4", suffix = ""] = /^(\d+)x(\d+) ?(.*)$/.exec(start) ?? [];
  const sides = [count(say("columns"), columns), count(say("rows"), rows)] as const;
  const kind = choice(name, ["", ...suffixes, ...words], words.includes(start) ? start : suffix);
  const value = (): string => {
    const isWord = words.includes(kind.value());
    for (const side of sides) Object.assign(side, { disabled: isWord, required: true });
    return isWord ? kind.value() : `${sides[0].value}x${sides[1].value} ${kind.value()}`.trim();
  };
  return { inputs: [sides[0], new Text("×"), sides[1], ...(kind.inputs.length > 1 ? kind.inputs : [])], value };
}

function shapes({ shapes: all }: Form & { kind: "shapes" }, start: string): Field {
  const picks = all.map(({ name, svg }) => pick({ name: "shape", value: name, checked: name === start }, make("span", { className: "shape", ariaHidden: "true" }, drawing(svg)), name));
  const several = make("input", { type: "checkbox", onchange: () => { for (const [, input] of picks) input.type = several.checked ? "checkbox" : "radio"; } });
  return {
    inputs: [make("div", { className: "shapes" }, ...picks.map(([label]) => label)), make("label", { className: "soft" }, several, ` ${say("several")}`)],
    value: () => picks.filter(([, input]) => input.checked).map(([, input]) => input.value).join(" or "),
    clear: () => { for (const [, input] of picks) input.checked = false; },
  };
}

function field({ name, form, example, sample, default: usual }: Setting): Field {
  const start = sample ?? usual ?? "";
  const typed = (input: HTMLInputElement, value: () => string): Field => ({ inputs: [input], value, clear: () => { input.value = ""; } });
  switch (form.kind) {
    case "choice":
      return choice(name, form.words, start);
    case "size":
      return size(name, form, start);
    case "shapes":
      return shapes(form, start);
    case "family": {
      const [word = "", number = ""] = start.split(" ");
      const [kind, input] = [choice(name, form.words, word), count(name, number)];
      return { inputs: [...kind.inputs, input], value: () => `${kind.value()} ${input.value}`.trim() };
    }
    case "count": {
      const input = count(name, start, form.most);
      return typed(input, () => input.value);
    }
    case "text": {
      const input = make("input", { ariaLabel: name, placeholder: example.replaceAll('"', ""), autocapitalize: "none", spellcheck: false });
      return typed(input, () => (input.value.trim() === "" ? "" : `"${input.value.trim().replaceAll('"', "")}"`));
    }
  }
}

export class NewGame {
  private readonly dialog = element("new-dialog", HTMLDialogElement);
  private header = (): string => "";

  /** `current` names the game to offer first. */
  constructor(current: () => string | undefined, open: (text: string) => Promise<void>) {
    onClick("new", async () => {
      const games = await quick.ask("games", {});
      const first = games.find(({ name }) => name === current()) ?? games[0];
      const tabs = games.map((game) => pick({ name: "game", checked: game === first, onchange: () => { this.choose(game); } }, game.title)[0]);
      element("games").replaceChildren(...tabs);
      if (first) this.choose(first);
      this.dialog.showModal();
    });
    for (const event of ["input", "change"]) element("fields").addEventListener(event, () => { attempt(() => this.preview()); });
    onSubmit("settings", async () => {
      if (await this.preview()) await open(`${this.header()}\n`);
    });
  }

  private choose(game: Game): void {
    const fields = new Map(game.settings.map((setting) => [setting.name, { setting, ...field(setting) }]));
    element("fields").replaceChildren(...[...fields.values()].map(({ setting, inputs }) => {
      const legend = make("legend", {}, make("code", {}, setting.name), " ", prose(setting.about));
      const body = setting.form.kind === "shapes" ? inputs : [make("div", { className: "row" }, ...inputs)];
      return make("fieldset", { className: "field", oninput: () => fields.get(setting.rival ?? "")?.clear?.() }, legend, ...body);
    }));
    this.header = (): string => {
      const given = [...fields.values()].filter(({ setting, value }) => value() !== "" && value() !== setting.default);
      return [`game ${game.name}`, ...given.map(({ setting, value }) => `${setting.name} ${value()}`)].join(" ");
    };
    attempt(() => this.preview());
  }

  /** Shows the `game` line or what is wrong with it, and says whether it gives a game. */
  private async preview(): Promise<boolean> {
    const text = this.header();
    const fault = await quick.ask("view", { desk: { text, cursor: { line: 0, character: 0 } }, taps: [] }).then((view) => view.fault, reason);
    if (text === this.header()) tell(fault ?? `\`${text}\``, fault !== null, element("header"));
    return fault === null;
  }
}
