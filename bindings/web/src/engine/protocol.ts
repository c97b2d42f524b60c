// Generated from src/api/playground/protocol.rs, which says how to renew it.

/**
 * How an answer stands. The page keeps these names in the browser's storage.
 */
export type AnswerGrade = "open" | "onCourse" | "right" | "wrong" | "undecided" | "unreadable";

/**
 * How an answer stands, and why.
 */
export type AnswerVerdict = { grade: AnswerGrade,
/**
 * A sentence on what went wrong, if there is more to say than the grade.
 */
note: string | null, };

/**
 * What a setup looks like, and the record that starts from it.
 */
export type ArrangedBoard = { board: BoardView, record: string,
/**
 * Why no game can start from these stones, if none can.
 */
fault: string | null, };

/**
 * A rectangle of the cells of an endless board.
 */
export type BoardArea = {
/**
 * The x of its first column.
 */
left: number,
/**
 * The y of its first row.
 */
top: number, columns: number, rows: number, };

/**
 * A picture, with the cells that can be tapped on it.
 */
export type BoardView = { svg: string,
/**
 * The picture's width and height.
 */
size: [number, number], cells: Array<CellView>,
/**
 * Whether the cells are squares of a grid, and not places for pebbles.
 */
isGrid: boolean,
/**
 * What each symbol of the picture means.
 */
key: Array<string>,
/**
 * A sentence that says that some stones or nodes are out of view, if any are.
 */
further: string | null, };

/**
 * A move of the record, and the cursor after it.
 */
export type BranchView = { label: string, cursor: TextCursor, };

/**
 * A place in a text. Lines and characters count from 0, and characters are UTF-16 units.
 */
export type Caret = { line: number, character: number, };

/**
 * What playing on a cell gives.
 */
export type CellValue = {
/**
 * The value in few enough letters to fit on the cell.
 */
short: string,
/**
 * The value in words.
 */
full: string, tone: ValueTone,
/**
 * Whether no move is better.
 */
best: boolean, };

/**
 * The value of each cell that has one, by the cell's name.
 */
export type CellValues = { [key in string]: CellValue };

/**
 * One cell of a picture.
 */
export type CellView = { name: string,
/**
 * The cell's left, top, width and height, as fractions of the picture's width and height.
 */
area: [number, number, number, number],
/**
 * What the cell holds, in words.
 */
holds: string,
/**
 * Whether a tap on it can lead to a legal move.
 */
legal: boolean, };

/**
 * What checking a whole text found.
 */
export type CheckResult = {
/**
 * Each `show`, error and verdict, as the program prints them.
 */
said: string,
/**
 * The verdict on the whole text, in a sentence or two.
 */
headline: string,
/**
 * Whether no record has an error.
 */
holds: boolean, };

/**
 * The files of a class, and how they are to be read. Their bytes go with the request, one file
 * after another: the roster first, and then the papers in order.
 */
export type ClassFiles = { roster: FileHeading | null, papers: Array<FileHeading>,
/**
 * The teacher's choices of column, a line for each, as in `Q1=First question`.
 */
columns: string,
/**
 * Whether the later of two different answers counts.
 */
latest: boolean, };

/**
 * The marks of a class.
 */
export type ClassMarks = { csv: string,
/**
 * A line of JSON for each student.
 */
rows: string,
/**
 * Where someone may have lost marks.
 */
warnings: Array<string>,
/**
 * How the class was read.
 */
notices: Array<string>,
/**
 * For each question, how the class did.
 */
summaries: Array<string>, };

/**
 * How well the computer is to play.
 */
export type ComputerStrength = "random" | "hasty" | "strong" | "patient" | { "seconds": number };

/**
 * The text of a file.
 */
export type DecodedFile = { text: string,
/**
 * The file's encoding, if that had to be guessed.
 */
guessed: string | null,
/**
 * Whether the file is a proof, and not a record.
 */
proof: boolean, };

/**
 * Where to take a cursor, along its line.
 */
export type Destination = "first" | "last" | "back" | "forward" | { "turn": number } | { "undo": number } | { "redo": number };

/**
 * A diagnostic in one language, at its place in a document.
 */
export type EditorDiagnostic = { range: TextRange, severity: Severity, code: string, message: string, related: Array<RelatedPlace>, fixes: Array<QuickFix>, };

/**
 * An explanation, and the way through it.
 */
export type ExplanationTour = { text: string,
/**
 * There is at least one.
 */
stops: Array<TourStop>, };

/**
 * All that is known of a file besides its bytes.
 */
export type FileHeading = { path: string,
/**
 * How many of the request's bytes are this file's.
 */
length: number,
/**
 * When the file was last changed, in milliseconds.
 */
modified: number, };

/**
 * The mistakes of a line.
 */
export type FoundMistakes = {
/**
 * The record with a note on each mistake. A variation is judged, but gets no notes.
 */
change: RecordChange | null,
/**
 * The mistakes that cost most, in the order of play.
 */
told: Array<ToldMistake>,
/**
 * What else there is to say, which may be nothing.
 */
remark: string, };

/**
 * A game that can be started.
 */
export type GameDescription = {
/**
 * The game's name in a `game` line.
 */
name: string,
/**
 * The game, as people call it.
 */
title: string, rules: string,
/**
 * A `game` line to begin with.
 */
sample: string,
/**
 * The start of that game, as SVG.
 */
picture: string,
/**
 * Whether the game has only one player.
 */
solitaire: boolean, settings: Array<SettingDescription>,
/**
 * The settings of the sample that are written in the record itself, each on a line of its own. A
 * new game starts with them, for the user to change there.
 */
lists: string, };

/**
 * A student's answer, in the form that its question wants.
 */
export type GivenAnswer = { "value": string } | { "moves": RecordState };

/**
 * A token to be coloured.
 */
export type HighlightedToken = { start: Caret,
/**
 * The token's length in UTF-16 units.
 */
length: number,
/**
 * The class that the style sheet gives this kind of token.
 */
kind: string, };

/**
 * What came of a line. Whatever only the page can do goes back to it.
 */
export type LineOutcome = { "kind": "unfinished" } | { "kind": "changed", change: RecordChange, moved: boolean, } | { "kind": "said", said: string, } | { "kind": "open", text: string, } | { "kind": "opponent", side: Side | null, seconds: number | null, } | { "kind": "hint", seconds: number | null, } | { "kind": "mistakes" } | { "kind": "load" } | { "kind": "save", file: string, } | { "kind": "draw", file: string, };

/**
 * The solution of a question.
 */
export type ModelAnswer = { "kind": "value", said: string, } | { "kind": "moves", moves: string, };

/**
 * A move that is on offer.
 */
export type MoveOption = {
/**
 * The line to enter for it.
 */
line: string,
/**
 * The move in words.
 */
label: string, };

/**
 * A shape to be made, and its picture.
 */
export type NamedShape = { name: string, svg: string, };

/**
 * What the teacher has chosen for a new problem.
 */
export type NewProblem = {
/**
 * The `statements` of one of the possible demands.
 */
demand: string, title: string, points: number, };

/**
 * A proof that has been verified.
 */
export type OpenedProof = {
/**
 * A record that ends in the position that the proof is about.
 */
record: string,
/**
 * The side whose strategy it holds.
 */
player: Side,
/**
 * What it proves, in a sentence.
 */
claim: string, };

/**
 * A text that could take the place of `range`.
 */
export type PageCompletion = { text: string, range: TextRange, };

/**
 * What to play.
 */
export type PageHint = { said: string,
/**
 * The cells to tap for the first move that it names.
 */
cells: Array<string>,
/**
 * Whether the advice is proved, so that there is a reason to give for it.
 */
proved: boolean, };

/**
 * Each job, with its arguments. `taps` name the cells that have been tapped for one move. A `text`
 * is a whole document, and a `problem` is the text of one of its questions. `decode`, `proof` and
 * `mark` read the bytes that go with the request, and `hint`, `reply` and `why` may be sent a proof.
 */
export type PageJob = { "games": Record<symbol, never> } | { "outline": { text: string, } } | { "decode": Record<symbol, never> } | { "highlight": { text: string, } } | { "diagnostics": { text: string, } } | { "complete": { text: string, caret: Caret, } } | { "format": { state: RecordState, } } | { "check": { text: string, } } | { "view": { state: RecordState, taps: Array<string>, screen: Screen, } } | { "go": { state: RecordState, to: Destination, } } | { "tap": { state: RecordState, taps: Array<string>, } } | { "enter": { state: RecordState, line: string, } } | { "figure": { state: RecordState, } } | { "rematch": { state: RecordState, } } | { "stones": { state: RecordState, } } | { "arrange": { setup: StoneSetup, screen: Screen, } } | { "hint": { state: RecordState, seconds: number | null, } } | { "values": { state: RecordState, taps: Array<string>, } } | { "reply": { state: RecordState, strength: ComputerStrength, seed: number, } } | { "solve": { state: RecordState, } } | { "mistakes": { state: RecordState, } } | { "why": { topic: WhyTopic, } } | { "proof": Record<symbol, never> } | { "demands": { state: RecordState, } } | { "pose": { state: RecordState, problem: NewProblem, } } | { "remove": { text: string, record: number, } } | { "questions": { text: string, } } | { "judge": { problem: string, answer: GivenAnswer, } } | { "solution": { problem: string, } } | { "answers": { name: string, answers: Array<GivenAnswer | null>, } } | { "mark": { text: string, class: ClassFiles, } };

/**
 * The result of each job, under the job's name.
 */
export type PageJobResult = { "games": Array<GameDescription> } | { "outline": Array<RecordHeading> } | { "decode": DecodedFile } | { "highlight": Array<HighlightedToken> } | { "diagnostics": Array<EditorDiagnostic> } | { "complete": Array<PageCompletion> } | { "format": RecordChange } | { "check": CheckResult } | { "view": PositionView } | { "go": TextCursor } | { "tap": TapOutcome } | { "enter": LineOutcome } | { "figure": string } | { "rematch": string } | { "stones": StoneSetup } | { "arrange": ArrangedBoard } | { "hint": PageHint } | { "values": CellValues } | { "reply": RecordChange } | { "solve": SolveResult } | { "mistakes": FoundMistakes } | { "why": ExplanationTour } | { "proof": OpenedProof } | { "demands": PossibleDemands } | { "pose": string } | { "remove": string } | { "questions": QuestionSheet } | { "judge": AnswerVerdict } | { "solution": ModelAnswer } | { "answers": string } | { "mark": ClassMarks };

/**
 * What the engine sends back.
 */
export type PageReply = { "done": PageJobResult } | { "refused": string };

/**
 * What the page sends.
 */
export type PageRequest = {
/**
 * Whether the reply is to be in Japanese, and not in English.
 */
japanese: boolean, job: PageJob, };

/**
 * All that the page shows of the position at the cursor.
 */
export type PositionView = {
/**
 * The one cursor that stands for this position, wherever near its move the caret is.
 */
cursor: TextCursor,
/**
 * The number of the record in its text, counted from 1.
 */
record: number,
/**
 * The name of the game.
 */
game: string, title: string | null,
/**
 * The settings, in a few words.
 */
brief: string,
/**
 * The settings, in sentences.
 */
summary: string,
/**
 * What a player must bring about, in a sentence.
 */
objective: string,
/**
 * The shapes to be made, as SVG.
 */
targets: Array<string>, status: string,
/**
 * Who makes the next move or choice.
 */
decider: Side | null, over: boolean, winner: Side | null,
/**
 * Whether the game has only one player.
 */
solitaire: boolean,
/**
 * Whether a move from here takes two taps.
 */
needsTwoTaps: boolean,
/**
 * Whether the game can start from stones that the user has put on the board.
 */
hasSetup: boolean,
/**
 * Whether moves have been made since the problem that the record poses.
 */
triesProblem: boolean, board: BoardView,
/**
 * Where the stones are, if the board is endless.
 */
extent: BoardArea | null,
/**
 * The stages of the move that gave the position.
 */
stages: Array<StageView>,
/**
 * The choices that are pending.
 */
choices: Array<MoveOption>,
/**
 * The moves that the record has from here, in any line.
 */
branches: Array<BranchView>,
/**
 * The statement that gave the position.
 */
statement: TextRange, turns: TurnRange,
/**
 * Whether there is a move to go back over.
 */
back: boolean,
/**
 * Whether there is a move to go on by.
 */
forward: boolean,
/**
 * The record's first error.
 */
fault: string | null, };

export type PossibleDemand = {
/**
 * The demand in the notation.
 */
statements: string,
/**
 * The question that a student would read.
 */
question: string, };

/**
 * The problems that can be made of a position.
 */
export type PossibleDemands = {
/**
 * What the solver found, for the teacher's eyes.
 */
value: string, demands: Array<PossibleDemand>, };

/**
 * What the engine sends while a long job goes on.
 */
export type ProgressReport = {
/**
 * What it is doing, in words for the user.
 */
doing: string,
/**
 * The values that the job `values` has found so far.
 */
values: CellValues | null, };

/**
 * A problem as the page poses it.
 */
export type Question = {
/**
 * The question's number, counted from 1.
 */
number: number,
/**
 * The number of its record in the text, which also counts the records that are no questions.
 */
record: number, title: string | null,
/**
 * Its number, title and points.
 */
heading: string,
/**
 * What the student is to do.
 */
task: string,
/**
 * Whether the answer is a value, and not moves.
 */
asks: boolean,
/**
 * A value of the right form, for a question that asks for one.
 */
example: string | null,
/**
 * The side that the computer plays.
 */
defender: Side | null,
/**
 * A picture to show in place of the position, which would give the answer away.
 */
still: BoardView | null,
/**
 * The record that an attempt goes on from.
 */
text: string,
/**
 * A text that stays the same when only the question's title, points or number change.
 */
identity: string, };

/**
 * The questions that a text poses.
 */
export type QuestionSheet = {
/**
 * The text that students are given: the questions in order, and nothing that could give an
 * answer away.
 */
forStudents: string, questions: Array<Question>,
/**
 * A sentence for each record that is no question, if any other is one.
 */
leftOut: Array<string>,
/**
 * Whether an error may be all that keeps some record from being a question.
 */
hasFaultyRecord: boolean, };

/**
 * A change that would put a fault right: `range` is replaced by `text`.
 */
export type QuickFix = { title: string, range: TextRange, text: string, };

/**
 * A new position, and perhaps a new text.
 */
export type RecordChange = {
/**
 * The whole text, unless only the cursor has moved.
 */
text: string | null, cursor: TextCursor,
/**
 * What there is to tell the user, which may be nothing.
 */
said: string, };

/**
 * What a list of examples says of one record.
 */
export type RecordHeading = {
/**
 * The game, as people call it.
 */
game: string, title: string | null, };

/**
 * A text with a position in it, which is all the state that a job about a position has. The page
 * keeps these in the browser's storage, so their fields can never be renamed.
 */
export type RecordState = { text: string, cursor: TextCursor,
/**
 * The side that the computer plays.
 */
opponent?: Side | null,
/**
 * Whether this is an attempt at the problem that the record poses, and so cannot go back past
 * that problem.
 */
posed?: boolean, };

/**
 * Another place that a diagnostic speaks of.
 */
export type RelatedPlace = { range: TextRange, message: string, };

/**
 * What the page has room for.
 */
export type Screen = {
/**
 * How many cells of a finger's width fit side by side.
 */
across: number,
/**
 * The part of an endless board that is in view, once the page has chosen one.
 */
area: BoardArea | null, };

/**
 * A setting that the form asks for.
 */
export type SettingDescription = { name: string, about: string,
/**
 * An example of its value.
 */
example: string, default: string | null,
/**
 * Its value in a game that works.
 */
sample: string | null,
/**
 * The setting that it stands instead of.
 */
rival: string | null, input: SettingInput, };

/**
 * How the form asks for a setting's value.
 */
export type SettingInput = { "kind": "count", most: number, } | { "kind": "choice", words: Array<string>, } | { "kind": "family", words: Array<string>, } | { "kind": "size", words: Array<string>, suffixes: Array<string>, } | { "kind": "shapes", shapes: Array<NamedShape>, } | { "kind": "text" };

/**
 * How much a diagnostic matters, numbered as the Language Server Protocol numbers it.
 */
export type Severity = "error" | "warning" | "info";

/**
 * A colour, as the page names it.
 */
export type Side = "black" | "white";

/**
 * The value of a position, and its best play.
 */
export type SolveResult = { said: string,
/**
 * The statements that claim the value and play it out.
 */
line: string, };

/**
 * One stage of a move.
 */
export type StageView = { caption: string, board: BoardView, };

/**
 * A position that is being set up.
 */
export type StoneSetup = {
/**
 * The game's settings, with no `setup` or `first`.
 */
game: string,
/**
 * The colour of each stone, by the name of its cell.
 */
stones: { [key in string]: Side },
/**
 * Who is to move.
 */
first: Side, };

/**
 * What came of a tap.
 */
export type TapOutcome = { "kind": "unfinished" } | { "kind": "ambiguous", options: Array<MoveOption>, } | { "kind": "moved", change: RecordChange, };

/**
 * A caret that stands for the position after the last step before it.
 */
export type TextCursor = { line: number, character: number,
/**
 * The number of turns played, which picks among the moves of a strategy.
 */
turn?: number | null, };

/**
 * The text between two carets.
 */
export type TextRange = { start: Caret, end: Caret, };

export type ToldMistake = { turn: number,
/**
 * The positions before and after it, in the text with its notes.
 */
before: TextCursor, after: TextCursor, said: string, };

export type TourStop = { cursor: TextCursor,
/**
 * What is said here. A move that is only on the way to the next remark has nothing.
 */
sentences: Array<string>, };

/**
 * The turns that can be gone to along a line, and the one at the cursor.
 */
export type TurnRange = { first: number, current: number, last: number, };

/**
 * How a value is for the player who is to move.
 */
export type ValueTone = "good" | "even" | "bad";

/**
 * What the user wants to have explained.
 */
export type WhyTopic = { "position": RecordState } | { "lastMove": RecordState } | { "answer": string } | { "wrongMoves": { problem: string, attempt: RecordState, } };
