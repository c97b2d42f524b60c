// The picture of a position, with a button over each of its cells. It knows no game.
import type { BoardView, CellValue, CellView } from "../engine/protocol";
import { drawing, element, make, replaceKeepingFocus, stones } from "../page/dom";
import { startTask } from "../page/tasks";
import { tap } from "../play/moves";
import { type PageState, questionOnBoard, whoseTurn } from "../state/state";
import { getState, watch } from "../state/store";
import { say } from "../words/language";
import { type Direction, fitBoard, panBy } from "./camera";

/** How much more an arrow key minds a cell's distance from its line than its distance along it. */
const SIDEWAYS_WEIGHT = 10;

const ARROWS: Record<string, Direction | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The picture whose cells the buttons stand over. */
let laidOut: BoardView | undefined;
/** The button of each cell, by the cell's name. */
let buttons = new Map<string, HTMLButtonElement>();
/** The name of the one cell that Tab reaches. The arrow keys reach the others. */
let tabStop = "";

/** The picture that can be tapped. An endless board has none until its area has been chosen. */
function pictureOf(state: PageState): BoardView | undefined {
  if (state.setup) return state.setup.arranged?.board;
  const view = state.shown?.view;
  if (view?.extent && !state.shown?.request.screen.area) return undefined;
  return questionOnBoard(state)?.still ?? view?.board;
}

export function cellButton(name: string): HTMLButtonElement | undefined {
  return buttons.get(name);
}

export function focusBoard(): void {
  buttons.get(tabStop)?.focus({ preventScroll: true });
}

/** A text that is the same for two pictures whose cells have the same names and places. */
function layoutOf(picture?: BoardView): string {
  return JSON.stringify([picture?.size, picture?.cells.map((cell) => [cell.name, cell.area])]);
}

/** Draws the position, or the stage of a move that stands in its place for a moment. */
function draw(state: PageState): void {
  const picture = pictureOf(state);
  // With no position, the last picture stays, and is dimmed.
  if (!picture) return;
  if (layoutOf(picture) !== layoutOf(laidOut)) layOut(picture);
  laidOut = picture;
  const { stage } = state.here;
  element("board").classList.toggle("playing", stage !== undefined);
  element("picture").replaceChildren(drawing((stage?.board ?? picture).svg));
  element("key").replaceChildren(...picture.key.map((line) => make("li", {}, line)));
  fitBoard(picture);
}

/** Marks each cell that can be played, has been tapped or is hinted at, and writes its value on it. */
function markCells(state: PageState): void {
  const { hinted = [], values = {}, bubble } = state.here;
  const isUsersTurn = whoseTurn(state) !== "computer";
  for (const cell of laidOut?.cells ?? []) {
    const button = buttons.get(cell.name);
    if (!button) continue;
    const isTapped = state.taps.includes(cell.name);
    const value = Object.hasOwn(values, cell.name) ? values[cell.name] : undefined;
    button.classList.toggle("legal", cell.legal && isUsersTurn && !isTapped);
    button.classList.toggle("hinted", hinted.includes(cell.name));
    button.classList.toggle("spoken-of", bubble?.cell === cell.name);
    button.ariaPressed = isTapped ? "true" : null;
    button.ariaLabel = describe(cell, value);
    button.replaceChildren(value ? valueBadge(value) : "");
  }
}

function valueBadge(value: CellValue): HTMLElement {
  const className = `value ${value.tone} ${value.best ? "best" : ""}`;
  return make("span", { className, title: value.full }, stones(value.short));
}

/** What a screen reader says of a cell. */
function describe(cell: CellView, value?: CellValue): string {
  const parts = [`${cell.name}: ${cell.holds}`];
  if (cell.legal) parts.push(say("playable"));
  if (value) parts.push(value.full);
  if (value?.best) parts.push(say("bestMove"));
  return parts.join(", ");
}

/** Makes a button for each cell, and puts those with the same top edge in one row. */
function layOut({ cells }: BoardView): void {
  buttons = new Map();
  const rows = new Map<number, HTMLElement>();
  for (const { name, area } of cells) {
    const cell = make("div", { role: "gridcell" }, addButton(name));
    const [left, top, width, height] = area.map((fraction) => `${100 * fraction}%`);
    Object.assign(cell.style, { left, top, width, height });
    const row = rows.get(area[1]) ?? make("div", { role: "row" });
    rows.set(area[1], row);
    row.append(cell);
  }
  setTabStop(buttons.has(tabStop) ? tabStop : (cells[0]?.name ?? ""));
  replaceKeepingFocus(element("cells"), [...rows.values()], focusBoard);
}

function addButton(name: string): HTMLButtonElement {
  const button = make("button", {
    tabIndex: -1,
    onclick: () => {
      startTask(() => tap(name));
    },
    onfocus: () => {
      setTabStop(name);
    },
  });
  button.dataset.name = name;
  buttons.set(name, button);
  return button;
}

function setTabStop(name: string): void {
  buttons.get(tabStop)?.setAttribute("tabindex", "-1");
  buttons.get(name)?.setAttribute("tabindex", "0");
  tabStop = name;
}

/** The name of the nearest cell in a direction from the tab stop, if there is one. */
function neighbour(direction: Direction): string | undefined {
  const cells = laidOut?.cells ?? [];
  const [fromLeft = 0, fromTop = 0] = cells.find((cell) => cell.name === tabStop)?.area ?? [];
  let nearest: string | undefined;
  let leastCost = Infinity;
  for (const { name, area } of cells) {
    const dx = area[0] - fromLeft;
    const dy = area[1] - fromTop;
    const ahead = dx * direction.x + dy * direction.y;
    const sideways = Math.abs(dx * direction.y + dy * direction.x);
    const cost = ahead + SIDEWAYS_WEIGHT * sideways;
    if (ahead > 0 && cost < leastCost) {
      nearest = name;
      leastCost = cost;
    }
  }
  return nearest;
}

/** Moves the focus with an arrow key. At the edge of an endless board's view, the view moves on. */
function pressKey(event: KeyboardEvent): void {
  const direction = ARROWS[event.key];
  if (!direction || event.altKey) return;
  event.preventDefault();
  const next = neighbour(direction);
  if (next !== undefined) buttons.get(next)?.focus();
  else if (getState().screen.area) panBy(direction);
}

/** Scrolls a board that is larger than its frame, if that is needed to show a hint. */
function revealHint({ here }: PageState): void {
  const [first = ""] = here.hinted ?? [];
  buttons.get(first)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function startBoard(): void {
  element("cells").addEventListener("keydown", pressKey);
  watch((state) => [pictureOf(state), state.here.stage], draw);
  watch((state) => [pictureOf(state), state.taps, state.here, whoseTurn(state)], markCells);
  watch((state) => [state.here.hinted], revealHint);
  watch(
    (state) => [state.shown?.error !== undefined],
    ({ shown }) => element("stage").classList.toggle("stale", shown?.error !== undefined),
  );
}
