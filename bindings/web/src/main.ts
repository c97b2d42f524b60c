// Starts each part of the playground, and opens the first record.
//
// | folder | job |
// | --- | --- |
// | `state` | all that the page knows, the message that follows from it, and what is kept |
// | `engine` | the workers that run kifu itself, which alone knows any rule |
// | `board` | the position on the screen |
// | `play` | moves, the computer, advice, setting up, and the command line |
// | `homework` | setting, answering, handing in and marking questions |
// | `text` | the editor |
// | `dialogs`, `page`, `words` | the rest of the page, and its words in two languages |
import { startBoard } from "./board/board";
import { startBubble } from "./board/bubble";
import { startCamera } from "./board/camera";
import { startCelebration } from "./board/celebration";
import { startControls } from "./board/controls";
import { startHeading } from "./board/heading";
import { startStages } from "./board/stages";
import { startNewGame } from "./dialogs/new-game";
import { startOpening } from "./dialogs/open";
import { startRules } from "./dialogs/rules";
import { startSharing } from "./dialogs/share";
import { startHandIn } from "./homework/hand-in";
import { startJudging } from "./homework/judging";
import { startMarking } from "./homework/marking";
import { startProblemForm } from "./homework/new-problem";
import { startQuestions } from "./homework/questions";
import { startHome } from "./page/home";
import { readLink } from "./page/link";
import { startNews } from "./page/news";
import { linkInsideThisPage } from "./page/saved-page";
import { onClick, startTask } from "./page/tasks";
import { startAdvice } from "./play/advice";
import { startCommandLine } from "./play/command-line";
import { startComputer } from "./play/computer";
import { startSetup } from "./play/setup";
import { startValues } from "./play/values";
import { isTried } from "./state/answers";
import { positionShown, startPosition } from "./state/position";
import { startSaving } from "./state/saving";
import { renewSheet, startSheet } from "./state/sheet";
import { loadAllWork, loadWork } from "./state/storage";
import { getState, update } from "./state/store";
import { openText, resumeWork } from "./state/workspace";
import { startEditor } from "./text/editor";
import { startTextTools } from "./text/tools";
import { language, switchLanguage, translate } from "./words/language";

/** Opens the work that this tab had, the record inside the page, the latest work, or the first screen. */
async function openWithoutLink(): Promise<void> {
  const ownWork = loadWork(String(history.state));
  if (ownWork) return resumeWork(ownWork);
  const linkInPage = linkInsideThisPage();
  if (linkInPage !== "") return openText(await readLink(linkInPage));

  const [latestWork] = loadAllWork();
  // Answers may be another student's, and `openText` asks whose they are.
  if (latestWork?.answers.some(isTried)) return openText(latestWork.document);
  if (latestWork) return resumeWork(latestWork);
  update({ isHome: true });
  await positionShown();
}

/** Opens what the address asks for. A link that cannot be opened leaves the work as it was. */
async function openAddress(): Promise<void> {
  if (location.hash.length < 2) return openWithoutLink();
  try {
    await openText(await readLink(location.hash));
  } catch (error) {
    if (getState().opened === 0) await openWithoutLink();
    throw error;
  }
}

async function changeLanguage(): Promise<void> {
  switchLanguage();
  update({ language: language(), here: {}, review: undefined });
  await renewSheet();
}

// Nothing can be pressed until the first record is open.
document.body.inert = true;
translate();
for (const start of [
  startPosition,
  startSheet,
  startSaving,
  startHome,
  startNews,
  startHeading,
  startBoard,
  startCamera,
  startBubble,
  startControls,
  startStages,
  startCelebration,
  startComputer,
  startAdvice,
  startValues,
  startSetup,
  startCommandLine,
  startEditor,
  startTextTools,
  startQuestions,
  startJudging,
  startHandIn,
  startProblemForm,
  startMarking,
  startNewGame,
  startOpening,
  startSharing,
  startRules,
]) {
  start();
}

onClick("language", changeLanguage);
// Following a link within this tab, and the browser's Back and Forward, all come as this event.
addEventListener("popstate", () => {
  startTask(openAddress);
});
startTask(() =>
  openAddress().finally(() => {
    document.body.inert = false;
  }),
);
