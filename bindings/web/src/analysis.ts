// What the solvers do for the user: hints, values, solutions, mistakes, and the computer's moves.
import { runLongJob, stopLongJob } from "./background";
import type { ChangeCause, Controller } from "./controller";
import { element } from "./dom";
import { onClick, showMessage, startTask } from "./messages";
import type { ComputerStrength, PositionView, ProgressReport, Side } from "./protocol";
import { say } from "./words";

export class Analysis {
  /** This is awaited after each position is shown, before the computer moves. */
  beforeComputerMoves?: () => Promise<void>;
  private readonly sideMenu = element("opponent", HTMLSelectElement);
  private readonly strengthMenu = element("strength", HTMLSelectElement);
  private readonly valuesButton = element("values");
  /** The seconds that `:play` gave the computer, which hold until a strength is picked. */
  private thinkingSeconds: number | null = null;

  constructor(private readonly controller: Controller) {
    controller.changeListeners.push(stopLongJob);
    controller.showListeners.push((cause) => {
      startTask(() => this.respond(cause));
    });
    onClick("hint", () => this.hint());
    onClick("solve", () => this.solve());
    onClick("annotate", () => this.annotate());
    onClick("values", () => {
      this.valuesButton.ariaPressed = String(!this.showsValues());
      return controller.change("navigated", {}, controller.taps);
    });
    this.sideMenu.addEventListener("change", () => {
      const side = this.sideMenu.value === "off" ? null : (this.sideMenu.value as Side);
      startTask(() => this.setOpponent(side));
    });
    this.strengthMenu.addEventListener("change", () => {
      this.thinkingSeconds = null;
    });
  }

  /** Lets the computer take a side, or with none, stops it playing. */
  async setOpponent(side: Side | null, seconds: number | null = null): Promise<void> {
    if (this.controller.view?.solitaire) throw new Error(say("onePlayer"));
    this.thinkingSeconds = seconds;
    this.controller.state.opponent = side;
    await this.controller.change("navigated");
    await this.respond("moved");
  }

  async hint(seconds: number | null = null): Promise<void> {
    const { said, cells } = await runLongJob("hint", { state: this.controller.state, seconds });
    this.controller.board.showHint(cells);
    showMessage(said);
  }

  async annotate(): Promise<void> {
    const change = await runLongJob("annotate", { state: this.controller.state });
    await this.controller.change("navigated", change);
    showMessage(change.said);
  }

  private async solve(): Promise<void> {
    const { said, line } = await runLongJob("solve", { state: this.controller.state });
    this.controller.offer([{ label: say("addPlay"), line }]);
    showMessage(said);
  }

  private showsValues(): boolean {
    return this.valuesButton.ariaPressed === "true";
  }

  /** Follows a position that has just been shown with the computer's move, or with its values. */
  private async respond(cause: ChangeCause): Promise<void> {
    const { state, view, revision } = this.controller;
    this.sideMenu.value = state.opponent ?? "off";
    this.strengthMenu.hidden = !state.opponent;
    element("versus").hidden = view?.solitaire ?? false;
    element("annotate").hidden = !view?.over;
    if (!view) return;
    await this.beforeComputerMoves?.();
    if (revision !== this.controller.revision) return;
    if (this.computerShouldMove(view, cause)) await this.makeComputerMove();
    else if (this.showsValues() && !state.posed) await this.findValues();
  }

  /** The computer answers a move, and goes on with a game that is opened at its end. */
  private computerShouldMove(view: PositionView, cause: ChangeCause): boolean {
    const isItsTurn = view.decider !== null && view.decider === this.controller.state.opponent;
    return isItsTurn && (cause === "moved" || (cause === "opened" && !view.forward));
  }

  private strength(): ComputerStrength {
    if (this.thinkingSeconds !== null) return { seconds: this.thinkingSeconds };
    if (this.controller.state.posed) return "patient";
    return this.strengthMenu.value as ComputerStrength;
  }

  /** Makes the computer's move once the user's has been shown, unless the position changes first. */
  private async makeComputerMove(): Promise<void> {
    const { controller } = this;
    const { state, revision } = controller;
    // A problem is defended in the same way each time that it is tried.
    const seed = state.posed ? 0 : Math.floor(Math.random() * 2 ** 32);
    const change = await runLongJob("reply", { state, strength: this.strength(), seed });
    await controller.stagesShown;
    if (controller.revision !== revision) return;
    await controller.change("moved", change);
    await controller.stagesShown;
    if (controller.revision === revision + 1) showMessage(change.said);
  }

  private async findValues(): Promise<void> {
    const { state, taps, board } = this.controller;
    const showValuesSoFar = ({ values }: ProgressReport): void => {
      if (values) board.showValues(values);
    };
    board.showValues(await runLongJob("values", { state, taps }, showValuesSoFar));
  }
}
