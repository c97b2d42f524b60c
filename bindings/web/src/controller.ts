// The record in hand and the position at its cursor: shows it, plays on it, and moves through it.
import { Board } from "./board";
import { button, drawing, element, make, replaceKeepingFocus, stones } from "./dom";
import { quickEngine } from "./engine";
import { errorMessage, onClick, showError, showMessage, startTask } from "./messages";
import type {
  BoardView,
  BranchView,
  Destination,
  MoveOption,
  PositionView,
  RecordState,
  StageView,
  TextCursor,
} from "./protocol";
import { say } from "./words";

/** Why the position has changed: another record, typing in the editor, a step along the line, or a move. */
export type ChangeCause = "opened" | "typed" | "navigated" | "moved";

/** A new text or a new cursor. What is left out stays as it is. */
export interface StateChange {
  text?: string | null;
  cursor?: TextCursor;
}

/** A question about the first position. Its status is hidden, and any `still` is shown in its place. */
interface AskedPosition {
  still: BoardView | null;
}

/** The buttons that move along the line. Each has its destination for its id. */
const NAVIGATION = ["first", "back", "forward", "last"] as const;
type Navigation = (typeof NAVIGATION)[number];

const NAVIGATION_KEYS: Record<string, Navigation | undefined> = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "forward",
  End: "last",
};
/** The parts of the page that have their own use for those keys. */
const KEY_OWNERS = "input, textarea, select, dialog, #editor, #log, pre";

function canGo(view: PositionView, to: Navigation): boolean {
  return to === "first" || to === "back" ? view.back : view.forward;
}

export class Controller {
  readonly board = new Board((name) => {
    this.enqueue(() => this.tap(name));
  });
  state: RecordState = { text: "", cursor: { line: 0, character: 0 } };
  /** The position at the cursor. There is none while the text gives none. */
  view?: PositionView;
  /** The cells that have been tapped for a move that is not finished. */
  taps: string[] = [];
  /** The number of changes so far, by which an answer that comes too late is known and dropped. */
  revision = 0;
  /** These are called as soon as the state has changed. */
  readonly changeListeners: ((cause: ChangeCause) => void)[] = [];
  /** These are called once the new position is shown. */
  readonly showListeners: ((cause: ChangeCause) => void)[] = [];
  /** This settles when the stages of the latest move have been shown. */
  stagesShown: Promise<unknown> = Promise.resolve();
  private asked?: AskedPosition;
  /** This settles when the last task in the queue has. */
  private queue: Promise<unknown> = Promise.resolve();
  private readonly slider = element("slider", HTMLInputElement);

  constructor() {
    for (const to of NAVIGATION)
      onClick(to, () => {
        this.navigate(to);
      });
    this.slider.addEventListener("input", () => {
      const turn = this.slider.valueAsNumber;
      this.enqueue(async () => {
        // Of the many turns that a drag passes, only the latest is gone to.
        if (turn === this.slider.valueAsNumber) await this.goTo({ turn });
      });
    });
    addEventListener("keydown", (event) => {
      this.pressKey(event);
    });
  }

  /** Takes another record in hand. The state is changed in place from then on. */
  open(state: RecordState, asked?: AskedPosition): Promise<void> {
    this.state = state;
    this.asked = asked;
    return this.change("opened");
  }

  /** Takes a new text or cursor, and shows the position there after some `taps`. */
  async change(
    cause: ChangeCause,
    { text, cursor }: StateChange = {},
    taps: string[] = [],
  ): Promise<void> {
    this.state.text = text ?? this.state.text;
    this.state.cursor = cursor ?? this.state.cursor;
    this.taps = taps;
    this.revision += 1;
    for (const listener of this.changeListeners) listener(cause);

    // Of many changes in a row, only the latest is worth a view.
    const { revision } = this;
    await quickEngine.idle();
    if (revision !== this.revision) return;
    const viewOrError = await quickEngine
      .ask("view", { state: this.state, taps })
      .catch(errorMessage);
    if (revision !== this.revision) return;

    // Half-typed text is often wrong, and the editor says so itself once typing pauses.
    const showsErrors = cause !== "typed";
    element("stage").classList.toggle("stale", typeof viewOrError === "string");
    if (typeof viewOrError === "string") {
      this.view = undefined;
      if (showsErrors) showError(viewOrError);
    } else {
      this.view = viewOrError;
      this.show(showsErrors ? viewOrError : { ...viewOrError, fault: null }, cause);
    }
    for (const listener of this.showListeners) listener(cause);
  }

  /** Offers a button for each line that could be entered, and after them any `others`. */
  offer(options: MoveOption[], others: HTMLElement[] = []): void {
    const buttons = options.map(({ label, line }) =>
      button(stones(label), () => {
        this.enqueue(() => this.enter(line));
      }),
    );
    replaceKeepingFocus(element("options"), [...buttons, ...others], () => {
      this.board.focus();
    });
  }

  /** Runs a task after those before it, so that quick taps and keys each see the last one's result. */
  private enqueue(task: () => Promise<void>): void {
    const done = this.queue.then(task);
    this.queue = done.catch(() => undefined);
    startTask(() => done);
  }

  /** The engine's answer, unless the state has changed while it was awaited. */
  private async unlessOutdated<Answer>(asked: Promise<Answer>): Promise<Answer | undefined> {
    const { revision } = this;
    const answer = await asked;
    return revision === this.revision ? answer : undefined;
  }

  private pressKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof Element && event.target.closest(KEY_OWNERS)) return;
    const to = NAVIGATION_KEYS[event.key];
    if (to) {
      this.navigate(to);
      event.preventDefault();
    } else if (event.key === "Escape" && this.taps.length > 0) {
      this.enqueue(() => this.cancelTaps());
      event.preventDefault();
    }
  }

  private navigate(to: Navigation): void {
    this.enqueue(async () => {
      if (this.view && canGo(this.view, to)) await this.goTo(to);
    });
  }

  private async goTo(to: Destination): Promise<void> {
    const cursor = await this.unlessOutdated(quickEngine.ask("go", { state: this.state, to }));
    if (cursor) await this.change("navigated", { cursor });
  }

  private cancelTaps(): Promise<void> {
    return this.change("navigated");
  }

  private async tap(name: string): Promise<void> {
    if (this.asked?.still || !this.view) return;
    if (this.taps.includes(name)) return this.cancelTaps();
    if (this.view.decider && this.view.decider === this.state.opponent) {
      // The computer has been stopped, or has not answered yet, so the tap only prompts it.
      for (const listener of this.showListeners) listener("moved");
      return;
    }
    const taps = [...this.taps, name];
    const outcome = await this.unlessOutdated(quickEngine.ask("tap", { state: this.state, taps }));
    if (outcome?.kind === "unfinished") await this.change("navigated", {}, taps);
    else if (outcome?.kind === "ambiguous") this.offer(outcome.options);
    else if (outcome?.kind === "moved") await this.change("moved", outcome.change);
  }

  private async enter(line: string): Promise<void> {
    const outcome = await this.unlessOutdated(
      quickEngine.ask("enter", { state: this.state, line }),
    );
    if (outcome?.kind === "changed") await this.change("moved", outcome.change);
  }

  private show(view: PositionView, cause: ChangeCause): void {
    const picture = this.asked?.still ?? view.board;
    const hidesStatus = this.asked !== undefined && !view.back;
    this.board.show(picture, this.taps);
    element("title").replaceChildren(stones(view.title ?? ""));
    element("brief").replaceChildren(stones(view.brief));
    element("status").replaceChildren(stones(hidesStatus ? "" : view.status));
    element("targets").replaceChildren(...view.targets.map(drawing));
    element("key").replaceChildren(...picture.key.map((line) => make("li", {}, line)));
    this.showNavigation(view);
    this.showOptions(view);
    this.showStages(view, cause);
  }

  private showNavigation(view: PositionView): void {
    const { first, current, last } = view.turns;
    element("turn").textContent = `${current}/${last}`;
    this.slider.min = String(first);
    this.slider.max = String(last);
    this.slider.value = String(current);
    for (const to of NAVIGATION) element(to).ariaDisabled = String(!canGo(view, to));
  }

  /** Offers the pending choices, or else the record's moves from here if any is in a variation. */
  private showOptions(view: PositionView): void {
    const movesInLine = view.forward ? 1 : 0;
    const hasVariations = view.branches.length > movesInLine;
    const branches = view.choices.length === 0 && hasVariations ? view.branches : [];
    // A choice's label says what it gives, which is for the student to work out.
    const choices = this.state.posed ? [] : view.choices;
    this.offer(
      choices,
      branches.map((branch) => this.branchButton(branch)),
    );
  }

  private branchButton({ label, cursor }: BranchView): HTMLElement {
    return button(stones(`↳ ${label}`), () => {
      this.enqueue(() => this.change("navigated", { cursor }));
    });
  }

  /** Lists the stages of the last move, and if it has just been made, plays them on the board. */
  private showStages(view: PositionView, cause: ChangeCause): void {
    const isAtQuestion = this.state.posed === true && !view.back;
    const stages = isAtQuestion ? [] : view.stages;
    element("stages").hidden = stages.length === 0;
    element("stages").lastElementChild?.replaceChildren(
      ...stages.map((stage) => this.stageItem(stage)),
    );
    this.sayWhatToDo(view);
    if (cause === "moved" && stages.length > 1) {
      this.stagesShown = this.board.playStages(stages, showMessage).then((isFinished) => {
        if (isFinished) this.sayWhatToDo(view);
      });
    }
  }

  /** A caption that shows its stage on the board for as long as it has the focus. */
  private stageItem({ caption, board }: StageView): HTMLElement {
    const captionButton = button(stones(caption), () => {
      this.board.draw(board);
    });
    captionButton.addEventListener("blur", () => {
      this.board.draw();
    });
    return make("li", {}, captionButton);
  }

  private sayWhatToDo(view: PositionView): void {
    if (view.fault !== null) showError(view.fault);
    else if (this.asked) showMessage(say("giveValue"));
    else if (!view.board.cells.some((cell) => cell.legal)) showMessage(view.status);
    else if (this.taps.length > 0) showMessage(say("tapAnother"));
    else if (view.choices.length > 0) showMessage(say("tapChoice"));
    else showMessage(say("tapCell"));
  }
}
