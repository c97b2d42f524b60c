// The first screen: what kifu is, its games, the problems of its sources, and the way in for a teacher.
import { startHomework, startSample } from "../dialogs/new-game";
import { quickEngine } from "../engine/engine";
import type { GameDescription } from "../engine/protocol";
import { getState, update, watch } from "../state/store";
import { openText } from "../state/workspace";
import { type Word, say } from "../words/language";
import { button, drawing, element, make, prose, showIf } from "./dom";
import { EXAMPLE_FILES } from "./examples";
import { onClick, startTask } from "./tasks";

/** The titles of the sources' three problems, in the order of their file. */
const SOURCE_TITLES: Word[] = ["sourceProblem1", "sourceProblem2", "sourceProblem3"];

function gameCard(game: GameDescription): HTMLElement {
  const picture = make("span", { className: "sample", ariaHidden: "true" }, drawing(game.picture));
  const players = make("small", {}, say(game.solitaire ? "puzzleForOne" : "gameForTwo"));
  const card = button(picture, () => {
    startTask(() => startSample(game));
  });
  card.append(make("b", {}, game.title), players);
  return card;
}

async function listGames(): Promise<void> {
  const games = await quickEngine.ask("games", {});
  element("game-cards").replaceChildren(...games.map(gameCard));
}

/** Opens the three problems that the games' sources set, with titles in the page's language. */
function openSourceProblems(): Promise<void> {
  const titles = SOURCE_TITLES.map((word) => say(word));
  const file = EXAMPLE_FILES.get("homework/problems.kifr") ?? "";
  return openText({ text: file.replace(/^title .*$/gm, () => `title "${titles.shift() ?? ""}"`) });
}

export function startHome(): void {
  let listedLanguage: string | undefined;
  watch(
    (state) => [state.isHome, state.language],
    ({ isHome, opened, language }) => {
      showIf("home", isHome);
      showIf("work", !isHome);
      showIf("share", !isHome);
      showIf("go-on", opened > 0);
      // Cards that were replaced under a finger would lose its tap, so they are listed once for each language.
      if (isHome && language !== listedLanguage) {
        listedLanguage = language;
        startTask(listGames);
      }
    },
  );
  // The first screen has no message of its own, so it repeats an error such as a damaged link's.
  watch(
    (state) => [state.here.notice],
    ({ isHome, here: { notice } }) => {
      element("home-note").replaceChildren(prose(isHome && notice?.isError ? notice.text : ""));
    },
  );
  onClick("logo", () => {
    const { isHome, opened } = getState();
    update({ isHome: opened === 0 || !isHome });
  });
  onClick("go-on", () => {
    update({ isHome: false });
  });
  onClick("source-problems", openSourceProblems);
  onClick("set-homework", startHomework);
}
