// The picture, with a button over each of its cells. It knows no game.
import { drawing, element, make, refill, stones } from "./dom";
import type { Cell, Picture, Stage, Values } from "./protocol";
import { say } from "./words";

/** How long each stage of a move is shown, in milliseconds. */
const STAGE = 850;
const ARROWS: Record<string, [number, number] | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  private readonly frame = element("board");
  private readonly grid = element("cells");
  private picture?: Picture;
  private buttons = new Map<string, HTMLButtonElement>();
  /** The cell that Tab reaches. */
  private current = "";
  /** Counts pictures, so that stages stop when another is shown. */
  private shown = 0;

  constructor(private readonly onTap: (name: string) => void) {
    this.grid.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey) return;
      event.preventDefault();
      this.focus(this.neighbour(arrow) ?? this.current);
    });
  }

  /** `taps` are those of a move that is not finished. */
  show(picture: Picture, taps: string[] = []): void {
    const names = (of?: Picture): string => JSON.stringify(of?.cells.map((cell) => [cell.name, cell.area]));
    const isNew = names(picture) !== names(this.picture);
    this.picture = picture;
    if (isNew) this.layOut(picture);
    for (const { name, legal } of picture.cells) {
      const isTapped = taps.includes(name);
      Object.assign(this.buttons.get(name) ?? {}, { className: legal && !isTapped ? "legal" : "", ariaPressed: isTapped ? "true" : null });
    }
    this.value({});
    this.draw(picture);
  }

  /** Shows a stage's picture, or else the position's again. */
  draw(picture = this.picture): void {
    this.shown += 1;
    this.frame.classList.toggle("playing", picture !== this.picture);
    element("picture").replaceChildren(drawing(picture?.svg ?? ""));
  }

  /** Shows each stage in turn, unless something else is shown first, and says whether it got to the end. */
  async play(stages: Stage[], caption: (text: string) => void): Promise<boolean> {
    for (const stage of stages) {
      this.draw(stage.board);
      caption(stage.caption);
      const { shown } = this;
      await new Promise((resolve) => setTimeout(resolve, STAGE));
      if (this.shown !== shown) return false;
    }
    this.draw();
    return true;
  }

  value(values: Values): void {
    for (const { name, holds, legal } of this.picture?.cells ?? []) {
      const [button, value] = [this.buttons.get(name), values[name]];
      const words = [`${name}: ${holds}`, legal && say("playable"), value?.full, value?.best && say("bestMove")];
      button?.setAttribute("aria-label", words.filter(Boolean).join(", "));
      button?.replaceChildren(value ? make("span", { className: `value ${value.tone} ${value.best ? "best" : ""}`, title: value.full }, stones(value.short)) : "");
    }
  }

  hint(names: string[]): void {
    for (const name of names) this.buttons.get(name)?.classList.add("hinted");
  }

  focus(name = this.current): void {
    this.buttons.get(name)?.focus();
  }

  private layOut({ cells, size }: Picture): void {
    this.frame.style.setProperty("--ratio", String(size[0] / size[1]));
    this.frame.style.setProperty("--across", String(1 / (cells[0]?.area[2] ?? 1)));
    this.buttons = new Map(cells.map(({ name }) => [name, this.button(name)]));
    const rows = new Map<number, HTMLElement>();
    for (const { name, area } of cells) {
      const [left, top, width, height] = area.map((part) => `${100 * part}%`);
      const cell = make("div", { role: "gridcell" }, this.buttons.get(name) ?? "");
      Object.assign(cell.style, { left, top, width, height });
      const row = rows.get(area[1]) ?? make("div", { role: "row" });
      rows.set(area[1], row);
      row.append(cell);
    }
    this.rove(this.buttons.has(this.current) ? this.current : cells[0]?.name ?? "");
    refill(this.grid, [...rows.values()], () => { this.focus(); });
  }

  private button(name: string): HTMLButtonElement {
    const button = make("button", { tabIndex: -1, onclick: () => { this.onTap(name); }, onfocus: () => { this.rove(name); } });
    button.dataset.name = name;
    return button;
  }

  private rove(name: string): void {
    this.buttons.get(this.current)?.setAttribute("tabindex", "-1");
    this.buttons.get(name)?.setAttribute("tabindex", "0");
    this.current = name;
  }

  /** The nearest cell in a direction, where being out of line counts for much. */
  private neighbour([dx, dy]: [number, number]): string | undefined {
    const cells = this.picture?.cells ?? [];
    const [x = 0, y = 0] = cells.find((cell) => cell.name === this.current)?.area ?? [];
    const ahead = ({ area }: Cell): number => (area[0] - x) * dx + (area[1] - y) * dy;
    const cost = (cell: Cell): number => ahead(cell) + 10 * Math.abs((cell.area[0] - x) * dy + (cell.area[1] - y) * dx);
    return cells.filter((cell) => ahead(cell) > 0).sort((one, other) => cost(one) - cost(other))[0]?.name;
  }
}
