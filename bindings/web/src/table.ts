// The desk in hand, and the position at its cursor: showing it, playing on it, and moving through it.
import { Board } from "./board";
import { button, drawing, element, make, refill, stones } from "./dom";
import { quick } from "./engine";
import { attempt, onClick, reason, tell } from "./news";
import type { Desk, Destination, Option, Outcome, Picture, View } from "./protocol";
import { say } from "./words";

/** Why the position is another: a new desk, the editor, a step along the line, or a move. */
export type Cause = "opened" | "written" | "travelled" | "moved";

const KEYS: Record<string, Destination | undefined> = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

export class Table {
  readonly board = new Board((name) => { this.queue(() => this.tap(name)); });
  desk: Desk = { text: "", cursor: { line: 0, character: 0 } };
  /** Undefined while the text gives no position. */
  view?: View;
  /** Those of a move that is not finished. */
  taps: string[] = [];
  /** Counts changes, so that an answer that comes too late can be dropped. */
  revision = 0;
  /** Called when the desk has changed, and again once it is shown. */
  readonly onChange: ((cause: Cause) => void)[] = [];
  readonly onShow: ((cause: Cause) => void)[] = [];
  /** Settles when the stages of the latest move have been shown. */
  stages: Promise<unknown> = Promise.resolve();
  /** For a question about the first position: its status stays hidden, and a `still` stands for it. */
  private secret?: { still: Picture | null };
  private line: Promise<unknown> = Promise.resolve();
  private readonly slider = element("slider", HTMLInputElement);

  constructor() {
    for (const to of ["first", "back", "forward", "last"] as const) onClick(to, () => { this.go(to); });
    this.slider.addEventListener("input", () => {
      const turn = this.slider.valueAsNumber;
      this.queue(() => turn === this.slider.valueAsNumber && this.travel({ turn }));
    });
    addEventListener("keydown", (event) => {
      const isTaken = event.defaultPrevented || (event.target instanceof Element && event.target.closest("input, textarea, select, dialog, #editor, #log, pre"));
      if (isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      const to = KEYS[event.key];
      if (to) this.go(to);
      else if (event.key === "Escape" && this.taps.length > 0) this.queue(() => this.change("travelled"));
      else return;
      event.preventDefault();
    });
  }

  sit(desk: Desk, secret?: { still: Picture | null }): Promise<void> {
    [this.desk, this.secret] = [desk, secret];
    return this.change("opened");
  }

  /** Takes a new text or cursor, and shows the position there. */
  async change(cause: Cause, { text, cursor }: Outcome = {}, taps: string[] = []): Promise<void> {
    Object.assign(this.desk, { text: text ?? this.desk.text, cursor: cursor ?? this.desk.cursor });
    [this.taps, this.revision] = [taps, this.revision + 1];
    for (const listener of this.onChange) listener(cause);
    const { revision } = this;
    // Of many changes in a row, only the latest is worth a view.
    await quick.idle();
    if (revision !== this.revision) return;
    const view = await quick.ask("view", { desk: this.desk, taps }).catch(reason);
    if (revision !== this.revision) return;
    this.view = typeof view === "string" ? undefined : view;
    element("stage").classList.toggle("stale", !this.view);
    // Half-typed text is often wrong, and the editor says so once typing pauses.
    if (typeof view !== "string") this.show(cause === "written" ? { ...view, fault: null } : view, cause);
    else if (cause !== "written") tell(view, true);
    for (const listener of this.onShow) listener(cause);
  }

  /** Runs a task after those before it, so that quick taps and keys each see the last one's result. */
  queue(task: () => unknown): void {
    const done = this.line.then(task);
    this.line = done.catch(() => undefined);
    attempt(() => done);
  }

  /** Offers lines to enter, and after them any `others`. */
  offer(options: Option[], others: HTMLElement[] = []): void {
    const enter = (line: string): Promise<void> => this.take(quick.ask("enter", { desk: this.desk, line }));
    const buttons = options.map(({ label, line }) => button(stones(label), () => { this.queue(() => enter(line)); }));
    refill(element("options"), [...buttons, ...others], () => { this.board.focus(); });
  }

  private go(to: Destination): void {
    this.queue(() => this.view?.[to === "first" || to === "back" ? "back" : "forward"] && this.travel(to));
  }

  private async travel(to: Destination): Promise<void> {
    await this.take(quick.ask("go", { desk: this.desk, to }), "travelled");
  }

  private async tap(name: string): Promise<void> {
    if (this.secret?.still || !this.view) return;
    if (this.taps.includes(name)) return this.change("travelled");
    if (this.view.decider && this.view.decider === this.desk.opponent) {
      // The computer has been stopped, or has not answered yet.
      for (const listener of this.onShow) listener("moved");
      return;
    }
    const taps = [...this.taps, name];
    await this.take(quick.ask("tap", { desk: this.desk, taps }), "moved", taps);
  }

  private async take(asked: Promise<Outcome>, cause: Cause = "moved", taps: string[] = []): Promise<void> {
    const { revision } = this;
    const outcome = await asked;
    if (revision !== this.revision) return;
    if (outcome.options) this.offer(outcome.options);
    else if (outcome.unfinished) await this.change("travelled", {}, taps);
    else await this.change(cause, outcome);
  }

  private show(view: View, cause: Cause): void {
    const [first, turn, last] = view.turns;
    const isSecret = this.secret && !view.back;
    const picture = this.secret?.still ?? view.board;
    this.board.show(picture, this.taps);
    element("title").replaceChildren(stones(view.title ?? ""));
    element("brief").replaceChildren(stones(view.brief));
    element("status").replaceChildren(stones(isSecret ? "" : view.status));
    element("targets").replaceChildren(...view.targets.map(drawing));
    element("key").replaceChildren(...picture.key.map((line) => make("li", {}, line)));
    element("turn").textContent = `${turn}/${last}`;
    Object.assign(this.slider, { min: first, max: last, value: turn });
    for (const id of ["first", "back", "forward", "last"] as const) {
      element(id).ariaDisabled = String(!view[id === "first" || id === "back" ? "back" : "forward"]);
    }
    const branches = view.choices.length === 0 && view.branches.length > (view.forward ? 1 : 0) ? view.branches : [];
    const follow = branches.map(({ label, cursor }) => button(stones(`↳ ${label}`), () => { this.queue(() => this.change("travelled", { cursor })); }));
    this.offer(this.desk.posed ? [] : view.choices, follow);
    this.narrate(view, cause, this.desk.posed === true && !view.back);
  }

  private narrate(view: View, cause: Cause, isQuestion: boolean): void {
    const stages = isQuestion ? [] : view.stages;
    const prompt = (): void => {
      const next = this.taps.length > 0 ? "tapAnother" : view.choices.length > 0 ? "tapChoice" : "tapCell";
      tell(view.fault ?? (this.secret ? say("giveValue") : view.board.cells.some((cell) => cell.legal) ? say(next) : view.status), view.fault !== null);
    };
    const item = ({ caption, board }: View["stages"][number]): HTMLElement => {
      const shower = button(stones(caption), () => { this.board.draw(board); });
      shower.addEventListener("blur", () => { this.board.draw(); });
      return make("li", {}, shower);
    };
    element("stages").hidden = stages.length === 0;
    element("stages").lastElementChild?.replaceChildren(...stages.map(item));
    prompt();
    if (cause === "moved" && stages.length > 1) {
      this.stages = this.board.play(stages, tell).then((isOver) => { if (isOver) prompt(); });
    }
  }
}
