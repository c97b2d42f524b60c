// Poses a text's problems as questions, with the text out of the way, and gathers the answers.
import type { Analysis } from "./analysis";
import { runLongJob } from "./background";
import type { Controller } from "./controller";
import { button, element, prose, replaceKeepingFocus, stones } from "./dom";
import { quickEngine } from "./engine";
import { copyField, download } from "./files";
import { onClick, onSubmit, showMessage, startTask } from "./messages";
import type { AttemptGrade, AttemptVerdict, PosedProblem, ProblemAttempt } from "./protocol";
import { type Answer, type Work, loadPreference, newWork, savePreference } from "./storage";
import { say } from "./words";

/** What follows the number of a question on its tab. */
const GRADE_SIGNS: Record<AttemptGrade, string> = {
  open: "",
  undecided: " ?",
  onCourse: " ✓",
  right: " ✓",
  wrong: " ✗",
};
const NO_VERDICT: AttemptVerdict = { grade: "open", note: null };

/** The answer to a problem before anything has been tried. Its cursor is past the end of the text. */
function blankAnswer({ text, defender }: PosedProblem): Answer {
  const cursor = { line: text.length, character: 0 };
  const state = { text, cursor, opponent: defender, posed: true };
  return { problemText: text, state, value: "", grade: "open" };
}

export class Quiz {
  /** This is called whenever an answer or its grade may have changed. */
  onAnswer?: () => void;
  problems: PosedProblem[] = [];
  private work: Work;
  private readonly valueField = element("value", HTMLInputElement);
  private readonly nameField = element("name", HTMLInputElement);
  private readonly answersField = element("answers", HTMLTextAreaElement);
  private readonly handInNote = element("answers-note");

  constructor(
    private readonly controller: Controller,
    analysis: Analysis,
  ) {
    this.work = newWork(controller.state);
    analysis.beforeComputerMoves = (): Promise<void> => this.followPosition();
    onSubmit("answering", () => this.judge());
    this.valueField.addEventListener("input", () => {
      this.takeTypedValue();
    });
    onClick("pose", () => this.pose(this.problems[0]?.number ?? null));
    onClick("unpose", () => this.pose(null));
    onClick("again", () => this.startAgain());
    onClick("reveal", () => this.showSolution());
    this.listenForHandingIn();
  }

  /** Takes a piece of work in hand, at the problem that was being tried, or else at its text. */
  async open(work: Work, problems: PosedProblem[]): Promise<void> {
    this.work = work;
    this.setProblems(problems);
    await this.pose(work.problem);
  }

  setProblems(problems: PosedProblem[]): void {
    this.problems = problems;
    element("pose").hidden = problems.length === 0;
  }

  private currentProblem(): PosedProblem | undefined {
    return this.problems.find(({ number }) => number === this.work.problem);
  }

  /** The work's answer to a problem. One to a problem that has since been changed is replaced. */
  private answerTo(problem: PosedProblem): Answer {
    let answer = this.work.answers[problem.number];
    if (answer?.problemText !== problem.text) {
      answer = blankAnswer(problem);
      this.work.answers[problem.number] = answer;
    }
    return answer;
  }

  private attemptAt(problem: PosedProblem): ProblemAttempt {
    const { state, value } = this.answerTo(problem);
    return { number: problem.number, answer: problem.asks ? { value } : { moves: state } };
  }

  /** Shows the problem that has this number, or if there is none, the text. */
  private async pose(number: number | null): Promise<void> {
    const problem = this.problems.find((one) => one.number === number);
    this.work.problem = problem ? number : null;
    element("quiz").hidden = !problem;
    for (const id of ["asking", "writing"]) element(id).hidden = problem !== undefined;
    if (!problem) return this.controller.open(this.work.state);

    const answer = this.answerTo(problem);
    element("problem").replaceChildren(stones(problem.heading));
    element("question").replaceChildren(prose(problem.question));
    element("answering").hidden = !problem.asks;
    element("solution").hidden = true;
    this.valueField.value = answer.value;
    this.setVerdict(answer, { grade: answer.grade, note: null });
    await this.controller.open(answer.state, problem.asks ? problem : undefined);
  }

  private startAgain(): Promise<void> {
    const { problem, answers } = this.work;
    if (problem !== null) answers[problem] = undefined;
    return this.pose(problem);
  }

  private async showSolution(): Promise<void> {
    const job = { sheet: this.work.state.text, number: this.work.problem ?? 0 };
    const modelAnswer = await runLongJob("solution", job);
    const solution = element("solution");
    solution.hidden = false;
    solution.replaceChildren(stones(modelAnswer));
    solution.focus();
  }

  /** Keeps a value as it is typed. It has no verdict until it is submitted. */
  private takeTypedValue(): void {
    const problem = this.currentProblem();
    if (!problem) return;
    const answer = this.answerTo(problem);
    answer.value = this.valueField.value;
    this.setVerdict(answer, NO_VERDICT);
  }

  /** Follows a position that has just been shown. If moves answer the problem, they are judged. */
  private async followPosition(): Promise<void> {
    element("setting").replaceChildren(prose(this.controller.view?.summary ?? ""));
    const problem = this.currentProblem();
    if (problem && !problem.asks) await this.judge();
  }

  private async judge(): Promise<void> {
    const problem = this.currentProblem();
    if (!problem) return;
    const answer = this.answerTo(problem);
    const isBlank = problem.asks
      ? answer.value.trim() === ""
      : this.controller.view?.back === false;
    const job = { sheet: this.work.state.text, attempt: this.attemptAt(problem) };
    this.setVerdict(answer, isBlank ? NO_VERDICT : await runLongJob("judge", job));
    if (answer.grade !== "open") element("verdict").scrollIntoView({ block: "nearest" });
  }

  /** Gives an answer its grade, and shows the verdict. */
  private setVerdict(answer: Answer, { grade, note }: AttemptVerdict): void {
    answer.grade = grade;
    const words = grade === "open" ? "" : `${say(grade)} ${note ?? ""}`.trim();
    element("verdict").className = grade;
    element("verdict").replaceChildren(prose(words));
    this.showTabs();
    this.onAnswer?.();
  }

  /** Shows a tab for each question, with its grade. */
  private showTabs(): void {
    const tabs = this.problems.map((problem) => {
      const label = `${say("q")}${problem.number}${GRADE_SIGNS[this.answerTo(problem).grade]}`;
      const tab = button(label, () => {
        startTask(() => this.pose(problem.number));
      });
      tab.ariaPressed = String(problem.number === this.work.problem);
      return tab;
    });
    const currentTab = tabs.find((tab) => tab.ariaPressed === "true");
    replaceKeepingFocus(element("numbers"), tabs, () => currentTab?.focus());
    element("numbers").hidden = tabs.length < 2;
  }

  private listenForHandingIn(): void {
    this.nameField.value = loadPreference("name") ?? "";
    this.nameField.addEventListener("input", () => {
      showMessage("", this.handInNote);
      startTask(() => this.writeAnswers(), this.handInNote);
    });
    onClick("hand-in", () => this.handIn(), this.handInNote);
    onClick("copy-answers", () => this.copyAnswers(), this.handInNote);
    onClick(
      "save-answers",
      () => {
        this.saveAnswers();
      },
      this.handInNote,
    );
  }

  private handIn(): Promise<void> {
    element("answers-dialog", HTMLDialogElement).showModal();
    this.nameField.focus();
    return this.copyAnswers();
  }

  /** Writes the student's name and answers in the form that marking reads. */
  private async writeAnswers(): Promise<void> {
    const name = this.nameField.value;
    savePreference("name", name);
    const attempts = this.problems.map((problem) => this.attemptAt(problem));
    this.answersField.value = await quickEngine.ask("answers", { name, attempts });
  }

  private async copyAnswers(): Promise<void> {
    await this.writeAnswers();
    let message = await copyField(this.answersField);
    if (this.nameField.value.trim() === "") message += ` ${say("noName")}`;
    showMessage(message, this.handInNote);
  }

  private saveAnswers(): void {
    const name = this.nameField.value.trim() || "answers";
    download(`${name}.txt`, this.answersField.value, "text/plain");
  }
}
