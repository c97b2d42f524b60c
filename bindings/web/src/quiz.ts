// Problems as questions, with the text out of the way.
import type { Advisor } from "./advisor";
import { button, element, prose, refill, stones } from "./dom";
import { quick } from "./engine";
import { copy, download } from "./files";
import { attempt, onClick, onSubmit, tell } from "./news";
import type { Attempt, Problem, Verdict } from "./protocol";
import { type Answer, type Work, fresh, prefer, preference } from "./shelf";
import type { Table } from "./table";
import { think } from "./thinker";
import { say } from "./words";

const SIGNS: Record<Verdict["grade"], string> = { open: "", undecided: " ?", onCourse: " ✓", right: " ✓", wrong: " ✗" };

export class Quiz {
  onAnswer?: () => void;
  problems: Problem[] = [];
  private work: Work;
  private readonly value = element("value", HTMLInputElement);
  private readonly name = element("name", HTMLInputElement);
  private readonly answers = element("answers", HTMLTextAreaElement);

  constructor(private readonly table: Table, advisor: Advisor) {
    this.work = fresh(table.desk);
    advisor.referee = (): Promise<void> => this.follow();
    onSubmit("answering", () => this.judge());
    this.value.addEventListener("input", () => {
      const problem = this.problem();
      if (problem) this.pronounce(Object.assign(this.answer(problem), { value: this.value.value }), { grade: "open", note: null });
    });
    onClick("pose", () => this.pose(this.problems[0]?.number ?? null));
    onClick("unpose", () => this.pose(null));
    onClick("again", () => {
      this.work.answers[this.work.problem ?? 0] = undefined;
      return this.pose(this.work.problem);
    });
    onClick("reveal", async () => {
      const model = await think("solution", { sheet: this.work.desk.text, number: this.work.problem ?? 0 });
      Object.assign(element("solution"), { hidden: false }).replaceChildren(stones(model));
      element("solution").focus();
    });
    this.listenForHandingIn();
  }

  async take(work: Work, problems: Problem[]): Promise<void> {
    this.work = work;
    this.offer(problems);
    await this.pose(work.problem);
  }

  offer(problems: Problem[]): void {
    this.problems = problems;
    element("pose").hidden = problems.length === 0;
  }

  private problem(): Problem | undefined {
    return this.problems.find(({ number }) => number === this.work.problem);
  }

  private answer({ number, text, defender }: Problem): Answer {
    const kept = this.work.answers[number];
    if (kept?.to === text) return kept;
    const desk = { text, cursor: { line: text.length, character: 0 }, opponent: defender, posed: true };
    return (this.work.answers[number] = { to: text, desk, value: "", grade: "open" });
  }

  private attempt(problem: Problem): Attempt {
    const { desk, value } = this.answer(problem);
    return problem.asks ? { number: problem.number, value } : { number: problem.number, desk };
  }

  /** With no number, the text is shown. */
  private async pose(number: number | null): Promise<void> {
    this.work.problem = number;
    const problem = this.problem();
    element("quiz").hidden = !problem;
    for (const id of ["asking", "writing"]) element(id).hidden = problem !== undefined;
    if (!problem) {
      this.work.problem = null;
      return this.table.sit(this.work.desk);
    }
    const answer = this.answer(problem);
    element("problem").replaceChildren(stones(problem.heading));
    element("question").replaceChildren(prose(problem.question));
    element("answering").hidden = !problem.asks;
    element("solution").hidden = true;
    this.value.value = answer.value;
    this.pronounce(answer, { grade: answer.grade, note: null });
    await this.table.sit(answer.desk, problem.asks ? problem : undefined);
  }

  private async follow(): Promise<void> {
    element("setting").replaceChildren(prose(this.table.view?.summary ?? ""));
    if (this.problem()?.asks === false) await this.judge();
  }

  private async judge(): Promise<void> {
    const problem = this.problem();
    if (!problem) return;
    const answer = this.answer(problem);
    const isBlank = problem.asks ? answer.value.trim() === "" : this.table.view?.back === false;
    const job = { sheet: this.work.desk.text, attempt: this.attempt(problem) };
    this.pronounce(answer, isBlank ? { grade: "open", note: null } : await think("judge", job));
    if (answer.grade !== "open") element("verdict").scrollIntoView({ block: "nearest" });
  }

  private pronounce(answer: Answer, { grade, note }: Verdict): void {
    answer.grade = grade;
    const verdict = Object.assign(element("verdict"), { className: grade });
    verdict.replaceChildren(prose(grade === "open" ? "" : [say(grade), note ?? ""].join(" ").trim()));
    const tabs = this.problems.map((problem) => {
      const tab = button(`${say("q")}${problem.number}${SIGNS[this.answer(problem).grade]}`, () => { attempt(() => this.pose(problem.number)); });
      return Object.assign(tab, { ariaPressed: String(problem.number === this.work.problem) });
    });
    refill(element("numbers"), tabs, () => tabs.find((tab) => tab.ariaPressed === "true")?.focus());
    element("numbers").hidden = tabs.length < 2;
    this.onAnswer?.();
  }

  private listenForHandingIn(): void {
    const note = element("answers-note");
    const write = async (): Promise<void> => {
      prefer("name", this.name.value);
      this.answers.value = await quick.ask("answers", { name: this.name.value, attempts: this.problems.map((problem) => this.attempt(problem)) });
    };
    const copyAll = async (): Promise<void> => {
      await write();
      tell(await copy(this.answers) + (this.name.value.trim() === "" ? ` ${say("noName")}` : ""), false, note);
    };
    this.name.value = preference("name") ?? "";
    this.name.addEventListener("input", () => {
      tell("", false, note);
      attempt(write, note);
    });
    onClick("hand-in", () => {
      element("answers-dialog", HTMLDialogElement).showModal();
      this.name.focus();
      return copyAll();
    }, note);
    onClick("copy-answers", copyAll, note);
    onClick("save-answers", () => { download(`${this.name.value.trim() || "answers"}.txt`, this.answers.value, "text/plain"); }, note);
  }
}
