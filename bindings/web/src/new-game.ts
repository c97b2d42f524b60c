// The form for a new game, made from what the engine says of each game's settings.
import { drawing, element, make, prose, stones } from "./dom";
import { quickEngine } from "./engine";
import { errorMessage, onClick, onSubmit, showError, showMessage, startTask } from "./messages";
import type { GameDescription, NamedShape, SettingDescription } from "./protocol";
import { say } from "./words";

/** The inputs for one setting. */
interface Field {
  inputs: Node[];
  /** Gives the setting's value as the notation writes it, which is empty if it is not set. */
  value: () => string;
  /** Unsets the setting, when its rival is set. */
  clear?: () => void;
}

/** A radio button with its label around it. */
interface Radio {
  label: HTMLElement;
  input: HTMLInputElement;
}

function radio(properties: Partial<HTMLInputElement>, ...content: (Node | string)[]): Radio {
  const input = make("input", { type: "radio", ...properties });
  return { label: make("label", { className: "pick" }, input, ...content), input };
}

function checkedValues(radios: Radio[]): string[] {
  return radios.filter(({ input }) => input.checked).map(({ input }) => input.value);
}

function numberInput(label: string, value: string, most?: number): HTMLInputElement {
  const min = value === "0" ? "0" : "1";
  return make("input", {
    type: "number",
    inputMode: "numeric",
    min,
    max: String(most ?? ""),
    ariaLabel: label,
    value,
  });
}

/** A field for one of some words. The empty word is shown as "plain". */
function choiceField(name: string, words: string[], initial: string): Field {
  const radios = words.map((value) => {
    const caption = make("span", {}, stones(value || say("plain")));
    return radio({ name, value, checked: value === initial }, caption);
  });
  return { inputs: radios.map(({ label }) => label), value: () => checkedValues(radios)[0] ?? "" };
}

function countField(name: string, most: number, initial: string): Field {
  const input = numberInput(name, initial, most);
  return {
    inputs: [input],
    value: () => input.value,
    clear: () => {
      input.value = "";
    },
  };
}

/** A field for one of some words, and a number after it. */
function familyField(name: string, words: string[], initial: string): Field {
  const [word = "", number = ""] = initial.split(" ");
  const family = choiceField(name, words, word);
  const size = numberInput(name, number);
  return {
    inputs: [...family.inputs, size],
    value: () => `${family.value()} ${size.value}`.trim(),
  };
}

/** A field for a width and a height with perhaps one of the `suffixes`, or else one of the `words`. */
function sizeField(name: string, words: string[], suffixes: string[], initial: string): Field {
  const [, initialColumns = "4", initialRows = "4", suffix = ""] =
    /^(\d+)x(\d+) ?(.*)$/.exec(initial) ?? [];
  const columns = numberInput(say("columns"), initialColumns);
  const rows = numberInput(say("rows"), initialRows);
  const kind = choiceField(
    name,
    ["", ...suffixes, ...words],
    words.includes(initial) ? initial : suffix,
  );
  const value = (): string => {
    const isWord = words.includes(kind.value());
    for (const side of [columns, rows]) {
      side.disabled = isWord;
      side.required = true;
    }
    return isWord ? kind.value() : `${columns.value}x${rows.value} ${kind.value()}`.trim();
  };
  const kindInputs = kind.inputs.length > 1 ? kind.inputs : [];
  return { inputs: [columns, new Text("×"), rows, ...kindInputs], value };
}

/** A field for one shape, or once "several" is ticked, for any number of them. */
function shapesField(shapes: NamedShape[], initial: string): Field {
  const radios = shapes.map(({ name, svg }) => {
    const picture = make("span", { className: "shape", ariaHidden: "true" }, drawing(svg));
    return radio({ name: "shape", value: name, checked: name === initial }, picture, name);
  });
  const several = make("input", { type: "checkbox" });
  several.addEventListener("change", () => {
    for (const { input } of radios) input.type = several.checked ? "checkbox" : "radio";
  });
  return {
    inputs: [
      make("div", { className: "shapes" }, ...radios.map(({ label }) => label)),
      make("label", { className: "soft" }, several, ` ${say("several")}`),
    ],
    value: () => checkedValues(radios).join(" or "),
    clear: () => {
      for (const { input } of radios) input.checked = false;
    },
  };
}

/** A field for text that the notation puts in quotes. */
function textField(name: string, example: string): Field {
  const input = make("input", {
    ariaLabel: name,
    placeholder: example.replaceAll('"', ""),
    autocapitalize: "none",
    spellcheck: false,
  });
  const value = (): string => {
    const typed = input.value.trim();
    return typed === "" ? "" : `"${typed.replaceAll('"', "")}"`;
  };
  return {
    inputs: [input],
    value,
    clear: () => {
      input.value = "";
    },
  };
}

function fieldFor(setting: SettingDescription): Field {
  const { name, input } = setting;
  const initial = setting.sample ?? setting.default ?? "";
  switch (input.kind) {
    case "choice":
      return choiceField(name, input.words, initial);
    case "count":
      return countField(name, input.most, initial);
    case "family":
      return familyField(name, input.words, initial);
    case "size":
      return sizeField(name, input.words, input.suffixes, initial);
    case "shapes":
      return shapesField(input.shapes, initial);
    case "text":
      return textField(name, setting.example);
  }
}

export class NewGameDialog {
  private readonly dialog = element("new-dialog", HTMLDialogElement);
  private gameName = "";
  /** The field of each setting of the game that is chosen. */
  private fields = new Map<SettingDescription, Field>();

  /** `currentGame` names the game to offer first, and `open` opens the record that is made. */
  constructor(currentGame: () => string | undefined, open: (text: string) => Promise<void>) {
    onClick("new", () => this.show(currentGame()));
    for (const type of ["input", "change"]) {
      element("fields").addEventListener(type, () => {
        startTask(() => this.preview());
      });
    }
    onSubmit("settings", async () => {
      if (await this.preview()) await open(`${this.gameLine()}\n`);
    });
  }

  private async show(currentGame?: string): Promise<void> {
    const games = await quickEngine.ask("games", {});
    const first = games.find(({ name }) => name === currentGame) ?? games[0];
    const radios = games.map((game) =>
      radio(
        {
          name: "game",
          checked: game === first,
          onchange: () => {
            this.choose(game);
          },
        },
        game.title,
      ),
    );
    element("games").replaceChildren(...radios.map(({ label }) => label));
    if (first) this.choose(first);
    this.dialog.showModal();
  }

  private choose(game: GameDescription): void {
    this.gameName = game.name;
    this.fields = new Map(game.settings.map((setting) => [setting, fieldFor(setting)]));
    const fieldsets = [...this.fields].map(([setting, field]) => this.fieldset(setting, field));
    element("fields").replaceChildren(...fieldsets);
    startTask(() => this.preview());
  }

  private fieldset(setting: SettingDescription, { inputs }: Field): HTMLElement {
    const legend = make("legend", {}, make("code", {}, setting.name), " ", prose(setting.about));
    const body =
      setting.input.kind === "shapes" ? inputs : [make("div", { className: "row" }, ...inputs)];
    const clearRival = (): void => {
      for (const [other, field] of this.fields) {
        if (other.name === setting.rival) field.clear?.();
      }
    };
    return make("fieldset", { className: "field", oninput: clearRival }, legend, ...body);
  }

  /** The `game` line that the form describes, without the settings that have their defaults. */
  private gameLine(): string {
    let line = `game ${this.gameName}`;
    for (const [setting, field] of this.fields) {
      const value = field.value();
      if (value !== "" && value !== setting.default) line += ` ${setting.name} ${value}`;
    }
    return line;
  }

  /** Shows the `game` line or what is wrong with it, and says whether it gives a game. */
  private async preview(): Promise<boolean> {
    const text = this.gameLine();
    const state = { text, cursor: { line: 0, character: 0 } };
    const fault = await quickEngine
      .ask("view", { state, taps: [] })
      .then((view) => view.fault, errorMessage);
    if (text === this.gameLine()) {
      if (fault === null) showMessage(`\`${text}\``, element("header"));
      else showError(fault, element("header"));
    }
    return fault === null;
  }
}
