// Marks a class: takes the files that were handed in, and gives the sheet of marks.
import { runLongJob, stopLongJob } from "./background";
import { element, make, stones } from "./dom";
import { download, onChoose, readText } from "./files";
import { errorMessage, onClick, showError, showMessage, startTask } from "./messages";
import type { HandedInFile, ProgressReport } from "./protocol";
import { say } from "./words";

/** A cell of the sheet. A mark that is undecided is null. */
type SheetCell = string | number | null;

function tableRow(tag: "th" | "td", cells: SheetCell[]): HTMLElement {
  return make("tr", {}, ...cells.map((cell) => make(tag, {}, stones(String(cell ?? "?")))));
}

export class Marking {
  readonly dialog = element("mark-dialog", HTMLDialogElement);
  private readonly note = element("mark-note");
  private readonly saveButton = element("save-marks", HTMLButtonElement);
  private papers: HandedInFile[] = [];
  /** A line for each file whose encoding was guessed. */
  private encodingNotes: string[] = [];
  private roster = "";
  private csv = "";

  /** `sheet` gives the text of the problems. */
  constructor(private readonly sheet: () => string) {
    onClick("mark", () => this.add([]), this.note);
    onChoose(element("papers", HTMLInputElement), (files) => {
      startTask(() => this.add(files), this.note);
    });
    onChoose(element("roster", HTMLInputElement), ([file]) => {
      startTask(() => this.setRoster(file), this.note);
    });
    onClick("clear-marks", () => this.clear());
    // A spreadsheet takes a file for UTF-8 only if it has a byte-order mark.
    onClick("save-marks", () => {
      download("marks.csv", `\uFEFF${this.csv}`, "text/csv");
    });
    this.dialog.addEventListener("close", stopLongJob);
  }

  /** Marks these files too. */
  async add(files: File[]): Promise<void> {
    if (!this.dialog.open) this.dialog.showModal();
    files.sort((one, other) => (one.name < other.name ? -1 : 1));
    for (const file of files) await this.addPaper(file);
    try {
      await this.mark();
    } catch (error) {
      showError(errorMessage(error), this.note);
    }
  }

  /** Reads one file. One that has come already is not counted twice. */
  private async addPaper(file: File): Promise<void> {
    const paper: HandedInFile = { file: file.name };
    let guessed: string | null = null;
    try {
      ({ text: paper.text, guessed } = await readText(file));
    } catch (error) {
      paper.why = errorMessage(error);
    }
    const namesakes = this.papers.filter((other) => other.file.split("/").at(-1) === file.name);
    if (namesakes.some((other) => other.text === paper.text && other.why === paper.why)) return;
    // Files of one name may be two students', as they would be in two folders.
    if (namesakes.length > 0) paper.file = `${namesakes.length + 1}/${file.name}`;
    this.papers.push(paper);
    if (guessed) this.encodingNotes.push(`${file.name}: ${say("guessed")} ${guessed}`);
  }

  private async setRoster(file?: File): Promise<void> {
    if (file) this.roster = (await readText(file)).text;
    await this.mark();
  }

  private clear(): Promise<void> {
    this.papers = [];
    this.encodingNotes = [];
    this.roster = "";
    return this.mark();
  }

  private async mark(): Promise<void> {
    this.saveButton.disabled = true;
    element("marks").replaceChildren();
    showMessage("", this.note);
    if (this.papers.length === 0 && this.roster === "") return;

    const job = { sheet: this.sheet(), roster: this.roster, papers: this.papers };
    const showProgress = ({ doing }: ProgressReport): void => {
      this.note.textContent = `${say("thinking")}: ${doing}`;
    };
    const { csv, rows, notices } = await runLongJob("mark", job, showProgress);
    const lines = rows.split("\n").filter((line) => line !== "");
    const students = lines.map((line) => JSON.parse(line) as Record<string, SheetCell>);
    const heading = tableRow("th", Object.keys(students[0] ?? {}));
    const body = students.map((student) => tableRow("td", Object.values(student)));
    element("marks").append(make("table", {}, heading, ...body));
    const notes = [`${say("students")} ${students.length}`, ...this.encodingNotes, ...notices];
    showMessage(notes.join("\n"), this.note);
    this.csv = csv;
    this.saveButton.disabled = false;
  }
}
