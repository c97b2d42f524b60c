// The piece of work that is open: opens another in its place, and keeps it in the browser's storage.
import type { Controller } from "./controller";
import { element } from "./dom";
import { checkingEngine, quickEngine } from "./engine";
import type { Link } from "./link";
import { errorMessage, showError } from "./messages";
import type { PosedProblem, RecordState } from "./protocol";
import type { Quiz } from "./quiz";
import {
  type Answer,
  MAX_TEXT_LENGTH,
  type Work,
  loadAllWork,
  newWork,
  saveMinorChange,
  saveWork,
} from "./storage";
import { say } from "./words";

function isTried(answer?: Answer): boolean {
  return answer !== undefined && (answer.value !== "" || answer.state.text !== answer.problemText);
}

/** What a reload must not lose, as a text to compare. The cursor is saved only along with this. */
function contentOf({ state, answers }: Work): string {
  return JSON.stringify([
    state.text,
    state.opponent ?? null,
    Object.values(answers).filter(isTried),
  ]);
}

/** Moves a cursor to a turn of the main line, or else to its end. It gives why a turn is not there. */
async function goToTurn(state: RecordState, turn?: number): Promise<string | undefined> {
  state.cursor = await quickEngine.ask("go", { state, to: "last" });
  try {
    if (turn !== undefined) state.cursor = await quickEngine.ask("go", { state, to: { turn } });
    return undefined;
  } catch (error) {
    return errorMessage(error);
  }
}

export class Workspace {
  work: Work;
  /** The content of the work when it was opened or last saved. */
  private savedContent = "";
  /** Whether the storage refused the latest change. */
  private hasUnsavedChanges = false;

  constructor(
    private readonly controller: Controller,
    private readonly quiz: Quiz,
  ) {
    this.work = newWork(controller.state);
    controller.changeListeners.push(() => {
      this.saveIfChanged();
    });
    controller.showListeners.push(() => {
      this.followPosition();
    });
    quiz.onAnswer = (): void => {
      this.saveIfChanged();
    };
    addEventListener("beforeunload", (event) => {
      if (this.hasUnsavedChanges) event.preventDefault();
    });
  }

  /** Opens a text as a piece of work of its own, and saves that. */
  async open(link: Link): Promise<void> {
    await this.openWithoutSaving(link);
    this.save();
  }

  /**
   * Opens a text that a link or the page itself can give again, so that it is saved only once it is
   * changed. If saved work has just that text, that work is opened. A text with problems opens at one.
   */
  async openWithoutSaving(link: Link): Promise<void> {
    if (link.text.length > MAX_TEXT_LENGTH) throw new Error(say("tooLong"));
    const text = link.text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    const state: RecordState = { text, cursor: link.cursor ?? { line: 0, character: 0 } };
    const turnError = link.cursor ? undefined : await goToTurn(state, link.turn);

    const work = loadAllWork().find((saved) => saved.state.text === text) ?? newWork(state);
    work.state.cursor = state.cursor;
    const problems = await quickEngine.ask("problems", { sheet: text });
    work.problem ??= problems[0]?.number ?? null;
    await this.switchTo(work, problems);
    if (turnError) showError(`${say("badTurn")} ${turnError}`);
  }

  /** Opens saved work as it was left. */
  async resume(work: Work): Promise<void> {
    await this.switchTo(work, await quickEngine.ask("problems", { sheet: work.state.text }));
  }

  /** Looks again at which problems the text poses. */
  async findProblemsAgain(): Promise<void> {
    const { work } = this;
    const problems = await checkingEngine.ask("problems", { sheet: work.state.text });
    if (work === this.work && work.problem === null) this.quiz.setProblems(problems);
  }

  save(): void {
    this.hasUnsavedChanges = !saveWork(this.work);
    if (this.hasUnsavedChanges) return;
    this.savedContent = contentOf(this.work);
    // From now on a reload gives this work, and not the link that it began from.
    if (location.hash !== "" || history.state !== this.work.id) {
      history.replaceState(this.work.id, "", location.href.split("#")[0]);
    }
  }

  private saveIfChanged(): void {
    if (contentOf(this.work) !== this.savedContent) this.save();
  }

  /** Takes other work in hand, unless the user would rather keep changes that could not be saved. */
  private async switchTo(work: Work, problems: PosedProblem[]): Promise<void> {
    if (this.hasUnsavedChanges && !confirm(say("discardUnkept"))) return;
    this.work = work;
    this.savedContent = contentOf(work);
    this.hasUnsavedChanges = false;
    element("log").replaceChildren();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    await this.quiz.open(work, problems);
  }

  /** Names the work after the position that is shown, and saves its cursor. */
  private followPosition(): void {
    const { view } = this.controller;
    if (view) this.work.name = view.title ?? view.brief;
    saveMinorChange(this.work);
    document.title = `${this.work.name} · kifu`;
    if (this.hasUnsavedChanges) showError(say("notKept"));
  }
}
