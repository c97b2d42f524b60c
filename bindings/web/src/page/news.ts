// Shows the message with its buttons, the searches that are running, and the warning of lost storage.
import { focusBoard } from "../board/board";
import { showNewGame, startHomework, startRematch } from "../dialogs/new-game";
import { saveRecord } from "../dialogs/share";
import { handIn } from "../homework/hand-in";
import { openSheet, showProblemForm } from "../homework/new-problem";
import { changeStudent, restoreAttempt, showGivenAnswer } from "../homework/questions";
import { findMistakes, writeSolution } from "../play/advice";
import { hurryComputer, letComputerPlay } from "../play/computer";
import { enterMove, followBranch } from "../play/moves";
import { cancelSetup, clearSetup, finishSetup, swapFirstPlayer } from "../play/setup";
import { closeExhibit, explain, nextStop, previousStop } from "../play/why";
import { messageFor } from "../state/message";
import { stopSearch } from "../state/searches";
import { showQuestion } from "../state/sheet";
import type { Action, Offer, PageState, PlainAction, SearchKind } from "../state/state";
import { getState, tell, watch } from "../state/store";
import { type Word, say, sentences } from "../words/language";
import { button, element, make, prose, replaceKeepingFocus, showIf, stones } from "./dom";
import { onClick, startTask } from "./tasks";

/** The milliseconds between two updates of the progress. A search that is over sooner shows none. */
const PROGRESS_INTERVAL = 300;

/** What each search is called while it runs. The others belong to a dialog, which shows them. */
const SEARCH_NAMES: Partial<Record<SearchKind, Word>> = {
  reply: "computer",
  values: "values",
  hint: "hint",
  solve: "solve",
  mistakes: "findMistakes",
  check: "check",
  line: "working",
  verdict: "judgingShort",
  solution: "solution",
  why: "why",
  proof: "verifying",
};

const PLAIN_ACTIONS: Record<PlainAction, () => unknown> = {
  newGame: showNewGame,
  rematch: () => startRematch("sameSides"),
  swapSides: () => startRematch("otherSides"),
  findMistakes,
  letComputerPlay,
  makeProblem: showProblemForm,
  anotherGame: startHomework,
  handIn,
  otherStudent: changeStudent,
  restoreAttempt,
  showGivenAnswer,
  closeExhibit,
  nextStop,
  previousStop,
  finishSetup,
  cancelSetup,
  clearSetup,
  swapFirstPlayer,
};

function carryOut(action: Action): unknown {
  switch (action.kind) {
    case "enter":
      return enterMove(action.line);
    case "follow":
      return followBranch(action.cursor);
    case "writeSolution":
      return writeSolution(action.at, action.line);
    case "why":
      return explain(action.topic);
    case "showQuestion":
      return showQuestion(action.number);
    case "openSheet":
      return openSheet(action.id);
    default:
      return PLAIN_ACTIONS[action.kind]();
  }
}

/** Whether a button is being held down among the tools. */
let isPressing = false;
/** The words and the buttons that are on the page, as texts to compare. */
let shownWords = "";
let shownOffers = "";

/** Renews the message and its buttons. What has not changed is left alone, and keeps the focus. */
function showNews(): void {
  if (isPressing) return;
  const state = getState();
  const { tone, sentences: said, offers } = messageFor(state);
  const words = sentences(said);
  if (tone + words !== shownWords) {
    shownWords = tone + words;
    element("message").className = tone;
    element("message").replaceChildren(prose(words));
    element("message").scrollTop = 0;
  }
  if (JSON.stringify(offers) !== shownOffers) {
    shownOffers = JSON.stringify(offers);
    showOffers(offers, state);
  }
}

function showOffers(offers: Offer[], { exhibit }: PageState): void {
  const buttons = offers.map(({ label, action }) =>
    button(stones(label), () => {
      startTask(() => carryOut(action));
    }),
  );
  // Whoever presses Next by keyboard can go on pressing it.
  replaceKeepingFocus(element("options"), buttons, () => {
    if (exhibit) buttons[0]?.focus();
    else focusBoard();
  });
}

/** A line for a running search, with a button that ends it. The computer's still makes a move. */
function progressLine(kind: SearchKind): HTMLElement {
  const stop = (): void => {
    stopSearch(kind);
    tell({ text: say("stopped") });
  };
  const end = kind === "reply" ? button(say("moveNow"), hurryComputer) : button(say("stop"), stop);
  const bar = make("progress", { ariaLabel: say("working") });
  return make("p", { id: `busy-${kind}` }, bar, make("span"), end);
}

/** Renews the lines of progress. A line is kept while its search runs, so a press on it is not lost. */
function showProgress(): void {
  for (const [kind, name] of Object.entries(SEARCH_NAMES) as [SearchKind, Word][]) {
    const search = getState().searches[kind];
    const elapsed = search ? performance.now() - search.start : 0;
    let line = document.getElementById(`busy-${kind}`);
    if (!search || elapsed < PROGRESS_INTERVAL) {
      line?.remove();
      continue;
    }
    line ??= element("busy").appendChild(progressLine(kind));
    const seconds = say("seconds", { seconds: Math.floor(elapsed / 1000) });
    const parts = [say(name), search.doing, seconds].filter((part) => part !== "");
    line.querySelector("span")?.replaceChildren(stones(parts.join(" · ")));
  }
}

/**
 * Keeps the message as it is while a button is held down. Pressing one takes the focus from the
 * editor, which changes the message, and a change of its height would move the button away before
 * the click had ended.
 */
function holdWhilePressing(): void {
  addEventListener(
    "mousedown",
    ({ target, button }) => {
      // A menu that opens keeps its `mouseup` to itself, as the right button's does.
      const isOnSide = target instanceof Element && target.closest("#side :is(button, #editor)");
      isPressing = button === 0 && Boolean(isOnSide);
    },
    { capture: true },
  );
  const release = (): void => {
    setTimeout(() => {
      isPressing = false;
      showNews();
    });
  };
  for (const end of ["mouseup", "contextmenu", "dragend"]) {
    addEventListener(end, release, { capture: true });
  }
}

export function startNews(): void {
  holdWhilePressing();
  watch((state) => [state], showNews);

  let timer: number | undefined;
  watch(
    (state) => [state.searches],
    ({ searches }) => {
      showProgress();
      if (Object.values(searches).some(Boolean)) {
        timer ??= window.setInterval(showProgress, PROGRESS_INTERVAL);
      } else {
        clearInterval(timer);
        timer = undefined;
      }
    },
  );

  watch(
    (state) => [state.isUnsaved, state.work.question],
    ({ isUnsaved, work }) => {
      showIf("unsaved", isUnsaved);
      showIf("rescue-record", work.question === null);
      showIf("rescue-answers", work.question !== null);
    },
  );
  onClick("rescue-record", saveRecord);
  onClick("rescue-answers", handIn);
}
