// Passes the work on, as a link, a QR code or a page, and saves its text or a figure.
import { quickEngine } from "../engine/engine";
import type { RecordState } from "../engine/protocol";
import { dialog, element, showIf } from "../page/dom";
import { copyField, download, svgToPng } from "../page/files";
import { linkTo } from "../page/link";
import { pageWith } from "../page/saved-page";
import { onClick, onInput, showNote } from "../page/tasks";
import { type Sheet, currentSheet } from "../state/sheet";
import { recordOnBoard } from "../state/state";
import { loadPreference, savePreference } from "../state/storage";
import { getState } from "../state/store";
import { type Word, say, sentences } from "../words/language";
import { showQrCode } from "./qr-code";

/** Mail and chat programs may cut a longer link. */
const SAFE_LINK_LENGTH = 2000;
const MAX_FILE_NAME_LENGTH = 60;

const linkField = element("link", HTMLInputElement);
const hostField = element("host", HTMLInputElement);
const wholeTextBox = element("whole-text", HTMLInputElement);
const note = element("link-note");

/** An address without its `#…`, if it is one on the web. */
function webAddress(typed: string): string | undefined {
  try {
    const address = new URL(typed.trim());
    address.hash = "";
    return /^https?:$/.test(address.protocol) ? address.href : undefined;
  } catch {
    return undefined;
  }
}

/** The address at which others can reach the playground: this page's own, or one that is given. */
function hostedAddress(): string | undefined {
  return webAddress(location.href) ?? webAddress(hostField.value);
}

/** What is passed on. Of a sheet, that is just the questions, unless the whole text is asked for. */
async function sharedRecord(): Promise<RecordState> {
  const { questions, forStudents } = await currentSheet();
  if (questions.length === 0 || wholeTextBox.checked) return getState().work.document;
  return { text: forStudents, cursor: { line: 0, character: 0 } };
}

/** What the user should know before passing a link on. */
function adviceOn(link: string): Word {
  if (hostedAddress() === undefined) return hostField.value.trim() === "" ? "localLink" : "badHost";
  return link.length > SAFE_LINK_LENGTH ? "longLink" : "linkHolds";
}

/** Says how many questions will be posed, and whether their answers go with them. */
function summaryOf({ questions, leftOut }: Sheet): string {
  const count = questions.length;
  if (count === 0) return sentences([say("posesNone"), say("sharesAnswers")]);
  const posing = say(count === 1 ? "posesOne" : "posesMany", { count });
  if (wholeTextBox.checked) return sentences([posing, say("sharesAnswers")]);
  return sentences([posing, say("sharesNoAnswers"), ...leftOut]);
}

async function renewDialog(): Promise<void> {
  const sheet = await currentSheet();
  const linkEnd = await linkTo(await sharedRecord());
  const hasQuestions = sheet.questions.length > 0;
  element("share-summary").textContent = summaryOf(sheet);
  showIf("share-summary", hasQuestions || sheet.hasFaultyRecord);
  showIf("sheet-sharing", hasQuestions);
  showIf("own-copy", hasQuestions);

  const [thisPage = ""] = location.href.split("#");
  linkField.value = (hostedAddress() ?? thisPage) + linkEnd;
  element("show-qr", HTMLButtonElement).disabled = hostedAddress() === undefined;
  showNote(note, say(adviceOn(linkField.value)));
}

export async function showShareDialog(): Promise<void> {
  wholeTextBox.checked = false;
  await renewDialog();
  dialog("share-dialog").showModal();
}

/** A name for a file, with no ending, made of the letters and digits of the work's name. */
function baseName(): string {
  const hyphenated = getState().work.name.replace(/[^\p{L}\p{N}]+/gu, "-");
  return hyphenated.slice(0, MAX_FILE_NAME_LENGTH).replace(/^-|-$/g, "") || "record";
}

/** Saves the whole text, even while one question of it is shown. A name with no ending gets `.kifr`. */
export function saveRecord(file = ""): void {
  const hasEnding = /\.[a-z]+$/i.test(file);
  download(hasEnding ? file : `${file || baseName()}.kifr`, getState().work.document.text);
}

async function savePage(file: string): Promise<void> {
  const linkEnd = await linkTo(await sharedRecord());
  const address = hostedAddress();
  download(file, pageWith(linkEnd, address && address + linkEnd), "text/html");
}

/** Saves a figure of the position, or the page, as the ending of the file's name says. */
export async function saveFigure(file: string): Promise<void> {
  if (/\.html?$/i.test(file)) return savePage(file);
  if (!/\.(svg|png)$/i.test(file)) throw new Error(say("figureName"));
  const svg = await quickEngine.ask("figure", { state: recordOnBoard(getState()) });
  if (/\.svg$/i.test(file)) download(file, svg, "image/svg+xml");
  else download(file, await svgToPng(svg), "image/png");
}

async function copyLink(): Promise<void> {
  showNote(note, await copyField(linkField));
}

function takeHost(): Promise<void> {
  savePreference("host", hostField.value);
  return renewDialog();
}

export function startSharing(): void {
  hostField.value = loadPreference("host") ?? "";
  showIf("hosting", webAddress(location.href) === undefined);
  onClick("share", showShareDialog);
  onInput("host", takeHost, note);
  onInput("whole-text", renewDialog, note);
  onClick("copy-link", copyLink, note);
  onClick(
    "show-qr",
    () => {
      showQrCode(linkField.value);
    },
    note,
  );
  onClick(
    "save-record",
    () => {
      saveRecord();
    },
    note,
  );
  onClick("save-page", () => savePage(`${baseName()}.html`), note);
  onClick("save-svg", () => saveFigure(`${baseName()}.svg`), note);
  onClick("save-png", () => saveFigure(`${baseName()}.png`), note);
}
