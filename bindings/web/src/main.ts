// Puts the parts of the playground together, and opens the first record.
import { Analysis } from "./analysis";
import { CommandLine } from "./command-line";
import { Controller } from "./controller";
import { element, make, prose } from "./dom";
import { Editor } from "./editor";
import { quickEngine } from "./engine";
import { onDrop } from "./files";
import { readLink } from "./link";
import { Marking } from "./marking";
import { onClick, startTask } from "./messages";
import { NewGameDialog } from "./new-game";
import { OpenDialog } from "./open-dialog";
import { Quiz } from "./quiz";
import { Sharing } from "./sharing";
import { loadAllWork, loadWork } from "./storage";
import { say, switchLanguage, translate } from "./words";
import { Workspace } from "./workspace";

/** The page as it was loaded, from which a saved copy is made. */
const originalPage = document.documentElement.cloneNode(true) as HTMLElement;
translate();

const controller = new Controller();
const analysis = new Analysis(controller);
const editor = new Editor(controller);
const quiz = new Quiz(controller, analysis);
const workspace = new Workspace(controller, quiz);
const openDialog = new OpenDialog(workspace);
const sharing = new Sharing(workspace, controller, originalPage);
const marking = new Marking(() => workspace.work.state.text);
new CommandLine({ controller, analysis, workspace, openDialog, sharing });
new NewGameDialog(
  () => controller.view?.game,
  (text) => workspace.open({ text }),
);
editor.afterChecking = (): Promise<void> => workspace.findProblemsAgain();

/** Opens the work that this tab had, the record inside the page, the latest work, or else a new game. */
async function openWithoutLink(): Promise<void> {
  const ownWork = loadWork(String(history.state));
  if (ownWork) return workspace.resume(ownWork);
  const linkInPage = element("inside").textContent;
  if (linkInPage !== "") return workspace.openWithoutSaving(await readLink(linkInPage));
  const [latestWork] = loadAllWork();
  if (latestWork) return workspace.resume(latestWork);
  return workspace.openWithoutSaving({ text: await quickEngine.ask("sample", {}) });
}

/** Opens what the address asks for. A link that cannot be opened leaves the work as it was. */
async function openAddress(): Promise<void> {
  if (location.hash.length < 2) return openWithoutLink();
  try {
    await workspace.openWithoutSaving(await readLink(location.hash));
  } catch (error) {
    if (!controller.view) await openWithoutLink();
    throw error;
  }
}

/** A heading, and a paragraph for each line of a text. */
function section(heading: string, text: string): HTMLElement[] {
  const lines = text.split("\n").filter((line) => line !== "");
  return [make("h3", {}, heading), ...lines.map((line) => make("p", {}, prose(line)))];
}

/** Shows the rules of the game in hand, or if there is none, of every game. */
async function showRules(): Promise<void> {
  const games = await quickEngine.ask("games", {});
  const { view } = controller;
  const shown = view ? games.filter(({ name }) => name === view.game) : games;
  const sections = shown.flatMap(({ title, rules }) => section(title, rules));
  if (view) sections.push(...section(say("thisGame"), view.summary));
  sections.push(...section(say("thisPage"), say("howTo")));
  element("rules-text").replaceChildren(...sections);
  element("rules-dialog", HTMLDialogElement).showModal();
}

/** Opens a dropped record, or marks dropped files as answers to the problems that are open. */
async function takeDroppedFiles(files: File[]): Promise<void> {
  const [first] = files;
  const hasProblems = quiz.problems.length > 0;
  if (first && files.length === 1 && !marking.dialog.open) {
    if (!hasProblems || /\.kifr$/i.test(first.name)) return openDialog.openFile(first);
  }
  if (!hasProblems) throw new Error(say("problemsFirst"));
  await marking.add(files);
}

onClick("rules", showRules);
onClick("language", async () => {
  switchLanguage();
  const problems = await quickEngine.ask("problems", { sheet: workspace.work.state.text });
  await quiz.open(workspace.work, problems);
});
onDrop((dropped) => {
  startTask(async () => takeDroppedFiles(await dropped));
});
addEventListener("hashchange", () => {
  startTask(openAddress);
});
startTask(() =>
  openAddress().finally(() => {
    document.body.inert = false;
  }),
);
