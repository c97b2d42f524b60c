// The page's own words, in English and Japanese. What concerns a game comes from the engine.
import { element } from "./dom";
import { loadPreference, savePreference } from "./storage";

const WORDS = {
  new: ["New", "新規"],
  open: ["Open", "開く"],
  share: ["Share", "共有"],
  rules: ["Rules", "ルール"],
  close: ["Close", "閉じる"],
  board: ["Board", "盤"],
  tools: ["Record and tools", "棋譜と操作"],
  target: ["The shape to make", "作る形"],
  first: ["Go to the start", "最初へ"],
  back: ["Undo", "一手戻す"],
  forward: ["Redo", "一手進める"],
  last: ["Go to the end", "最後へ"],
  turn: ["Turn", "手数"],
  playable: ["can be played", "打てます"],
  bestMove: ["best", "最善"],
  tapCell: ["Tap a cell with a green dot.", "緑の点のあるマスをタップします。"],
  tapAnother: [
    "Tap another cell, or the same one to cancel.",
    "もう一つのマスをタップします。同じマスなら取り消します。",
  ],
  tapChoice: ["Choose one of the cells with a green dot.", "緑の点のあるマスから一つ選びます。"],
  giveValue: ["Type your answer.", "答えを入力します。"],
  stages: ["Stages of this move", "この手の経過"],

  hint: ["Hint", "ヒント"],
  values: ["Values", "評価"],
  solve: ["Solve", "解く"],
  annotate: ["Find mistakes", "悪手を調べる"],
  addPlay: ["Write this into the record", "これを棋譜に書き込む"],
  opponent: ["Opponent", "対戦相手"],
  noOpponent: ["No computer", "対戦しない"],
  playsBlack: ["Computer is black", "コンピュータが黒"],
  playsWhite: ["Computer is white", "コンピュータが白"],
  strength: ["Strength", "強さ"],
  random: ["Random", "でたらめ"],
  hasty: ["Hasty", "早打ち"],
  strong: ["Strong", "強い"],
  patient: ["Strongest", "最強"],
  onePlayer: ["This game has one player.", "これは一人用のゲームです。"],
  thinking: ["Working", "計算中"],
  seconds: ["s", "秒"],
  stop: ["Stop", "中止"],
  stopped: ["Stopped.", "中止しました。"],
  crashed: [
    "That needed more memory than the browser would give, or it failed. Your work is safe, and you can go on.",
    "メモリが足りないか、計算に失敗しました。作業は失われていません。そのまま続けられます。",
  ],
  oldBrowser: [
    "This browser cannot run kifu. Open the page in a recent Chrome, Edge, Firefox or Safari.",
    "このブラウザでは kifu を実行できません。新しい Chrome、Edge、Firefox、Safari で開いてください。",
  ],

  record: ["Record", "棋譜"],
  format: ["Format", "整形"],
  check: ["Check", "検査"],
  line: ["A move, a fact or a command", "手、事実、コマンド"],
  lineExample: ["A move, best, or :help", "手、best、:help など"],
  goOn: ["Go on, or Esc to drop it", "続きを入力（Esc で取消）"],
  enter: ["Enter", "入力"],
  log: ["Answers to what you typed", "入力への応答"],
  tooLong: [
    "That is too long: this page takes up to a million characters. The kifu program takes more.",
    "長すぎます。このページで扱えるのは約 100 万文字までです。kifu コマンドならもっと扱えます。",
  ],

  problems: ["Problems", "問題"],
  q: ["Q", "問"],
  pose: ["Try as a problem", "問題として解く"],
  showText: ["Show the text", "棋譜を表示"],
  yourAnswer: ["Your answer", "解答"],
  answer: ["Answer", "答える"],
  again: ["Start again", "やり直す"],
  reveal: ["Show the solution", "正解を見る"],
  right: ["Right.", "正解です。"],
  onCourse: [
    "Right so far. That is answer enough, or you can play on.",
    "ここまで正解です。解答としてはこれで十分ですが、続けて打つこともできます。",
  ],
  wrong: ["Wrong.", "不正解です。"],
  undecided: ["Undecided.", "判定できませんでした。"],
  copyAnswers: ["Copy my answers", "解答をコピー"],
  yourName: ["Your name", "氏名"],
  noName: ["Add your name, and copy again.", "氏名を入れて、もう一度コピーしてください。"],
  copy: ["Copy", "コピー"],
  saveAnswers: ["Save as a file", "ファイルに保存"],
  copied: ["Copied.", "コピーしました。"],
  copyByHand: [
    "The text is selected: copy it from there.",
    "選択されている文字をコピーしてください。",
  ],
  markClass: ["Mark a class", "クラスを採点"],
  papers: [
    "Choose the students' files, or drop them or their folder on the page.",
    "解答ファイルを選ぶか、ファイルやフォルダをページにドロップします。",
  ],
  roster: ["A roster, if you have one", "名簿（あれば）"],
  marks: ["Marks", "採点表"],
  students: ["Students:", "人数:"],
  clear: ["Clear", "消去"],
  saveMarks: ["Download the sheet", "採点表を保存"],
  noFolders: [
    "This browser cannot read a folder: drop the files in it instead.",
    "このブラウザではフォルダを読めません。中のファイルをドロップしてください。",
  ],
  problemsFirst: [
    "To mark these files, open the problems first. To open a record, drop one file.",
    "採点するには、先に問題を開いてください。棋譜を開くには、ファイルを一つだけドロップします。",
  ],

  newGame: ["New game", "新しいゲーム"],
  game: ["Game", "ゲーム"],
  begin: ["Start", "始める"],
  columns: ["Columns", "列の数"],
  rows: ["Rows", "行の数"],
  plain: ["plane", "平面"],
  several: ["Choose several, of which any counts", "複数選ぶ（どれを作ってもよい）"],
  openFile: [
    "Choose a .kifr file, or drop it on the page.",
    ".kifr ファイルを選ぶか、ページにドロップします。",
  ],
  cannotOpen: ["Cannot open", "開けません:"],
  guessed: [
    "it is not UTF-8, and was read as",
    "UTF-8 ではないため、次の文字コードとして読みました:",
  ],
  yourWork: ["Your work in this browser", "このブラウザに保存した作業"],
  noSavedWork: [
    "Nothing yet. Whatever you play or write is kept here.",
    "まだありません。打ったり書いたりすると、ここに残ります。",
  ],
  examples: ["Examples", "例"],
  delete: ["Delete", "削除"],
  reallyDelete: ["Delete this for good?", "元に戻せません。削除しますか。"],
  notKept: [
    "This browser will not keep your work. Save it from Share before you leave.",
    "このブラウザには作業を保存できません。閉じる前に「共有」から保存してください。",
  ],
  discardUnkept: [
    "This browser has not kept your work. Leave it anyway?",
    "作業は保存されていません。破棄しますか。",
  ],

  link: ["Link", "リンク"],
  copyLink: ["Copy link", "リンクをコピー"],
  linkHolds: [
    "The link holds the whole text, and this move.",
    "リンクには棋譜の全文と、いまの局面が入っています。",
  ],
  longLink: [
    "This link is so long that some programs will cut it. A saved page is safer.",
    "リンクが長いため、途中で切れることがあります。ページとして保存するほうが確実です。",
  ],
  localLink: [
    "This page is a file on your device, so the link works only there. To send it, save it as a page.",
    "このページは端末上のファイルなので、リンクはこの端末でしか使えません。人に送るには、ページとして保存してください。",
  ],
  badLink: [
    "This link is cut short or damaged, so its record was not opened. Ask for the whole link, or for the file.",
    "リンクが途中で切れているか壊れているため、棋譜を開けませんでした。リンクの全体かファイルを送り直してもらってください。",
  ],
  badTurn: [
    "The link's turn is not in its record, which may be cut short:",
    "リンクの手数が棋譜にありません。途中で切れているかもしれません:",
  ],
  saveRecord: ["Save .kifr", ".kifr を保存"],
  savePage: ["Save as page", "ページとして保存"],
  saveSvg: ["Figure as SVG", "図を SVG で保存"],
  savePng: ["Figure as PNG", "図を PNG で保存"],
  figureName: [
    "The file's name must end in .svg, .png or .html.",
    "ファイル名は .svg、.png、.html のどれかで終わるようにしてください。",
  ],

  thisGame: ["This game", "このゲーム"],
  thisPage: ["This page", "このページの使い方"],
  howTo: [
    `Tap a cell to play. Go back and play something else, and the old line stays in the record as a \`try\`.
The board shows the position at the text's cursor.
Values shows what each move gives with perfect play: green wins, grey draws and red loses. \`●3\` is a win in three moves, and \`●+2\` a win by two stones.
On the board, the arrow keys pick a cell and Enter plays it. Elsewhere they step through the game. In the text, Ctrl-Space completes.`,
    `マスをタップすると手を打てます。戻って別の手を打つと、元の手順は \`try\` として棋譜に残ります。
盤には、棋譜のカーソル位置の局面が表示されます。
「評価」は、最善を尽くしたときの各手の結果です。緑は勝ち、灰色は引き分け、赤は負けです。\`●3\` は 3 手での勝ち、\`●+2\` は 2 石差の勝ちを表します。
盤の上では矢印キーでマスを選び、Enter で打ちます。ほかの場所では矢印キーで手順を進めたり戻したりします。棋譜では Ctrl-Space で補完できます。`,
  ],
} as const satisfies Record<string, readonly [string, string]>;

export type Word = keyof typeof WORDS;

const preferred = loadPreference("language") ?? navigator.language;
let current: "en" | "ja" = preferred.startsWith("ja") ? "ja" : "en";

export function language(): string {
  return current;
}

export function isJapanese(): boolean {
  return current === "ja";
}

/** One of the page's words, in the current language. */
export function say(word: Word): string {
  const [english, japanese] = WORDS[word];
  return isJapanese() ? japanese : english;
}

/** Fills in the words that the page's markup asks for. */
export function translate(): void {
  document.documentElement.lang = current;
  for (const part of document.querySelectorAll<HTMLElement>("[data-text], [data-label]")) {
    const { text, label, placeholder } = part.dataset as Record<string, Word | undefined>;
    if (text) part.textContent = say(text);
    if (label) part.setAttribute("aria-label", say(label));
    if (label && part.matches("button")) part.title = say(label);
    if (placeholder) part.setAttribute("placeholder", say(placeholder));
  }
  // The button offers the other language, in that language.
  element("language").lang = isJapanese() ? "en" : "ja";
  element("language").textContent = isJapanese() ? "English" : "日本語";
}

export function switchLanguage(): void {
  current = isJapanese() ? "en" : "ja";
  savePreference("language", current);
  translate();
}
