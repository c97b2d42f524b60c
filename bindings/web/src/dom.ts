// Making elements. Text goes in as text; only `drawing` takes markup, and only the engine's.

export function element(id: string): HTMLElement;
export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function element(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`the page has no #${id}`);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Text in which each stone is marked, so that a black one looks black on a dark page too. */
export function stones(text: string): DocumentFragment {
  const all = new DocumentFragment();
  for (const piece of text.split(/([●○])/)) {
    all.append(/^[●○]$/.test(piece) ? make("span", { className: piece === "●" ? "black" : "white" }, piece) : piece);
  }
  return all;
}

/** Prose, with what stands in backquotes as code. */
export function prose(text: string): DocumentFragment {
  const all = new DocumentFragment();
  text.split("`").forEach((piece, index) => { all.append(index % 2 === 0 ? stones(piece) : make("code", {}, stones(piece))); });
  return all;
}

export function drawing(svg: string): DocumentFragment {
  return make("template", { innerHTML: svg }).content;
}

export function button(label: Node | string, action: () => unknown): HTMLButtonElement {
  return make("button", { type: "button", onclick: action }, label);
}

/** Replaces an element's children, and if the focus was on one of them, passes it to `heir`. */
export function refill(parent: HTMLElement, children: Node[], heir: () => void): void {
  const hadFocus = parent.contains(document.activeElement);
  parent.replaceChildren(...children);
  if (hadFocus) heir();
}
