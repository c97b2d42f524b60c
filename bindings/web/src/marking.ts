// A class's files in, and the marks sheet out.
import { element, make, stones } from "./dom";
import { download, onChoose, read } from "./files";
import { attempt, onClick, reason, tell } from "./news";
import type { Paper } from "./protocol";
import { stopThinking, think } from "./thinker";
import { say } from "./words";

export class Marking {
  readonly dialog = element("mark-dialog", HTMLDialogElement);
  private readonly note = element("mark-note");
  private readonly save = element("save-marks", HTMLButtonElement);
  private papers: Paper[] = [];
  private guesses: string[] = [];
  private roster = "";
  private csv = "";

  /** `sheet` gives the text of the problems. */
  constructor(private readonly sheet: () => string) {
    onClick("mark", () => this.add([]), this.note);
    onChoose(element("papers", HTMLInputElement), (files) => { attempt(() => this.add(files), this.note); });
    onChoose(element("roster", HTMLInputElement), ([file]) => {
      attempt(async () => {
        if (file) this.roster = (await read(file)).text;
        await this.mark();
      }, this.note);
    });
    onClick("clear-marks", () => {
      [this.papers, this.guesses, this.roster] = [[], [], ""];
      return this.mark();
    });
    // A spreadsheet takes a file for UTF-8 only if it has a byte-order mark.
    onClick("save-marks", () => { download("marks.csv", `\uFEFF${this.csv}`, "text/csv"); });
    this.dialog.addEventListener("close", stopThinking);
  }

  /** Marks these files too. One that has come already is not counted twice. */
  async add(files: File[]): Promise<void> {
    if (!this.dialog.open) this.dialog.showModal();
    for (const file of files.sort((one, other) => (one.name < other.name ? -1 : 1))) {
      const found = await read(file).catch(reason);
      const content = typeof found === "string" ? { why: found } : { text: found.text };
      const namesakes = this.papers.filter((paper) => paper.file.split("/").at(-1) === file.name);
      if (namesakes.some((paper) => JSON.stringify(paper) === JSON.stringify({ file: paper.file, ...content }))) continue;
      // Files of one name may be two students', as they would be in two folders.
      this.papers.push({ file: namesakes.length > 0 ? `${namesakes.length + 1}/${file.name}` : file.name, ...content });
      if (typeof found !== "string" && found.guessed) this.guesses.push(`${file.name}: ${say("guessed")} ${found.guessed}`);
    }
    await this.mark().catch((error: unknown) => { tell(reason(error), true, this.note); });
  }

  private async mark(): Promise<void> {
    this.save.disabled = true;
    element("marks").replaceChildren();
    tell("", false, this.note);
    if (this.papers.length === 0 && this.roster === "") return;
    const job = { sheet: this.sheet(), roster: this.roster, papers: this.papers };
    const { csv, rows, strays } = await think("mark", job, ({ doing }) => { this.note.textContent = `${say("thinking")}: ${doing}`; });
    const students = rows.split("\n").filter(Boolean).map((row) => JSON.parse(row) as Record<string, string | number | null>);
    const line = (tag: "th" | "td", cells: (string | number | null)[]): HTMLElement => make("tr", {}, ...cells.map((cell) => make(tag, {}, stones(String(cell ?? "?")))));
    element("marks").append(make("table", {}, line("th", Object.keys(students[0] ?? {})), ...students.map((student) => line("td", Object.values(student)))));
    tell([`${say("students")} ${students.length}`, ...this.guesses, ...strays].join("\n"), false, this.note);
    [this.csv, this.save.disabled] = [csv, false];
  }
}
