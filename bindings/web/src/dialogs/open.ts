// Opens a file, an example, or earlier work, from the dialog or by a drop on the page.
import { quickEngine } from "../engine/engine";
import type { DecodedFile } from "../engine/protocol";
import { isMarking, markFiles } from "../homework/marking";
import { button, dialog, element, listItem, make } from "../page/dom";
import { EXAMPLE_FILES } from "../page/examples";
import { onChoose, onDrop, readText } from "../page/files";
import { readLink } from "../page/link";
import { linkInside } from "../page/saved-page";
import { errorMessage, onClick, startTask } from "../page/tasks";
import { openProof } from "../play/proof";
import { currentSheet } from "../state/sheet";
import { deleteWork, loadAllWork } from "../state/storage";
import { tell } from "../state/store";
import type { Work } from "../state/work";
import { openText, resumeWork } from "../state/workspace";
import { language, say } from "../words/language";

/** The most titles of an example's records that are shown. */
const MAX_TITLES = 2;

function readFile(file: File): Promise<DecodedFile> {
  return readText(file).catch((cause: unknown) => {
    throw new Error(say("cannotOpen", { name: file.name, why: errorMessage(cause) }), { cause });
  });
}

/** Opens a record, a proof, or the record inside a saved page. */
async function openFile(file: File): Promise<void> {
  dialog("open-dialog").close();
  const { text, guessed, proof } = await readFile(file);
  if (proof) return openProof(new TextEncoder().encode(text));
  const link = linkInside(text);
  if (link === "") throw new Error(say("emptyPage", { name: file.name }));
  await openText(link === undefined ? { text } : await readLink(link));
  if (guessed) tell({ text: say("guessed", { name: file.name, encoding: guessed }) });
}

/** Whether a file is one to open even while questions are on show, and not an answer to them. */
async function isRecordOrPage(file: File): Promise<boolean> {
  if (/\.html?$/i.test(file.name)) return linkInside((await readFile(file)).text) !== undefined;
  return /\.(kifr|proof)$/i.test(file.name);
}

/** Opens one dropped record, or marks dropped files as answers to the questions that are open. */
async function takeDroppedFiles(files: File[]): Promise<void> {
  const [first] = files;
  const hasQuestions = (await currentSheet()).questions.length > 0;
  if (first && files.length === 1 && !isMarking()) {
    if (!hasQuestions || (await isRecordOrPage(first))) return openFile(first);
  }
  await markFiles(files);
}

export async function showOpenDialog(): Promise<void> {
  const examples = await Promise.all(
    [...EXAMPLE_FILES].map(([path, text]) => exampleItem(path, text)),
  );
  element("examples").replaceChildren(...examples);
  listSavedWork();
  dialog("open-dialog").showModal();
}

async function exampleItem(path: string, text: string): Promise<HTMLElement> {
  const records = await quickEngine.ask("outline", { text });
  const titles = records.flatMap(({ title }) => title ?? []);
  const games = new Set(records.map(({ game }) => game));
  let name = titles.slice(0, MAX_TITLES).join(" · ");
  if (titles.length > MAX_TITLES) name += " …";
  return listItem(name || path, `${[...games].join(", ")} · ${path}`, () => {
    startTask(() => openText({ text }));
  });
}

function listSavedWork(): void {
  const items = loadAllWork().map(workItem);
  if (items.length === 0) items.push(make("li", { className: "soft" }, say("noSavedWork")));
  element("saved-work").replaceChildren(...items);
}

function workItem(work: Work): HTMLElement {
  const remove = (): void => {
    if (!confirm(`${say("reallyDelete")}\n${work.name}`)) return;
    deleteWork(work);
    listSavedWork();
    element("file").focus();
  };
  const details = [new Date(work.kept).toLocaleString(language())];
  if (work.isOwnSheet) details.unshift(say("madeHere"));
  if (work.studentName) details.unshift(work.studentName);
  const item = listItem(work.name || say("record"), details.join(" · "), () => {
    startTask(() => resumeWork(work));
  });
  item.append(button(say("delete"), remove));
  return item;
}

export function startOpening(): void {
  onClick("open", showOpenDialog);
  onChoose(element("file", HTMLInputElement), ([file]) => {
    if (file) startTask(() => openFile(file));
  });
  onDrop((dropped) => {
    const place = isMarking() ? element("mark-note") : undefined;
    startTask(async () => takeDroppedFiles(await dropped), place);
  });
}
