// The inputs for each kind of setting, in the form for a new game.
import type { NamedShape, SettingDescription } from "../engine/protocol";
import { drawing, make, stones } from "../page/dom";
import { say } from "../words/language";

/** The inputs for one setting. */
export interface Field {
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

export function radio(properties: Partial<HTMLInputElement>, ...content: (Node | string)[]): Radio {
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
  const chosen = initial.split(" or ");
  const type = chosen.length > 1 ? "checkbox" : "radio";
  const radios = shapes.map(({ name, svg }) => {
    const picture = make("span", { className: "shape", ariaHidden: "true" }, drawing(svg));
    return radio(
      { type, name: "shape", value: name, checked: chosen.includes(name) },
      picture,
      name,
    );
  });
  const several = make("input", { type: "checkbox", checked: chosen.length > 1 });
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
function textField(name: string, example: string, initial: string): Field {
  const input = make("input", {
    ariaLabel: name,
    value: initial.replaceAll('"', ""),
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

/** The field for a setting, which starts with the value `initial`. */
export function fieldFor(setting: SettingDescription, initial: string): Field {
  const { name, input } = setting;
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
      return textField(name, setting.example, initial);
  }
}
