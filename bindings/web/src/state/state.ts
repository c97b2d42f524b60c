// Everything that the page knows, as one value, and what follows from it.
//
// The parts of the page do not call each other to keep in step. Each watches the store for the part
// of this state that it shows or acts on. So the computer plays whenever `whoseTurn` says so, however
// the position came about, and `message.ts` derives the message in the same way.
import type {
  AnswerVerdict,
  ArrangedBoard,
  CellValues,
  ComputerStrength,
  ExplanationTour,
  FoundMistakes,
  MoveOption,
  OpenedProof,
  PositionView,
  Question,
  QuestionSheet,
  RecordState,
  Screen,
  StageView,
  StoneSetup,
  TextCursor,
  WhyTopic,
} from "../engine/protocol";
import { answerTo, withAnswer } from "./answers";
import type { Answer, Work } from "./work";

/** Why the record on the board last changed. `replied` is a move of the computer's. */
export type ChangeCause = "opened" | "typed" | "navigated" | "moved" | "replied";

/** What the engine was asked to show. */
export interface ViewRequest {
  record: RecordState;
  taps: string[];
  screen: Screen;
  language: string;
}

/** The engine's latest view, or else why the text gives no position. */
export interface Shown {
  request: ViewRequest;
  view?: PositionView;
  error?: string;
}

/** Something that a button under the message can do. `page/news.ts` carries it out. */
export type Action =
  | { kind: "enter"; line: string }
  | { kind: "follow"; cursor: TextCursor }
  | { kind: "writeSolution"; at: RecordState; line: string }
  | { kind: "showQuestion"; number: number }
  | { kind: "openSheet"; id: string }
  | { kind: "why"; topic: WhyTopic }
  | { kind: PlainAction };

export type PlainAction =
  | "newGame"
  | "rematch"
  | "swapSides"
  | "findMistakes"
  | "letComputerPlay"
  | "makeProblem"
  | "anotherGame"
  | "handIn"
  | "otherStudent"
  | "restoreAttempt"
  | "showGivenAnswer"
  | "closeExhibit"
  | "nextStop"
  | "previousStop"
  | "finishSetup"
  | "cancelSetup"
  | "clearSetup"
  | "swapFirstPlayer";

/** A button under the message. */
export interface Offer {
  label: string;
  action: Action;
}

/** The outcome of something that the user asked for. It lasts until the position changes. */
export interface Notice {
  text: string;
  isError?: boolean;
  offers?: Offer[];
}

/** Words on the board itself, about the cell that was just tapped. */
export interface Bubble {
  cell: string;
  text: string;
  /** The moves that the tap could mean, of which the user must pick one. */
  options: MoveOption[];
}

/** The kinds of job that may take long. Each has a worker of its own, so none cancels another. */
export type SearchKind =
  | "reply"
  | "values"
  | "hint"
  | "solve"
  | "mistakes"
  | "check"
  | "line"
  | "verdict"
  | "solution"
  | "why"
  | "proof"
  | "demands"
  | "marking";

export interface RunningSearch {
  /** When it started, by `performance.now()`. */
  start: number;
  /** Its latest report of progress, which may be empty. */
  doing: string;
}

/** What is known of the position on the board, and is dropped when that changes. */
export interface PositionState {
  notice?: Notice;
  bubble?: Bubble;
  /** The sentence that tells the move by which the computer has just reached this position. */
  computersMove?: string;
  /** The cells that a hint points to. */
  hinted?: string[];
  values?: CellValues;
  /** The stage of the last move that is on the board in place of the position. */
  stage?: StageView;
}

/** A record that the page has made for the user to step through. It is never kept. */
export type Exhibit =
  | { kind: "solution"; record: RecordState; moves: string }
  | { kind: "explanation"; record: RecordState; tour: ExplanationTour; stop: number };

export interface PageState {
  language: string;
  /** Whether the first screen is shown, and not the work. */
  isHome: boolean;

  work: Work;
  /** How many pieces of work have been opened, by which a result that comes too late is known. */
  opened: number;
  /** Whether the browser's storage has refused the work as it now is. */
  isUnsaved: boolean;
  /** The questions of the document, as they were when its text was `source`. */
  sheet: QuestionSheet & { source: string };
  /** The verdict on the attempt on the board, or on the `value` that was last submitted. */
  verdict?: AnswerVerdict & { value?: string };

  /** A solution or an explanation, while it is on the board in place of the user's own record. */
  exhibit?: Exhibit;
  /** The stones that are being set up, while they are on the board in place of any record. */
  setup?: { stones: StoneSetup; arranged?: ArrangedBoard };
  cause: ChangeCause;
  /** The cells that have been tapped for a move that is not finished. */
  taps: string[];
  screen: Screen;
  shown?: Shown;
  /**
   * The text and the cursor of the position that is shown. It stays the same object for as long as
   * the position does, even if the caret moves a little.
   */
  position?: RecordState;
  here: PositionState;
  /** The mistakes of the line that ends at `record`. They are shown while the text stays the same. */
  review?: { record: RecordState; mistakes: FoundMistakes };

  /** Whether the editor has the focus. The computer then waits, so as not to write under the caret. */
  isEditing: boolean;
  /** Whether the user has come to set homework, and so is told how. */
  isSettingHomework: boolean;
  strength: ComputerStrength;
  /** The proof that this work was opened from, with the `brief` of its game. It is too large to be kept. */
  proof?: OpenedProof & { bytes: Uint8Array; game?: string };
  showsValues: boolean;
  searches: Partial<Record<SearchKind, RunningSearch>>;
}

/** Who must act for the game to go on. `waiting` is the computer, while the user edits the text. */
export type Turn = "user" | "computer" | "waiting" | "nobody";

export function whoseTurn(state: PageState): Turn {
  const view = state.shown?.view;
  if (!view || view.over || state.setup || state.isHome) return "nobody";
  if (view.decider === null || view.decider !== recordOnBoard(state).opponent) return "user";
  return state.isEditing ? "waiting" : "computer";
}

/** Whether a move, the user's or the computer's, has just brought about the position on the board. */
export function hasJustMoved({ cause }: PageState): boolean {
  return cause === "moved" || cause === "replied";
}

export function currentQuestion({ sheet, work }: PageState): Question | undefined {
  return sheet.questions.find(({ number }) => number === work.question);
}

/** The current question, unless an exhibit has taken its place on the board. */
export function questionOnBoard(state: PageState): Question | undefined {
  return state.exhibit ? undefined : currentQuestion(state);
}

export function currentAnswer(state: PageState): Answer | undefined {
  const question = currentQuestion(state);
  return question && answerTo(question, state.work);
}

/** The record that taps play on: an exhibit, an attempt at a question, or else the document. */
export function recordOnBoard(state: PageState): RecordState {
  return state.exhibit?.record ?? currentAnswer(state)?.attempt ?? state.work.document;
}

/** The change of state that puts another record in the place of `recordOnBoard`. */
export function withRecordOnBoard(state: PageState, record: RecordState): Partial<PageState> {
  if (state.exhibit) return { exhibit: { ...state.exhibit, record } };
  const answer = currentAnswer(state);
  if (answer) return { work: withAnswer(state.work, { ...answer, attempt: record }) };
  return { work: { ...state.work, document: record } };
}

/** The proof that is about the game on the board, if one has been opened. */
export function proofInUse({ proof, shown }: PageState): PageState["proof"] {
  return proof?.game === shown?.view?.brief ? proof : undefined;
}
