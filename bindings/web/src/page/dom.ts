// Finds and makes elements. Text goes in as text; only `drawing` takes markup, and only the engine's.

/** The page's element with this id, which must be of this kind if one is given. */
export function element(id: string): HTMLElement;
export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function element(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`the page has no #${id}`);
}

/** A new element, with these properties and children. */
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
  const fragment = new DocumentFragment();
  for (const piece of text.split(/([●○])/)) {
    if (piece === "●") fragment.append(make("span", { className: "black" }, piece));
    else if (piece === "○") fragment.append(make("span", { className: "white" }, piece));
    else fragment.append(piece);
  }
  return fragment;
}

/** Prose, with what stands in backquotes as code. */
export function prose(text: string): DocumentFragment {
  const fragment = new DocumentFragment();
  for (const [index, piece] of text.split("`").entries()) {
    const isCode = index % 2 === 1;
    fragment.append(isCode ? make("code", {}, stones(piece)) : stones(piece));
  }
  return fragment;
}

/** The elements of an SVG document that the engine has drawn. */
export function drawing(svg: string): DocumentFragment {
  return make("template", { innerHTML: svg }).content;
}

export function button(label: Node | string, action: () => unknown): HTMLButtonElement {
  return make("button", { type: "button", onclick: action }, label);
}

/** Replaces an element's children. If the focus was on one of them, `refocus` puts it elsewhere. */
export function replaceKeepingFocus(
  parent: HTMLElement,
  children: Node[],
  refocus: () => void,
): void {
  const hadFocus = parent.contains(document.activeElement);
  parent.replaceChildren(...children);
  if (hadFocus) refocus();
}

/** Shows the element with this id, or hides it. */
export function showIf(id: string, isShown: boolean): void {
  element(id).hidden = !isShown;
}

export function dialog(id: string): HTMLDialogElement {
  return element(id, HTMLDialogElement);
}

export function closeDialogs(): void {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** An item of a list, with a button that has a name and a detail under it. */
export function listItem(name: string, detail: string, action: () => unknown): HTMLElement {
  const itemButton = button(stones(name), action);
  itemButton.append(make("small", {}, detail));
  return make("li", {}, itemButton);
}
