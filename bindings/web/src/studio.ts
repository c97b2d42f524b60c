// The piece of work that is open: opening another, and keeping it.
import { element } from "./dom";
import { checker, quick } from "./engine";
import type { Link } from "./link";
import { reason, tell } from "./news";
import type { Desk } from "./protocol";
import type { Quiz } from "./quiz";
import { LONGEST, type Work, fresh, keep, shelved, touch } from "./shelf";
import type { Table } from "./table";
import { say } from "./words";

/** What a reload must not lose. Where the cursor stands is kept only along with that. */
function substance({ desk, answers }: Work): string {
  const tried = Object.values(answers).filter((answer) => answer && (answer.value !== "" || answer.desk.text !== answer.to));
  return JSON.stringify([desk.text, desk.opponent ?? null, tried]);
}

export class Studio {
  work: Work;
  /** What the work was when it was opened or last kept. */
  private known = "";
  private isUnkept = false;

  constructor(private readonly table: Table, private readonly quiz: Quiz) {
    this.work = fresh(table.desk);
    table.onChange.push(() => { this.keep(); });
    table.onShow.push(() => {
      this.work.name = table.view?.title ?? table.view?.brief ?? this.work.name;
      touch(this.work);
      document.title = `${this.work.name} · kifu`;
      if (this.isUnkept) tell(say("notKept"), true);
    });
    quiz.onAnswer = (): void => { this.keep(); };
    addEventListener("beforeunload", (event) => { if (this.isUnkept) event.preventDefault(); });
  }

  /**
   * Opens a text as a piece of work of its own, unless one on the shelf has just that text. Until it
   * is changed it is kept only if asked, since a link or the page itself can give it again.
   */
  async open({ text: given, cursor, turn }: Link, isToKeep = true): Promise<void> {
    if (given.length > LONGEST) throw new Error(say("tooLong"));
    const text = given.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    const desk: Desk = { text, cursor: cursor ?? { line: 0, character: 0 } };
    let complaint: string | undefined;
    if (!cursor) {
      desk.cursor = (await quick.ask("go", { desk, to: "last" })).cursor;
      if (turn !== undefined) {
        await quick.ask("go", { desk, to: { turn } }).then((found) => { desk.cursor = found.cursor; }, (error: unknown) => { complaint = reason(error); });
      }
    }
    const work = shelved().find((kept) => kept.desk.text === text) ?? fresh(desk);
    await this.resume({ ...work, desk: { ...work.desk, cursor: desk.cursor } }, true);
    if (isToKeep) this.keep(true);
    if (complaint) tell(`${say("badTurn")} ${complaint}`, true);
  }

  /** With `toAsk`, a text that has problems opens at one of them. */
  async resume(work: Work, toAsk = false): Promise<void> {
    const problems = await quick.ask("problems", { sheet: work.desk.text });
    if (this.isUnkept && !confirm(say("discardUnkept"))) return;
    if (toAsk) work.problem ??= problems[0]?.number ?? null;
    [this.work, this.known, this.isUnkept] = [work, substance(work), false];
    element("log").replaceChildren();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    await this.quiz.take(work, problems);
  }

  /** Looks again at which problems the text poses. */
  async review(): Promise<void> {
    const { work } = this;
    const problems = await checker.ask("problems", { sheet: work.desk.text });
    if (work === this.work && work.problem === null) this.quiz.offer(problems);
  }

  keep(always = false): void {
    const now = substance(this.work);
    if (!always && now === this.known) return;
    this.isUnkept = !keep(this.work);
    if (this.isUnkept) return;
    this.known = now;
    // From now on a reload gives this work, and not the link that it began from.
    if (location.hash !== "" || history.state !== this.work.id) history.replaceState(this.work.id, "", location.href.split("#")[0]);
  }
}
