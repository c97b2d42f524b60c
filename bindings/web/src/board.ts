// The picture of a position, with a button over each of its cells. It knows no game.
import { drawing, element, make, replaceKeepingFocus, stones } from "./dom";
import type { BoardView, CellValue, CellValues, CellView, StageView } from "./protocol";
import { say } from "./words";

/** How long each stage of a move is shown, in milliseconds. */
const STAGE_TIME = 850;
/** How much more an arrow key minds a cell's distance from its line than its distance along it. */
const SIDEWAYS_WEIGHT = 10;

interface Direction {
  x: number;
  y: number;
}

const ARROWS: Record<string, Direction | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A text that is the same for two pictures whose cells have the same names and places. */
function layoutOf(picture?: BoardView): string {
  return JSON.stringify(picture?.cells.map((cell) => [cell.name, cell.area]));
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

export class Board {
  private readonly frame = element("board");
  private readonly grid = element("cells");
  private picture?: BoardView;
  /** The button of each cell, by the cell's name. */
  private buttons = new Map<string, HTMLButtonElement>();
  /** The name of the one cell that Tab reaches. The arrow keys reach the others. */
  private tabStop = "";
  /** The number of pictures drawn so far, by which stages know to stop when another is drawn. */
  private drawCount = 0;

  constructor(private readonly onTap: (name: string) => void) {
    this.grid.addEventListener("keydown", (event) => {
      const direction = ARROWS[event.key];
      if (!direction || event.altKey) return;
      event.preventDefault();
      this.focus(this.neighbour(direction) ?? this.tabStop);
    });
  }

  /** Shows a position, in which `taps` have been made for a move that is not finished. */
  show(picture: BoardView, taps: string[]): void {
    if (layoutOf(picture) !== layoutOf(this.picture)) this.layOut(picture);
    this.picture = picture;
    for (const { name, legal } of picture.cells) {
      const button = this.buttons.get(name);
      if (!button) continue;
      const isTapped = taps.includes(name);
      button.className = legal && !isTapped ? "legal" : "";
      button.ariaPressed = isTapped ? "true" : null;
    }
    this.showValues({});
    this.draw(picture);
  }

  /** Draws a stage's picture, or else the position's again. */
  draw(picture = this.picture): void {
    this.drawCount += 1;
    this.frame.classList.toggle("playing", picture !== this.picture);
    element("picture").replaceChildren(drawing(picture?.svg ?? ""));
  }

  /** Draws each stage in turn, until something else is drawn, and says whether it got to the end. */
  async playStages(stages: StageView[], showCaption: (text: string) => void): Promise<boolean> {
    for (const stage of stages) {
      this.draw(stage.board);
      showCaption(stage.caption);
      const { drawCount } = this;
      await new Promise((resolve) => setTimeout(resolve, STAGE_TIME));
      if (this.drawCount !== drawCount) return false;
    }
    this.draw();
    return true;
  }

  /** Writes these values on their cells, and clears the others. */
  showValues(values: CellValues): void {
    for (const cell of this.picture?.cells ?? []) {
      const button = this.buttons.get(cell.name);
      const value = Object.hasOwn(values, cell.name) ? values[cell.name] : undefined;
      button?.setAttribute("aria-label", describe(cell, value));
      button?.replaceChildren(value ? valueBadge(value) : "");
    }
  }

  showHint(names: string[]): void {
    for (const name of names) this.buttons.get(name)?.classList.add("hinted");
  }

  focus(name = this.tabStop): void {
    this.buttons.get(name)?.focus();
  }

  /** Makes a button for each cell, and puts those with the same top edge in one row. */
  private layOut({ cells, size: [pictureWidth, pictureHeight] }: BoardView): void {
    const cellWidth = cells[0]?.area[2] ?? 1;
    this.frame.style.setProperty("--ratio", String(pictureWidth / pictureHeight));
    this.frame.style.setProperty("--across", String(1 / cellWidth));
    this.buttons = new Map();
    const rows = new Map<number, HTMLElement>();
    for (const { name, area } of cells) {
      const cell = make("div", { role: "gridcell" }, this.addButton(name));
      const [left, top, width, height] = area.map((fraction) => `${100 * fraction}%`);
      Object.assign(cell.style, { left, top, width, height });
      const row = rows.get(area[1]) ?? make("div", { role: "row" });
      rows.set(area[1], row);
      row.append(cell);
    }
    this.setTabStop(this.buttons.has(this.tabStop) ? this.tabStop : (cells[0]?.name ?? ""));
    replaceKeepingFocus(this.grid, [...rows.values()], () => {
      this.focus();
    });
  }

  private addButton(name: string): HTMLButtonElement {
    const button = make("button", {
      tabIndex: -1,
      onclick: () => {
        this.onTap(name);
      },
      onfocus: () => {
        this.setTabStop(name);
      },
    });
    button.dataset.name = name;
    this.buttons.set(name, button);
    return button;
  }

  private setTabStop(name: string): void {
    this.buttons.get(this.tabStop)?.setAttribute("tabindex", "-1");
    this.buttons.get(name)?.setAttribute("tabindex", "0");
    this.tabStop = name;
  }

  /** The name of the nearest cell in a direction from the tab stop, if there is one. */
  private neighbour(direction: Direction): string | undefined {
    const cells = this.picture?.cells ?? [];
    const [fromLeft = 0, fromTop = 0] =
      cells.find((cell) => cell.name === this.tabStop)?.area ?? [];
    let nearest: string | undefined;
    let leastCost = Infinity;
    for (const {
      name,
      area: [left, top],
    } of cells) {
      const ahead = (left - fromLeft) * direction.x + (top - fromTop) * direction.y;
      const sideways = Math.abs((left - fromLeft) * direction.y + (top - fromTop) * direction.x);
      const cost = ahead + SIDEWAYS_WEIGHT * sideways;
      if (ahead > 0 && cost < leastCost) {
        nearest = name;
        leastCost = cost;
      }
    }
    return nearest;
  }
}
