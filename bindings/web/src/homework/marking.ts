// Marks a class: keeps the files that were handed in for each sheet, and gives the marks.
import type { ClassMarks, FileHeading, ProgressReport } from "../engine/protocol";
import { button, dialog, element, make, prose, stones } from "../page/dom";
import { download, onChoose } from "../page/files";
import { onClick, showNote, startTask } from "../page/tasks";
import { runSearch, stopSearch } from "../state/searches";
import { currentSheet } from "../state/sheet";
import { getState } from "../state/store";
import { say } from "../words/language";

/** The most bytes that a class's files may have together, which is what a phone can spare. */
const MAX_CLASS_BYTES = 128 << 20;

/** A cell of the sheet. A mark that is undecided is null. */
type SheetCell = string | number | null;

/** A file, read at once, since a browser may not let it be read again later. */
interface HeldFile {
  path: string;
  bytes: Uint8Array;
  modified: number;
}

/** What has been handed in for one homework. */
interface Pile {
  workId: string;
  /** The identities of the questions when the pile was last marked. */
  identities: string[];
  papers: HeldFile[];
}

const note = element("mark-note");
const saveButton = element("save-marks", HTMLButtonElement);
const pastedField = element("pasted", HTMLTextAreaElement);
const columnsField = element("columns", HTMLTextAreaElement);
const latestBox = element("latest", HTMLInputElement);

/** The piles of this visit. Each homework has its own, so none is marked against the next. */
const piles: Pile[] = [];
let pile: Pile = { workId: "", identities: [], papers: [] };
/** The list of the class, which is the same from one homework to the next. */
let roster: HeldFile | undefined;
let csv = "";
/** Whether there are marks that have not been downloaded, which closing the page would lose. */
let hasUnsavedMarks = false;

export function isMarking(): boolean {
  return dialog("mark-dialog").open;
}

/**
 * Takes up the pile of the homework that is open. A text is still the same homework after a
 * correction, but not once every question in it has changed.
 */
async function takeUpPile(): Promise<void> {
  const identities = (await currentSheet()).questions.map(({ identity }) => identity);
  if (identities.length === 0) throw new Error(say("problemsFirst"));
  const workId = getState().work.id;
  const isThisHomework = (other: Pile): boolean =>
    other.workId === workId && other.identities.some((identity) => identities.includes(identity));
  pile = piles.find(isThisHomework) ?? { workId, identities, papers: [] };
  pile.identities = identities;
  if (!piles.includes(pile)) piles.push(pile);
}

/** Opens the dialog for the homework in hand, and marks these files too. */
export async function markFiles(files: File[]): Promise<void> {
  await takeUpPile();
  if (!isMarking()) dialog("mark-dialog").showModal();
  startTask(async () => {
    files.sort((one, other) => (one.name < other.name ? -1 : 1));
    const bytes = pile.papers.reduce((sum, paper) => sum + paper.bytes.length, 0);
    const newBytes = files.reduce((sum, file) => sum + file.size, 0);
    if (bytes + newBytes > MAX_CLASS_BYTES) throw new Error(say("classTooLarge"));
    for (const file of files) addPaper(await hold(file));
    await mark();
  }, note);
}

async function hold(file: File): Promise<HeldFile> {
  const bytes = new Uint8Array(await file.slice(0, MAX_CLASS_BYTES).arrayBuffer());
  return { path: file.name, bytes, modified: Math.max(0, file.lastModified) };
}

/** Adds a file to the pile. One that has come already is not counted twice. */
function addPaper(paper: HeldFile): void {
  const hasSameBytes = ({ bytes }: HeldFile): boolean =>
    bytes.length === paper.bytes.length &&
    bytes.every((byte, index) => byte === paper.bytes[index]);
  const namesakes = pile.papers.filter(({ path }) => path.replace(/^\d+\//, "") === paper.path);
  if (namesakes.some(hasSameBytes)) return;
  // Files of one name may be two students', as they would be in two folders.
  let path = paper.path;
  for (let copy = 2; pile.papers.some((other) => other.path === path); copy += 1) {
    path = `${copy}/${paper.path}`;
  }
  pile.papers.push({ ...paper, path });
}

/** Takes the text in the field for a file. It may be several students' answers, or a form's cells. */
function addPastedText(): Promise<void> {
  const text = pastedField.value;
  if (text.trim() === "") return Promise.resolve();
  pastedField.value = "";
  let number = 1;
  const nameOf = (): string => `${say("pastedFile", { number })}.txt`;
  while (pile.papers.some(({ path }) => path === nameOf())) number += 1;
  return markFiles([new File([text], nameOf())]);
}

/** A file's name, with a button that takes it away. */
function fileItem(name: string, remove: () => void): HTMLElement {
  const removeButton = button("×", () => {
    remove();
    startTask(mark, note);
  });
  removeButton.ariaLabel = say("removeFile", { name });
  return make("li", {}, make("span", {}, name), removeButton);
}

function listFiles(): void {
  const items = pile.papers.map((paper) =>
    fileItem(paper.path, () => {
      pile.papers = pile.papers.filter((other) => other !== paper);
    }),
  );
  if (roster) {
    const name = say("rosterFile", { name: roster.path });
    items.unshift(fileItem(name, () => (roster = undefined)));
  }
  element("held-files").replaceChildren(...items);
}

function headingOf({ path, bytes, modified }: HeldFile): FileHeading {
  return { path, length: bytes.length, modified };
}

async function mark(): Promise<void> {
  listFiles();
  saveButton.disabled = true;
  hasUnsavedMarks = false;
  for (const id of ["marks", "mark-notices"]) element(id).replaceChildren();
  showNote(note, "");
  stopSearch("marking");
  const files = roster ? [roster, ...pile.papers] : pile.papers;
  if (files.length === 0) return;

  const classFiles = {
    roster: roster ? headingOf(roster) : null,
    papers: pile.papers.map(headingOf),
    columns: columnsField.value,
    latest: latestBox.checked,
  };
  const job = { text: getState().work.document.text, class: classFiles };
  const onProgress = ({ doing }: ProgressReport): void => {
    note.textContent = `${say("working")}: ${doing}`;
  };
  showMarks(await runSearch("marking", "mark", job, { bytes: joinBytes(files), onProgress }));
}

function joinBytes(files: HeldFile[]): Uint8Array {
  const all = new Uint8Array(files.reduce((sum, { bytes }) => sum + bytes.length, 0));
  let offset = 0;
  for (const { bytes } of files) {
    all.set(bytes, offset);
    offset += bytes.length;
  }
  return all;
}

function tableRow(tag: "th" | "td", cells: SheetCell[]): HTMLElement {
  return make("tr", {}, ...cells.map((cell) => make(tag, {}, stones(String(cell ?? "?")))));
}

function showMarks(marks: ClassMarks): void {
  const lines = marks.rows.split("\n").filter((line) => line !== "");
  const students = lines.map((line) => JSON.parse(line) as Record<string, SheetCell>);
  const heading = tableRow("th", Object.keys(students[0] ?? {}));
  const body = students.map((student) => tableRow("td", Object.values(student)));
  element("marks").replaceChildren(make("table", {}, heading, ...body));

  const item = (className: string) => (text: string) => make("li", { className }, prose(text));
  element("mark-notices").replaceChildren(
    ...marks.warnings.map(item("wrong")),
    ...marks.summaries.map(item("")),
    ...marks.notices.map(item("soft")),
  );
  showNote(note, say("students", { count: students.length }));
  csv = marks.csv;
  saveButton.disabled = false;
  hasUnsavedMarks = true;
  note.scrollIntoView({ block: "start" });
}

function removeAllFiles(): Promise<void> {
  pile.papers = [];
  roster = undefined;
  return mark();
}

export function startMarking(): void {
  for (const id of ["mark", "mark-own"]) onClick(id, () => markFiles([]));
  onChoose(element("papers", HTMLInputElement), (files) => {
    startTask(() => markFiles(files), note);
  });
  onChoose(element("roster", HTMLInputElement), ([file]) => {
    startTask(async () => {
      if (file) roster = await hold(file);
      await mark();
    }, note);
  });
  onClick("add-pasted", addPastedText, note);
  onClick("clear-marks", removeAllFiles, note);
  for (const field of [columnsField, latestBox]) {
    field.addEventListener("change", () => {
      startTask(mark, note);
    });
  }
  // A spreadsheet takes a file for UTF-8 only if it has a byte-order mark.
  onClick("save-marks", () => {
    download("marks.csv", `\uFEFF${csv}`, "text/csv");
    hasUnsavedMarks = false;
  });
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedMarks) event.preventDefault();
  });
  dialog("mark-dialog").addEventListener("close", () => {
    stopSearch("marking");
  });
}
