// The command line, which takes what the REPL takes.
import type { Analysis } from "./analysis";
import { runLongJob } from "./background";
import type { Controller } from "./controller";
import { element } from "./dom";
import { StoppedError } from "./engine";
import { errorMessage, log, onSubmit } from "./messages";
import type { OpenDialog } from "./open-dialog";
import type { LineOutcome } from "./protocol";
import type { Sharing } from "./sharing";
import { say } from "./words";
import type { Workspace } from "./workspace";

/** The parts of the page that carry commands out. */
interface PageParts {
  controller: Controller;
  analysis: Analysis;
  workspace: Workspace;
  openDialog: OpenDialog;
  sharing: Sharing;
}

/** The code of a key that an input method has taken. */
const COMPOSITION_KEY_CODE = 229;

export class CommandLine {
  private readonly field = element("line", HTMLTextAreaElement);
  private readonly history: string[] = [];
  /** How many lines back in the history the arrow keys have gone. */
  private linesBack = 0;
  /** The lines of a block or a diagram that is not whole yet. */
  private unfinished = "";
  /** This settles when every line so far has been carried out. */
  private queue = Promise.resolve();

  constructor(private readonly parts: PageParts) {
    onSubmit("typing", () => {
      this.submit();
    });
    this.field.addEventListener("keydown", (event) => {
      this.pressKey(event);
    });
    this.field.addEventListener("input", () => {
      this.linesBack = 0;
    });
  }

  private pressKey(event: KeyboardEvent): void {
    // Safari ends a composition before it sends the key that ended it.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    const isComposing = event.isComposing || event.keyCode === COMPOSITION_KEY_CODE;
    if (isComposing || event.shiftKey) return;
    // The arrow keys move within a text that has been typed, and otherwise through the history.
    const recalls = this.linesBack > 0 || this.field.value === "";
    if (event.key === "Enter") this.field.form?.requestSubmit();
    else if (event.key === "Escape") this.setUnfinished("");
    else if (event.key === "ArrowUp" && recalls) this.recall(this.linesBack + 1);
    else if (event.key === "ArrowDown" && recalls) this.recall(this.linesBack - 1);
    else return;
    event.preventDefault();
  }

  private recall(linesBack: number): void {
    this.linesBack = Math.max(0, Math.min(this.history.length, linesBack));
    this.field.value = this.history[this.history.length - this.linesBack] ?? "";
  }

  /** Takes the line in the field. Lines that are typed ahead wait their turn. */
  private submit(): void {
    const line = this.field.value;
    this.field.value = "";
    this.linesBack = 0;
    if (line.trim() !== "") this.history.push(line);
    this.queue = this.queue.then(() => this.enter(line));
  }

  private async enter(typed: string): Promise<void> {
    const line = this.unfinished + typed;
    if (line.trim() === "") return;
    log(typed, "typed");
    this.setUnfinished("");
    try {
      const outcome = await runLongJob("enter", { state: this.parts.controller.state, line });
      await this.carryOut(line, outcome);
    } catch (error) {
      log(error instanceof StoppedError ? say("stopped") : errorMessage(error), "wrong");
    }
    if (document.activeElement === this.field) this.field.scrollIntoView({ block: "nearest" });
  }

  private setUnfinished(lines: string): void {
    this.unfinished = lines;
    this.field.placeholder = say(lines === "" ? "lineExample" : "goOn");
  }

  /** Does what the engine has made of a line. */
  private async carryOut(line: string, outcome: LineOutcome): Promise<void> {
    const { controller, analysis, workspace, openDialog, sharing } = this.parts;
    switch (outcome.kind) {
      case "unfinished":
        this.setUnfinished(`${line}\n`);
        return;
      case "changed":
        if (outcome.change.said !== "") log(outcome.change.said);
        return controller.change(outcome.moved ? "moved" : "navigated", outcome.change);
      case "said":
        if (outcome.said !== "") log(outcome.said);
        return;
      case "open":
        return workspace.open({ text: outcome.text });
      case "opponent":
        return analysis.setOpponent(outcome.side, outcome.seconds);
      case "hint":
        return analysis.hint(outcome.seconds);
      case "annotate":
        return analysis.annotate();
      case "load":
        return openDialog.show();
      case "save":
        sharing.saveRecord(outcome.file);
        return;
      case "draw":
        return sharing.saveFigure(outcome.file);
    }
  }
}
