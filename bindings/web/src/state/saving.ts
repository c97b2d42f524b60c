// Keeps the open work in the browser's storage as it changes, and knows when that fails.
import { say } from "../words/language";
import { isTried } from "./answers";
import type { Sheet } from "./sheet";
import type { PageState } from "./state";
import { loadWork, saveMinorChange, saveVisit, saveWork } from "./storage";
import { getState, update, watch } from "./store";
import type { Work } from "./work";

/** The content of the work when it was opened or last saved. */
let safeContent = "";

/** What a reload must not lose, as a text to compare. The cursors are saved only along with this. */
function contentOf({ document, answers, studentName }: Work): string {
  const tried = answers.filter(isTried);
  const contents = tried.map(({ attempt, typed, given }) => [attempt.text, typed, given]);
  const sorted = contents.map((content) => JSON.stringify(content)).sort();
  return JSON.stringify([document.text, document.opponent ?? null, studentName, sorted]);
}

/** Whether leaving the work now would lose something that the user has done. */
export function hasUnsavedChanges(): boolean {
  const { isUnsaved, work } = getState();
  return isUnsaved && contentOf(work) !== safeContent;
}

/** Saves work that has just been opened, so that even a link that is only looked at is kept. */
export function saveOpenedWork(): void {
  const { work } = getState();
  safeContent = contentOf(work);
  const stored = loadWork(work.id);
  const isUnchanged = stored?.kept === work.kept && contentOf(stored) === safeContent;
  takeSaved(isUnchanged ? saveVisit(work) : saveWork(work));
}

/** Goes on with the work as it was kept, or notes that the storage refused it. */
function takeSaved(work: Work | undefined): void {
  update({ isUnsaved: !work });
  if (!work) return;
  update({ work });
  safeContent = contentOf(work);
  // From now on a reload gives this work, and not the link that it began from.
  if (location.hash !== "" || history.state !== work.id) {
    history.replaceState(work.id, "", location.href.split("#")[0]);
  }
}

/** What a list of saved work calls a sheet of questions. */
export function sheetName({ questions }: Sheet): string {
  const count = say(questions.length === 1 ? "oneQuestion" : "manyQuestions", {
    count: questions.length,
  });
  const title = questions.find((question) => question.title !== null)?.title;
  return title ? `${title} (${count})` : count;
}

function nameOf({ sheet, shown, work, exhibit }: PageState): string {
  if (sheet.questions.length > 0) return sheetName(sheet);
  if (exhibit) return work.name;
  return shown?.view?.title ?? shown?.view?.brief ?? work.name;
}

export function startSaving(): void {
  safeContent = contentOf(getState().work);
  watch(
    ({ work }) => [work.document, work.question, work.answers, work.studentName, work.name],
    ({ work }) => {
      if (contentOf(work) === safeContent) saveMinorChange(work);
      else takeSaved(saveWork(work));
    },
  );
  watch(
    (state) => [nameOf(state), state.work.name, state.isHome],
    (state) => {
      const name = nameOf(state);
      if (name !== state.work.name) update({ work: { ...state.work, name } });
      document.title = state.isHome || name === "" ? "kifu" : `${name} · kifu`;
    },
  );
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedChanges()) event.preventDefault();
  });
}
