// The words for opening, keeping and sharing work.
export const FILE_WORDS = {
  openFile: [
    "Choose a .kifr file, a saved page or a proof, or drop it on this page.",
    ".kifr ファイル、保存したページ、証明のどれかを選ぶか、ここにドロップします。",
  ],
  cannotOpen: ["Cannot open {name}: {why}", "{name} を開けません: {why}"],
  emptyPage: [
    "{name} is a copy of this page with no record inside it.",
    "{name} はこのページの写しですが、棋譜が入っていません。",
  ],
  guessed: [
    "{name} is not UTF-8, and was read as {encoding}.",
    "{name} は UTF-8 ではないため、{encoding} として読みました。",
  ],
  noFolders: [
    "This browser cannot read a folder: drop the files in it, or a zip of it, instead.",
    "このブラウザではフォルダを読めません。中のファイルか、フォルダの zip をドロップしてください。",
  ],
  yourWork: ["Your work in this browser", "このブラウザに保存した作業"],
  noSavedWork: [
    "Nothing yet. Whatever you open, play or write is kept here.",
    "まだありません。開いたもの、打ったもの、書いたものはここに残ります。",
  ],
  examples: ["Examples", "例"],
  delete: ["Delete", "削除"],
  reallyDelete: ["Delete this for good?", "元に戻せません。削除しますか。"],
  notKept: [
    "Your work is not being kept: this browser's storage is full or switched off.",
    "作業を保存できていません。ブラウザの保存領域がいっぱいか、無効になっています。",
  ],
  discardUnkept: [
    "This browser has not kept your work. Leave it anyway?",
    "作業は保存されていません。破棄しますか。",
  ],

  posesNone: [
    "The text has an error, and the link and the page will pose no question.",
    "テキストに誤りがあり、リンクとページでは何も出題されません。",
  ],
  posesOne: [
    "The link and the page will pose 1 question.",
    "リンクとページで出題されるのは 1 問です。",
  ],
  posesMany: [
    "The link and the page will pose {count} questions.",
    "リンクとページで出題されるのは {count} 問です。",
  ],
  sharesNoAnswers: [
    "They leave out your own notes and solutions, though the page can work a solution out for a student who asks.",
    "先生のメモや解答例は含めません。ただし、生徒が求めればページが正解を計算して示します。",
  ],
  sharesAnswers: [
    "They hold the whole text, with any answers that are written in it.",
    "棋譜の全文を含むため、そこに書かれた答えも見えます。",
  ],
  wholeText: ["Share the whole text, as for a colleague", "全文を共有する（同僚向け）"],
  sendLink: ["Send a link", "リンクを送る"],
  host: [
    "The address of a copy of this page on the web, such as on your school's site",
    "このページの写しを置いたウェブ上のアドレス（学校のサイトなど）",
  ],
  link: ["Link", "リンク"],
  copyLink: ["Copy link", "リンクをコピー"],
  copied: ["Copied.", "コピーしました。"],
  copyByHand: [
    "The text is selected: copy it from there.",
    "選択されている文字をコピーしてください。",
  ],
  qrCode: ["QR code", "QR コード"],
  linkHolds: [
    "The link holds the text itself, and works on any phone or computer.",
    "リンクに内容そのものが入っていて、どのスマートフォンやパソコンでも開けます。",
  ],
  longLink: [
    "This link is so long that some programs will cut it. It is safer to put a saved page on the web, and link to that.",
    "リンクが長いため、途中で切れることがあります。ページとして保存してウェブに置き、そこへのリンクを送るほうが確実です。",
  ],
  tooLongForQr: [
    "This link is too long for a QR code. Split the sheet in two, or put a saved page on the web.",
    "リンクが長すぎて QR コードにできません。問題集を分けるか、保存したページをウェブに置いてください。",
  ],
  localLink: [
    "This page is a file on your device, so this link works only there. Put the file on any web site once, and give its address above.",
    "このページは端末上のファイルなので、このリンクはこの端末でしか使えません。ファイルを一度ウェブ上に置き、そのアドレスを上に入力してください。",
  ],
  badHost: [
    "The address must start with https:// or http://.",
    "アドレスは https:// か http:// で始めてください。",
  ],
  badLink: [
    "This link is cut short or damaged, so its record was not opened. Ask for the whole link, or for the file.",
    "リンクが途中で切れているか壊れているため、棋譜を開けませんでした。リンクの全体かファイルを送り直してもらってください。",
  ],
  badTurn: [
    "The link's turn is not in its record, which may be cut short:",
    "リンクの手数が棋譜にありません。途中で切れているかもしれません:",
  ],
  saveFile: ["Save a file", "ファイルに保存"],
  savePage: ["Save as page", "ページとして保存"],
  notOnIphone: [
    "A saved page needs no network, but an iPhone or iPad cannot run one that comes as a file. Send those a link.",
    "保存したページはネットワークなしで使えますが、iPhone や iPad ではファイルのままでは動きません。その場合はリンクを送ってください。",
  ],
  openHosted: ["Open it on the web", "ウェブで開く"],
  saveRecord: ["Save .kifr", ".kifr を保存"],
  ownCopy: [
    "The .kifr file is your own copy of the whole text, answers and all.",
    ".kifr ファイルは手元用の写しで、答えも含めた全文が入ります。",
  ],
  saveSvg: ["Figure as SVG", "図を SVG で保存"],
  savePng: ["Figure as PNG", "図を PNG で保存"],
  figureName: [
    "The file's name must end in .svg, .png or .html.",
    "ファイル名は .svg、.png、.html のどれかで終わるようにしてください。",
  ],
} as const;
