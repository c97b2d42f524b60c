// The message under the board, which says what is going on and what to do next. It is derived from
// the state alone, so it cannot be left over from something that has since changed.
import type { FoundMistakes, PositionView, Question, WhyTopic } from "../engine/protocol";
import { type Word, say, sentences } from "../words/language";
import { answerToHandIn, givenValue, hasMoves, isRight } from "./answers";
import {
  type Exhibit,
  type Offer,
  type PageState,
  type PlainAction,
  currentAnswer,
  currentQuestion,
  proofInUse,
  recordOnBoard,
  whoseTurn,
} from "./state";
import { type Answer, isSameCursor } from "./work";

const MOST_SENTENCES_IN_A_PARAGRAPH = 4;

export interface Message {
  /** `win` is for a game that the user has won, or a question that they have solved. */
  tone: "plain" | "good" | "win" | "wrong";
  /** Its sentences. Any that is empty or missing is left out. */
  sentences: (string | null | undefined)[];
  offers: Offer[];
}

function plain(...sentences: Message["sentences"]): Message {
  return { tone: "plain", sentences, offers: [] };
}

/** A button whose label is the word with the same name as its action. */
function offer(kind: PlainAction & Word): Offer {
  return { label: say(kind), action: { kind } };
}

export function whyOffer(topic: WhyTopic): Offer {
  return { label: say("why"), action: { kind: "why", topic } };
}

export function messageFor(state: PageState): Message {
  const { notice, stage } = state.here;
  if (stage) return plain(stage.caption);
  const situation = situationOf(state);
  if (!notice) return situation;

  // A notice takes the place of the usual advice, but must not hide that the computer is to move.
  const isUsersTurn = ["user", "nobody"].includes(whoseTurn(state));
  return {
    tone: notice.isError ? "wrong" : "plain",
    sentences: [notice.text, ...(isUsersTurn ? [] : situation.sentences)],
    offers: [...(notice.offers ?? []), ...situation.offers],
  };
}

function situationOf(state: PageState): Message {
  if (state.setup) return whileSettingUp(state.setup);
  if (!state.shown) return plain();
  const { view, error } = state.shown;
  if (!view) return withoutPosition(state, error);

  const question = currentQuestion(state);
  const answer = currentAnswer(state);
  if (state.exhibit?.kind === "explanation") return atExplanation(state.exhibit, view);
  if (state.exhibit && question) return atSolution(state.exhibit.moves, view, question);
  if (!question || !answer) return atDocument(state, view);
  return question.asks
    ? atValueQuestion(state, question, answer)
    : atMoves(state, view, question, answer);
}

function whileSettingUp({ stones, arranged }: NonNullable<PageState["setup"]>): Message {
  const label = say(stones.first === "black" ? "blackMovesFirst" : "whiteMovesFirst");
  const swap: Offer = { label, action: { kind: "swapFirstPlayer" } };
  const offers = [swap, offer("clearSetup"), offer("cancelSetup")];
  if (arranged?.fault) return { tone: "wrong", sentences: [arranged.fault], offers };
  return { ...plain(say("tapToSetUp")), offers: [offer("finishSetup"), ...offers] };
}

function withoutPosition({ work, isEditing }: PageState, error?: string): Message {
  if (work.document.text.trim() === "") {
    return { ...plain(say("emptyText")), offers: [offer("newGame")] };
  }
  // Half-typed text is often wrong, and the editor says so itself once typing pauses.
  return isEditing ? plain(say("noPositionYet")) : { ...plain(error), tone: "wrong" };
}

function atDocument(state: PageState, view: PositionView): Message {
  if (view.fault !== null && !state.isEditing) return { ...plain(view.fault), tone: "wrong" };
  const mistakes = mistakesToTell(state, view);
  if (mistakes) return ofMistakes(mistakes, state, view);
  const message = view.over ? ofResult(state, view) : ofTurn(state, view);
  const question = state.sheet.questions.find(({ record }) => record === view.record);
  if (question && view.triesProblem) {
    const action = { kind: "showQuestion", number: question.number } as const;
    message.sentences.push(say("onlyTrying"));
    message.offers.push({ label: say("answerIt"), action });
  } else if (!question && state.isSettingHomework && whoseTurn(state) === "user") {
    message.sentences = [say(view.hasSetup ? "playOrSetUpProblem" : "playToProblem")];
    message.offers.unshift(offer("makeProblem"));
  }
  return message;
}

/** Says who is to act, and if it is the user, what to tap. */
function ofTurn(state: PageState, view: PositionView): Message {
  const turn = whoseTurn(state);
  if (turn === "waiting") {
    return { ...plain(say("computerWaits")), offers: [offer("letComputerPlay")] };
  }
  if (turn === "computer") {
    const hasFailed = state.here.notice?.isError === true && !state.searches.reply;
    return hasFailed ? { ...plain(), offers: [offer("letComputerPlay")] } : plain(say("thinking"));
  }
  // A choice's label says what it gives, which is for a student to work out.
  const choices = recordOnBoard(state).posed ? [] : view.choices;
  const offers = choices.map(({ label, line }): Offer => ({
    label,
    action: { kind: "enter", line },
  }));
  return {
    ...plain(
      state.here.computersMove ?? proofInUse(state)?.claim,
      whatToTap(state, view),
      view.board.further,
    ),
    offers: view.choices.length > 0 ? offers : variations(view),
  };
}

function whatToTap(state: PageState, view: PositionView): string {
  if (view.solitaire) return say("tapPebble");
  if (state.taps.length > 0) return say("tapAnother");
  const isAgainstComputer = Boolean(recordOnBoard(state).opponent);
  const sides = view.decider === "black" ? "blacksTurn" : "whitesTurn";
  const yours = view.decider === "black" ? "yourTurnAsBlack" : "yourTurnAsWhite";
  const who = say(isAgainstComputer ? yours : sides);
  if (view.choices.length > 0) return say("tapChoice", { who });
  return say(view.needsTwoTaps ? "tapTwoCells" : "tapCell", { who });
}

/** A button for each of the record's moves from here, if any of them is in a variation. */
function variations(view: PositionView): Offer[] {
  const movesInLine = view.forward ? 1 : 0;
  if (view.branches.length <= movesInLine) return [];
  return view.branches.map(({ label, cursor }) => ({
    label: `↳ ${label}`,
    action: { kind: "follow", cursor },
  }));
}

/** Says how a game has ended. */
function ofResult(state: PageState, view: PositionView): Message {
  const { opponent } = state.work.document;
  const offers = [offer("rematch"), offer("findMistakes")];
  if (view.solitaire) {
    offers[0] = { label: say("playAgain"), action: { kind: "rematch" } };
    const turns = view.turns.current;
    return {
      tone: "win",
      sentences: [say(turns === 1 ? "clearedInOne" : "cleared", { turns })],
      offers,
    };
  }
  if (opponent) offers.push(offer("swapSides"));
  const { computersMove } = state.here;
  if (view.winner === null) return { ...plain(computersMove, say("drawn")), offers };
  if (view.winner === opponent) return { ...plain(computersMove, say("computerWins")), offers };
  const winner = view.winner === "black" ? "blackWins" : "whiteWins";
  return { tone: "win", sentences: [say(opponent ? "youWin" : winner)], offers };
}

/** The mistakes that were found, until the text changes or the user comes to another line's end. */
function mistakesToTell(state: PageState, view: PositionView): FoundMistakes | undefined {
  const { review } = state;
  if (review?.record.text !== state.work.document.text) return undefined;
  const isOtherEnd = view.over && !isSameCursor(view.cursor, review.record.cursor);
  return isOtherEnd || whoseTurn(state) === "computer" ? undefined : review.mistakes;
}

function ofMistakes(
  { told, remark }: FoundMistakes,
  state: PageState,
  view: PositionView,
): Message {
  const offers = told.flatMap(({ turn, before, after }): Offer[] => [
    { label: say("beforeMove", { turn }), action: { kind: "follow", cursor: before } },
    whyOffer({ lastMove: { ...state.work.document, cursor: after } }),
  ]);
  const next = view.over ? [offer("rematch")] : ofTurn(state, view).offers;
  return { ...plain(...told.map(({ said }) => said), remark), offers: [...offers, ...next] };
}

function atSolution(moves: string, view: PositionView, question: Question): Message {
  const advice = say(view.forward ? "stepThroughSolution" : "endOfSolution");
  const offers = [whyOffer({ answer: question.text }), offer("closeExhibit")];
  return { ...plain(advice, `\`${moves.trim().replace(/\s+/g, " ")}\``), offers };
}

/** What an explanation says of the position on the board, however the user has come to it. */
function atExplanation(
  { tour, stop, record }: Extract<Exhibit, { kind: "explanation" }>,
  view: PositionView,
): Message {
  const offers = stop + 1 < tour.stops.length ? [offer("nextStop")] : [];
  if (stop > 0) offers.push(offer("previousStop"));
  offers.push(offer("closeExhibit"));
  if (record.text !== tour.text) return { ...plain(say("leftExplanation")), offers };

  const stopsHere = tour.stops.filter(({ cursor }) => isSameCursor(cursor, view.cursor));
  const shown = stopsHere.find((one) => one === tour.stops[stop]) ?? stopsHere[0];
  const said = shown?.sentences ?? [];
  // Many sentences are a list, such as that of a collapse's flips, and each gets a line.
  const words = said.length > MOST_SENTENCES_IN_A_PARAGRAPH ? said.join("\n") : sentences(said);
  return { ...plain(words || "…"), offers };
}

/** The way on from a question that has been solved: the next that has not, or else handing in. */
function wayOn(state: PageState): Offer {
  const { questions } = state.sheet;
  const current = state.work.question ?? 0;
  const inTurn = [...questions.slice(current), ...questions.slice(0, current - 1)];
  const next = inTurn.find((question) => !isRight(answerToHandIn(question, state.work)?.grade));
  if (!next) return offer("handIn");
  return { label: say("nextQuestion"), action: { kind: "showQuestion", number: next.number } };
}

function solved(state: PageState, question: Question): Message {
  const offers = [wayOn(state), whyOffer({ answer: question.text })];
  return { tone: "win", sentences: [say("right")], offers };
}

function atValueQuestion(state: PageState, question: Question, answer: Answer): Message {
  // A verdict speaks only of the value that was judged, so it goes as soon as the field is edited.
  const verdict = state.verdict?.value === answer.typed ? state.verdict : undefined;
  const example = question.example ?? "";
  if (state.searches.verdict) return plain(say("judging"));
  if (verdict?.grade === "unreadable") return plain(say("unreadable", { example }));

  const value = givenValue(answer);
  const grade = answer.given?.grade;
  if (value === undefined) return plain(say("giveValue"));
  if (value !== answer.typed)
    return plain(say(isRight(grade) ? "valueStands" : "giveValue", { value }));
  if (grade === "right") return solved(state, question);
  if (grade === "wrong") {
    const offers = [whyOffer({ answer: question.text })];
    return { tone: "wrong", sentences: [say("wrongValue"), verdict?.note], offers };
  }
  return plain(say("undecided"));
}

function atMoves(
  state: PageState,
  view: PositionView,
  question: Question,
  answer: Answer,
): Message {
  const { grade, note } = state.verdict ?? { grade: "open", note: null };
  if (grade === "right") return solved(state, question);

  const turn = view.over ? plain() : ofTurn(state, view);
  if (grade === "onCourse") {
    const sentences = [say("onCourse"), ...turn.sentences];
    return { tone: "good", sentences, offers: [wayOn(state), ...turn.offers] };
  }
  let message = turn;
  if (grade === "wrong") {
    const next = say(whoseTurn(state) === "computer" ? "thinking" : "stepBack");
    const why = whyOffer({ wrongMoves: { problem: question.text, attempt: answer.attempt } });
    message = { tone: "wrong", sentences: [say("wrongMove"), note, next], offers: [why] };
  }
  if (grade === "undecided") message.sentences.unshift(say("undecided"));
  if (isRight(answer.given?.grade)) {
    message.sentences.push(say("answerStands"));
    message.offers.push(offer("showGivenAnswer"));
  }
  if (answer.discarded && !hasMoves(answer)) message.offers.push(offer("restoreAttempt"));
  return message;
}
