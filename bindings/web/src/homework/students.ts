// Whose answers a sheet opens with. Students may share a computer, so answers that were given in
// another tab are shown only to someone who says that they are theirs.
import type { RecordState } from "../engine/protocol";
import { dialog, element, listItem } from "../page/dom";
import { answerTo, isTried, withAnswer } from "../state/answers";
import { type Sheet, readSheet } from "../state/sheet";
import { loadAllWork, loadStudentOfTab, saveStudentOfTab } from "../state/storage";
import { type Answer, type Work, newWork, randomId } from "../state/work";
import { language, say } from "../words/language";

/** The student who is at this tab. */
let studentId = loadStudentOfTab() ?? randomId();

function setStudent(id: string): void {
  studentId = id;
  saveStudentOfTab(id);
}

/** The name that this tab's student has given in any work, which may be none. */
function nameOfStudent(): string {
  const named = loadAllWork().find((work) => work.studentId === studentId && work.studentName);
  return named?.studentName ?? "";
}

/**
 * Saved work that the user has chosen to go on with. If a student has answered in it, the user is
 * taken to be that student. Any other work becomes that of this tab's student.
 */
export function takeUp(work: Work): Work {
  const hasAnswers = work.answers.some(isTried);
  setStudent(hasAnswers && work.studentId !== "" ? work.studentId : studentId);
  if (work.studentId === studentId) return work;
  return { ...work, studentId, studentName: hasAnswers ? work.studentName : nameOfStudent() };
}

/** Takes whoever is at this tab for a student who has not been here before, and gives their work. */
export function workOfNewStudent(document: RecordState): Work {
  setStudent(randomId());
  return { ...newWork(document), studentId, question: 1 };
}

/** The work with an identity for each answer that an earlier release kept without one. */
export async function withIdentities(work: Work): Promise<Work> {
  const identified = async (answer: Answer): Promise<Answer> => {
    if (answer.identity !== undefined) return answer;
    const [question] = (await readSheet(answer.problemText)).questions;
    return { ...answer, identity: question?.identity ?? answer.problemText };
  };
  return { ...work, answers: await Promise.all(work.answers.map(identified)) };
}

/** The answers that a piece of work has to the questions of a sheet, whatever its own text. */
export function answersFor(sheet: Sheet, work: Work): Answer[] {
  return sheet.questions.flatMap((question) => answerTo(question, work) ?? []).filter(isTried);
}

/** The work in which this tab's student is to answer a sheet. */
interface WorkForSheet {
  work: Work;
  /** Whether it has answers to the same questions from other work, such as an uncorrected page. */
  hasInherited: boolean;
  /** Whether the user has just been asked whose the answers are. */
  wasAsked: boolean;
}

export async function workForSheet(document: RecordState, sheet: Sheet): Promise<WorkForSheet> {
  const saved = await Promise.all(loadAllWork().map(withIdentities));
  const sameText = saved.filter((work) => work.document.text === document.text);
  const answered = saved.filter((work) => answersFor(sheet, work).length > 0);
  const isOwn = (work: Work): boolean => work.studentId === studentId;

  const wasAsked = answered.length > 0 && ![...sameText, ...answered].some(isOwn);
  if (wasAsked) {
    const claimed = await askWhoseAnswers(answered, sheet);
    if (claimed) studentId = claimed.studentId;
  }
  setStudent(studentId);

  // Work with no answers is nobody's, and using it again keeps the list of saved work short.
  const unused = sameText.find((work) => !work.answers.some(isTried));
  let work = sameText.find(isOwn) ?? takeUp(unused ?? newWork(document));

  let hasInherited = false;
  for (const earlier of answered.filter(isOwn)) {
    const have = new Set(answersFor(sheet, work).map(({ identity }) => identity));
    for (const answer of answersFor(sheet, earlier)) {
      if (have.has(answer.identity)) continue;
      work = withAnswer(work, answer);
      hasInherited = true;
    }
  }
  return { work, hasInherited, wasAsked };
}

/** Asks which of some students' work is the user's own, and gives that, or nothing if none is. */
function askWhoseAnswers(answered: Work[], sheet: Sheet): Promise<Work | undefined> {
  const whose = dialog("whose-dialog");
  let claimed: Work | undefined;
  const itemOf = (work: Work): HTMLElement => {
    const name = work.studentName ? say("iAm", { name: work.studentName }) : say("theseAreMine");
    const detail = say("answeredSoFar", {
      sheet: work.name,
      count: answersFor(sheet, work).length,
      time: new Date(work.kept).toLocaleString(language()),
    });
    return listItem(name, detail, () => {
      claimed = work;
      whose.close();
    });
  };
  const isStudentsLatest = (work: Work): boolean =>
    work === answered.find((other) => other.studentId === work.studentId);
  element("earlier-students").replaceChildren(...answered.filter(isStudentsLatest).map(itemOf));

  document.body.inert = false;
  whose.showModal();
  return new Promise((resolve) => {
    whose.onclose = (): void => {
      resolve(claimed);
    };
  });
}
