// The line that takes what the REPL takes.
import type { Advisor } from "./advisor";
import { element } from "./dom";
import { Stopped } from "./engine";
import { log, onSubmit, reason } from "./news";
import type { Opening } from "./opening";
import type { Outcome } from "./protocol";
import type { Sharing } from "./sharing";
import type { Studio } from "./studio";
import type { Table } from "./table";
import { think } from "./thinker";
import { say } from "./words";

interface Parts { table: Table; advisor: Advisor; studio: Studio; opening: Opening; sharing: Sharing }

export class Prompt {
  private readonly field = element("line", HTMLTextAreaElement);
  private readonly history: string[] = [];
  /** How many lines back the arrow keys have gone. */
  private back = 0;
  /** The lines of a block or a diagram that is not whole yet. */
  private unfinished = "";
  private latest = Promise.resolve();

  constructor(private readonly parts: Parts) {
    onSubmit("typing", () => { this.submit(); });
    this.field.addEventListener("keydown", (event) => {
      // Safari ends a composition before it sends the key that ended it.
      // eslint-disable-next-line @typescript-eslint/no-deprecated
      if (event.isComposing || event.keyCode === 229 || event.shiftKey) return;
      if (event.key === "Enter") this.field.form?.requestSubmit();
      else if (event.key === "Escape") this.waitFor("");
      else if (/^Arrow(Up|Down)$/.test(event.key) && (this.back > 0 || this.field.value === "")) this.recall(event.key === "ArrowUp" ? 1 : -1);
      else return;
      event.preventDefault();
    });
    this.field.addEventListener("input", () => { this.back = 0; });
  }

  private recall(steps: number): void {
    this.back = Math.max(0, Math.min(this.history.length, this.back + steps));
    this.field.value = this.history[this.history.length - this.back] ?? "";
  }

  /** Lines that are typed ahead wait their turn. */
  private submit(): void {
    const line = this.field.value;
    [this.field.value, this.back] = ["", 0];
    if (line.trim() !== "") this.history.push(line);
    this.latest = this.latest.then(() => this.enter(line));
  }

  private async enter(typed: string): Promise<void> {
    const line = this.unfinished + typed;
    if (line.trim() === "") return;
    log(typed, "typed");
    this.waitFor("");
    try {
      const outcome = await think("enter", { desk: this.parts.table.desk, line });
      if (outcome.unfinished) this.waitFor(`${line}\n`);
      else await this.obey(outcome);
    } catch (error) {
      log(error instanceof Stopped ? say("stopped") : reason(error), "wrong");
    }
    if (document.activeElement === this.field) this.field.scrollIntoView({ block: "nearest" });
  }

  private waitFor(unfinished: string): void {
    this.unfinished = unfinished;
    this.field.placeholder = say(unfinished === "" ? "lineExample" : "goOn");
  }

  private async obey(outcome: Outcome): Promise<void> {
    const { table, advisor, studio, opening, sharing } = this.parts;
    const { said, open, opponent, thinking = null, command, file = "", cursor } = outcome;
    if (said) log(said);
    if (open !== undefined) await studio.open({ text: open });
    if (opponent) await advisor.takeSide(opponent, thinking);
    if (cursor) await table.change(outcome.moved ? "moved" : "travelled", outcome);
    if (command === "hint") await advisor.hint(thinking);
    if (command === "annotate") await advisor.annotate();
    if (command === "load") await opening.show();
    if (command === "save") sharing.record(file);
    if (command === "draw") await sharing.figure(file);
  }
}
