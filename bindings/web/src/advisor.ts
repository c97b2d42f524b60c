// Hints, values, solutions and the computer's moves.
import { element } from "./dom";
import { attempt, onClick, tell } from "./news";
import type { Side, Strength, Thinking } from "./protocol";
import type { Cause, Table } from "./table";
import { stopThinking, think } from "./thinker";
import { say } from "./words";

export class Advisor {
  /** Has its say after each change, before the computer moves. */
  referee?: () => Promise<void>;
  private readonly side = element("opponent", HTMLSelectElement);
  private readonly strength = element("strength", HTMLSelectElement);
  private readonly values = element("values");
  /** What `:play` gave, which stands until a strength is picked. */
  private thinking: Thinking = null;

  constructor(private readonly table: Table) {
    table.onChange.push(stopThinking);
    table.onShow.push((cause) => { attempt(() => this.follow(cause)); });
    onClick("hint", () => this.hint());
    onClick("solve", () => this.solve());
    onClick("annotate", () => this.annotate());
    onClick("values", () => {
      this.values.ariaPressed = String(this.values.ariaPressed !== "true");
      return table.change("travelled", {}, table.taps);
    });
    this.side.addEventListener("change", () => { attempt(() => this.takeSide(this.side.value as Side | "off")); });
    this.strength.addEventListener("change", () => { this.thinking = null; });
  }

  async takeSide(side: Side | "off", thinking: Thinking = null): Promise<void> {
    if (this.table.view?.solitaire) throw new Error(say("onePlayer"));
    this.thinking = thinking;
    this.table.desk.opponent = side === "off" ? null : side;
    await this.table.change("travelled");
    await this.follow("moved");
  }

  async hint(thinking: Thinking = null): Promise<void> {
    const { said, cells } = await think("hint", { desk: this.table.desk, thinking });
    this.table.board.hint(cells);
    tell(said);
  }

  async annotate(): Promise<void> {
    const outcome = await think("annotate", { desk: this.table.desk });
    await this.table.change("travelled", outcome);
    tell(outcome.said ?? "");
  }

  private async solve(): Promise<void> {
    const { said, line } = await think("solve", { desk: this.table.desk });
    this.table.offer([{ label: say("addPlay"), line }]);
    tell(said);
  }

  private async follow(cause: Cause): Promise<void> {
    const { table } = this;
    const { desk, view, revision, taps } = table;
    this.side.value = desk.opponent ?? "off";
    this.strength.hidden = !desk.opponent;
    element("versus").hidden = view?.solitaire ?? false;
    element("annotate").hidden = !view?.over;
    if (!view) return;
    await this.referee?.();
    if (revision !== table.revision) return;
    if (view.decider && view.decider === desk.opponent && (cause === "moved" || (cause === "opened" && !view.forward))) {
      const usual = desk.posed ? "patient" : (this.strength.value as Strength);
      const strength = this.thinking ? { thinking: this.thinking } : usual;
      // A problem is defended in the same way each time it is tried.
      const seed = desk.posed ? 0 : Math.floor(Math.random() * 2 ** 32);
      const reply = await think("reply", { desk, strength, seed });
      await table.stages;
      if (revision !== table.revision) return;
      await table.change("moved", reply);
      await table.stages;
      if (revision + 1 === table.revision) tell(reply.said ?? "");
    } else if (this.values.ariaPressed === "true" && !desk.posed) {
      table.board.value(await think("values", { desk, taps }, ({ values }) => { if (values) table.board.value(values); }));
    }
  }
}
