// Opens a piece of work in place of the one in hand. What is left stays in the browser's storage.
import { quickEngine } from "../engine/engine";
import type { RecordState, Side } from "../engine/protocol";
import { takeUp, withIdentities, workForSheet } from "../homework/students";
import { closeDialogs } from "../page/dom";
import type { Link } from "../page/link";
import { errorMessage } from "../page/tasks";
import { say, sentences } from "../words/language";
import { clearedBoard, positionShown } from "./position";
import { hasUnsavedChanges, saveOpenedWork } from "./saving";
import { stopAllSearches } from "./searches";
import { type Sheet, atQuestion, readSheet } from "./sheet";
import type { Offer } from "./state";
import { loadAllWork } from "./storage";
import { getState, tell, update } from "./store";
import { MAX_TEXT_LENGTH, type Work, newWork } from "./work";

/** A text to open, and perhaps the side that the computer is to play in it. */
export interface Opening extends Link {
  opponent?: Side | null;
}

/**
 * Opens a text. If saved work has just that text, it is that work which is opened. A text that
 * poses questions opens at one, with whatever this student has already answered.
 */
export async function openText(opening: Opening): Promise<void> {
  if (opening.text.length > MAX_TEXT_LENGTH) throw new Error(say("tooLong"));
  const text = opening.text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const { document, turnError } = await placeCursor(text, opening);
  const sheet = await readSheet(text);

  if (sheet.questions.length > 0) {
    const { work, hasInherited, wasAsked } = await workForSheet(document, sheet);
    await switchTo({ ...work, question: work.question ?? 1 }, sheet);
    // The next student at a shared computer may follow the link in the last one's tab.
    const isNamed = !wasAsked && work.studentName !== "";
    const said = sentences([
      isNamed ? say("answersOf", { name: work.studentName }) : "",
      hasInherited ? say("answersKept") : "",
    ]);
    const change: Offer = { label: say("otherStudent"), action: { kind: "otherStudent" } };
    if (said !== "") tell({ text: said, offers: isNamed ? [change] : [] });
    return;
  }
  const sameText = loadAllWork().find((saved) => saved.document.text === text);
  const work = sameText ?? takeUp(newWork(document));
  const opponent = opening.opponent === undefined ? work.document.opponent : opening.opponent;
  await switchTo({ ...work, document: { ...document, opponent } }, sheet);
  if (turnError) tell({ text: `${say("badTurn")} ${turnError}`, isError: true });
}

/** Opens saved work as it was left. Its answers are taken to be those of whoever is at this tab. */
export async function resumeWork(saved: Work): Promise<void> {
  const work = await withIdentities(saved);
  const sheet = await readSheet(work.document.text);
  await switchTo(takeUp(work), sheet);
}

/**
 * The text with its cursor where a link puts it, which is by default the end of the first main
 * line. It also gives why the link's turn is not there, if it is not.
 */
async function placeCursor(
  text: string,
  { cursor, turn }: Link,
): Promise<{ document: RecordState; turnError?: string }> {
  if (cursor) return { document: { text, cursor } };
  const start = { text, cursor: { line: 0, character: 0 } };
  const end = { text, cursor: await quickEngine.ask("go", { state: start, to: "last" }) };
  if (turn === undefined) return { document: end };
  try {
    return {
      document: { text, cursor: await quickEngine.ask("go", { state: end, to: { turn } }) },
    };
  } catch (error) {
    return { document: end, turnError: errorMessage(error) };
  }
}

/** Takes other work in hand, unless the user would rather keep changes that could not be saved. */
export async function switchTo(work: Work, sheet: Sheet): Promise<void> {
  if (hasUnsavedChanges() && !confirm(say("discardUnkept"))) return;
  stopAllSearches();
  closeDialogs();
  update({
    ...clearedBoard(),
    work: atQuestion(work, sheet, work.question),
    sheet,
    opened: getState().opened + 1,
    isHome: false,
    isEditing: false,
    proof: undefined,
  });
  saveOpenedWork();
  await positionShown();
}
