// Generated from src/api/playground/protocol.rs, which says how to renew it.

/**
 * How an attempt stands. The page keeps these names in the browser's storage.
 */
export type AttemptGrade = "open" | "onCourse" | "right" | "wrong" | "undecided";

/**
 * How an attempt stands, and why.
 */
export type AttemptVerdict = { grade: AttemptGrade, note: string | null, };

/**
 * A student's answer, in the form that its problem wants.
 */
export type AttemptedAnswer = { "value": string } | { "moves": RecordState };

/**
 * A picture, with the cells that can be tapped on it.
 */
export type BoardView = { svg: string,
/**
 * The picture's width and height.
 */
size: [number, number], cells: Array<CellView>,
/**
 * What each symbol of the picture means.
 */
key: Array<string>, };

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
 * The value as the notation writes it.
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
 * Whether no record has an error.
 */
holds: boolean, };

/**
 * The marks of a class.
 */
export type ClassMarks = { csv: string,
/**
 * A line of JSON for each student.
 */
rows: string,
/**
 * What the teacher should know of how the class was read.
 */
notices: Array<string>, };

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
guessed: string | null, };

/**
 * Where to take a cursor, along its line.
 */
export type Destination = "first" | "last" | "back" | "forward" | { "turn": number } | { "undo": number } | { "redo": number };

/**
 * A diagnostic in one language, at its place in a document.
 */
export type EditorDiagnostic = { range: TextRange, severity: Severity, code: string, message: string, related: Array<RelatedPlace>, fix: QuickFix | null, };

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
title: string, rules: string, settings: Array<SettingDescription>, };

/**
 * A file that has been handed in.
 */
export type HandedInFile = { file: string, text?: string,
/**
 * Why the file has no text, if it has none.
 */
why?: string, };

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
export type LineOutcome = { "kind": "unfinished" } | { "kind": "changed", change: RecordChange, moved: boolean, } | { "kind": "said", said: string, } | { "kind": "open", text: string, } | { "kind": "opponent", side: Side | null, seconds: number | null, } | { "kind": "hint", seconds: number | null, } | { "kind": "annotate" } | { "kind": "load" } | { "kind": "save", file: string, } | { "kind": "draw", file: string, };

/**
 * A move that is on offer.
 */
export type MoveOption = {
/**
 * The line to enter for it.
 */
line: string,
/**
 * The move and what it gives, in words.
 */
label: string, };

/**
 * A shape to be made, and its picture.
 */
export type NamedShape = { name: string, svg: string, };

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
cells: Array<string>, };

/**
 * Each job, with its arguments. `taps` name the cells that have been tapped for one move.
 */
export type PageJob = { "games": Record<symbol, never> } | { "sample": Record<symbol, never> } | { "outline": { text: string, } } | { "decode": Record<symbol, never> } | { "highlight": { text: string, } } | { "diagnostics": { text: string, } } | { "complete": { text: string, caret: Caret, } } | { "format": { text: string, } } | { "check": { text: string, } } | { "view": { state: RecordState, taps: Array<string>, } } | { "go": { state: RecordState, to: Destination, } } | { "tap": { state: RecordState, taps: Array<string>, } } | { "enter": { state: RecordState, line: string, } } | { "figure": { state: RecordState, } } | { "hint": { state: RecordState, seconds: number | null, } } | { "values": { state: RecordState, taps: Array<string>, } } | { "reply": { state: RecordState, strength: ComputerStrength, seed: number, } } | { "solve": { state: RecordState, } } | { "annotate": { state: RecordState, } } | { "problems": { sheet: string, } } | { "judge": { sheet: string, attempt: ProblemAttempt, } } | { "solution": { sheet: string, number: number, } } | { "answers": { name: string, attempts: Array<ProblemAttempt>, } } | { "mark": { sheet: string, roster: string, papers: Array<HandedInFile>, } };

/**
 * The result of each job, under the job's name.
 */
export type PageJobResult = { "games": Array<GameDescription> } | { "sample": string } | { "outline": Array<RecordHeading> } | { "decode": DecodedFile } | { "highlight": Array<HighlightedToken> } | { "diagnostics": Array<EditorDiagnostic> } | { "complete": Array<PageCompletion> } | { "format": string } | { "check": CheckResult } | { "view": PositionView } | { "go": TextCursor } | { "tap": TapOutcome } | { "enter": LineOutcome } | { "figure": string } | { "hint": PageHint } | { "values": CellValues } | { "reply": RecordChange } | { "solve": SolveResult } | { "annotate": RecordChange } | { "problems": Array<PosedProblem> } | { "judge": AttemptVerdict } | { "solution": string } | { "answers": string } | { "mark": ClassMarks };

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
 * A problem as the page poses it.
 */
export type PosedProblem = { number: number, heading: string, question: string,
/**
 * Whether the answer is a value, and not moves.
 */
asks: boolean,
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
text: string, };

/**
 * All that the page shows of the position at the cursor.
 */
export type PositionView = {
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
 * The shapes to be made, as SVG.
 */
targets: Array<string>, status: string,
/**
 * Who makes the next move or choice.
 */
decider: Side | null, over: boolean,
/**
 * Whether the game has only one player.
 */
solitaire: boolean, board: BoardView,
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

/**
 * What a student has done for one problem.
 */
export type ProblemAttempt = { number: number, answer: AttemptedAnswer, };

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

/**
 * The turns that can be gone to along a line, and the one at the cursor.
 */
export type TurnRange = { first: number, current: number, last: number, };

/**
 * How a value is for the player who is to move.
 */
export type ValueTone = "good" | "even" | "bad";
