// A teacher sets homework, hands it out, and marks it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import {
  NOUGHTS,
  answer,
  cell,
  example,
  handedIn,
  hasText,
  isAccessible,
  kifu,
  link,
  phone,
  playground,
  press,
  question,
  root,
  saved,
  scratch,
  shows,
  tabs,
  tap,
  text,
  until,
  visit,
} from "./harness.js";

const FEWEST = "game pebble cells 8 pebbles 4\nask best\n";
const homework = join(root, "examples/homework");

const textFile = (name, content) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(content),
});
const students = (page) => page.locator("#marks td:first-child").allTextContents();

async function drop(page, ...files) {
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await input.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
}

/** Packs some texts, by their paths, into a zip file. */
function zipped(name, files) {
  const script =
    "import json, sys, zipfile\n" +
    "with zipfile.ZipFile(sys.argv[1], 'w', zipfile.ZIP_DEFLATED) as z:\n" +
    "  for path, text in json.load(sys.stdin).items(): z.writestr(path, text)";
  execFileSync("python3", ["-c", script, join(scratch, name)], { input: JSON.stringify(files) });
  return join(scratch, name);
}

/** The least that a workbook needs, with one sheet of these rows. */
function workbook(name, rows) {
  const cells = (row) =>
    row.map((value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`).join("");
  const office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const related = (type, target) =>
    `<Relationships><Relationship Id="r1" Type="${office}/${type}" Target="${target}"/></Relationships>`;
  return zipped(name, {
    "_rels/.rels": related("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook xmlns:r="${office}"><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": related("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${rows.map((row) => `<row>${cells(row)}</row>`).join("")}</sheetData></worksheet>`,
  });
}

test("homework is set, solved, handed in and marked on phones, with no notation", async (t) => {
  const teacher = await visit(t, playground, phone);
  await teacher.locator("#set-homework").click();
  await teacher.getByRole("spinbutton", { name: "Columns" }).fill("3");
  await teacher.getByRole("spinbutton", { name: "Rows" }).fill("3");
  await teacher.getByRole("spinbutton", { name: "line" }).fill("3");
  await press(teacher, "Start");
  await press(teacher, "Set up a position");
  await shows(teacher, "#message", /^Tap a cell for a black stone/);
  await tap(teacher, "b2", "b2", "b1", "a3", "a3", "a3");
  await press(teacher, "Black to move ⇄");
  await press(teacher, "Done");
  await hasText(teacher, `${NOUGHTS}setup ".B./.W./..."\nfirst ○\n`);
  await press(teacher, "Make a problem");
  await shows(teacher, "#problem-note", "With perfect play, White wins in 3 moves.");
  await teacher.locator("#problem-title").fill('Two "threats" \\ <b>');
  await teacher.locator("#problem-points").fill("2");
  await isAccessible(teacher);
  await press(teacher, "Add to the sheet");
  await shows(teacher, "#message", /now Q1 of your sheet/);

  await press(teacher, "Another game");
  await teacher.getByRole("radio", { name: "The pebble game", exact: true }).check();
  await press(teacher, "Start");
  await tap(teacher, "1");
  await shows(teacher, "#turn", "1/1");
  await press(teacher, "Make a problem");
  await teacher.getByRole("radio", { name: /smallest number/ }).check();
  await teacher.locator("#problem-points").fill("1");
  await press(teacher, "Add to the sheet");
  await press(teacher, "Open the sheet");
  await until(() => tabs(teacher), ["Q1", "Q2"]);
  await press(teacher, "Hand out");
  await shows(teacher, "#share-summary", /will pose 2 questions/);
  const address = await teacher.locator("#link").inputValue();
  await teacher.keyboard.press("Escape");

  const student = await visit(t, address, phone);
  await shows(student, "#problem", 'Q1. Two "threats" \\ <b> (2 points)');
  await tap(student, "a1");
  await press(student, "Next question");
  await answer(student, "24", "Right!");
  const answers = (await handedIn(student)).replace("name ", "name Student 1");

  await press(teacher, "Mark a class");
  await teacher.locator("#pasted").fill(answers);
  await press(teacher, "Mark this text");
  await shows(teacher, "#marks tr:last-child", /^Student 1213/);
  await isAccessible(teacher);
  await teacher.keyboard.press("Escape");

  teacher.on("dialog", (dialog) => dialog.accept());
  await question(teacher, 1);
  await press(teacher, "Remove this question");
  await shows(teacher, "#question", /smallest number/);
  await shows(teacher, "#problem", /^Q1/);
  // The answers that were handed in go by the old numbers.
  await shows(teacher, "#message", /The sheet as it was stays under Open/);
  await press(teacher, "Open");
  await shows(teacher, "#saved-work", /1 question.*2 questions/);
});

test("a position is set up on the infinite board, and one that the rules refuse says why", async (t) => {
  const page = await visit(t, link("game gttt line 2\n(0, 0)\n"));
  await press(page, "Set up a position");
  await shows(page, "#message", /^Tap a cell for a black stone/);
  await tap(page, "(1, 0)", "(0, 1)", "(0, 1)", "(1, 1)", "(1, 1)");
  await shows(page, "#message.wrong", /both players have already won/);
  await tap(page, "(1, 1)", "(1, 0)", "(1, 0)");
  await until(() => cell(page, "(1, 0)").getAttribute("aria-label"), "(1, 0): empty");
  await press(page, "Done");
  await hasText(page, 'game gttt line 2\nsetup "B/W"\nfirst ○\n');
});

test("a shared sheet has the questions, and nothing that gives an answer away", async (t) => {
  const own = `# The key is a1.\n${NOUGHTS}tag key "a1"\nb2 b1 # then a1\nexpect best ● in 3\ngoal win\ntry { a1 }\na1\n
game pebble cells 2 title "A worked example"\n+1 +2 -1\n
game pebble cells 8 pebbles 4\ndef answer() { bennett(2, 3) }\nask best\nexpect best 25\n
game pebble cells 2\n+2\nask best\n`;
  const page = await visit(t, link(own));
  await press(page, "Share");
  await shows(
    page,
    "#share-summary",
    /pose 2 questions.*line 10 asks nothing.*line 18 has an error/,
  );
  const copy = await visit(t, pathToFileURL(await saved(page, "Save as page")).href);
  await press(copy, "Show the text");
  await hasText(copy, `${NOUGHTS}b2 b1\ngoal win\n\n${FEWEST}`);

  await page.locator("#whole-text").check();
  await shows(page, "#share-summary", /hold the whole text/);
  const colleague = await visit(t, await page.locator("#link").inputValue());
  await press(colleague, "Show the text");
  await hasText(colleague, own);
});

test("Share warns that a problem with an error is passed on with its answer", async (t) => {
  const page = await visit(t, link(`${NOUGHTS}b2 b2\ngoal win\ntry { a1 }\n`));
  await press(page, "Share");
  await shows(page, "#share-summary", /has an error.*no question.*hold the whole text/);
});

test("a teacher who has tried a problem can still save, share and mark the set", async (t) => {
  const page = await visit(t, link(`${NOUGHTS}b2 b1\ngoal win\n\n${FEWEST}`));
  await press(page, "Show the text");
  await page.selectOption("#opponent", "white");
  await tap(page, "a1");
  await shows(page, "#turn", "4/4");
  await press(page, "Solve");
  await press(page, "Write this into the record");
  await shows(page, "#status", "● wins");
  writeFileSync(join(scratch, "tried.kifr"), await text(page));
  writeFileSync(join(scratch, "one.txt"), "Q1 a1\nQ2 25");
  assert.match(kifu("mark", "tried.kifr", "one.txt", "--format", "csv"), /^one,1,1,2,/m);
  await press(page, "Share");
  await shows(page, "#share-summary", /pose 2 questions/);
});

test("a link to a hosted copy comes first, with a QR code, and serves a page with no script", async (t) => {
  const page = await visit(t, link(FEWEST));
  await press(page, "Share");
  await shows(page, "#share-dialog", /Send a link.*Save a file.*iPhone or iPad cannot run/s);
  assert.ok(await page.locator("#show-qr").isDisabled());
  await page.locator("#host").fill("javascript:alert(1)");
  await shows(page, "#link-note", /must start with https/);
  await page.locator("#host").fill('https://school.example/"><b>kifu.html#old');
  await shows(page, "#link-note", /works on any phone/);
  const address = await page.locator("#link").inputValue();
  assert.match(address, /^https:\/\/school\.example\/%22%3E%3Cb%3Ekifu\.html#kifu=[\w-]+$/);
  const file = await saved(page, "Save as page");

  await press(page, "QR code");
  const { side, pixels } = await page.evaluate(() => {
    const code = document.querySelector("#qr-code");
    const context = new OffscreenCanvas(4 * code.width, 4 * code.width).getContext("2d");
    const side = context.canvas.width;
    context.imageSmoothingEnabled = false;
    context.drawImage(code, 0, 0, side, side);
    return { side, pixels: [...context.getImageData(0, 0, side, side).data] };
  });
  assert.equal(jsQR(new Uint8ClampedArray(pixels), side, side).data, address);

  const context = await page.context().browser().newContext({ javaScriptEnabled: false });
  t.after(() => context.close());
  const preview = await context.newPage();
  await preview.goto(pathToFileURL(file).href);
  assert.ok(await preview.locator("noscript p").first().isVisible());
  assert.match(await preview.locator("noscript p").first().textContent(), /iPhone or iPad/);
  assert.equal(await preview.locator("noscript a").getAttribute("href"), address);
  await preview.locator("noscript a").click({ trial: true });
});

test("a teacher drops a class's folder, and gets the sheet that kifu mark gives", async (t) => {
  const page = await visit(t, link(example("homework/problems.kifr")));
  await shows(page, "#problem", /^Q1/);
  await drop(page, join(homework, "answers"));
  await shows(page, "#mark-note", /^Students: /);
  await page.locator("#roster").setInputFiles(join(homework, "roster.txt"));
  await shows(page, "#marks", /nothing was handed in/);
  const call = [join(homework, "problems.kifr"), join(homework, "answers")];
  const wanted = kifu("mark", ...call, "--roster", join(homework, "roster.txt"), "--format", "csv");
  assert.equal(
    readFileSync(await saved(page, "Download the marks"), "utf8"),
    `\uFEFF${wanted.replaceAll(`${homework}/`, "")}`,
  );
});

test("marking reads workbooks and archives, and takes the options of kifu mark", async (t) => {
  const page = await visit(t, link(FEWEST));
  await shows(page, "#problem", /^Q1/);
  const moodle = { "Student 2_17_assignsubmission_onlinetext_/onlinetext.html": "<p>Q1 25</p>" };
  await drop(page, zipped("moodle.zip", moodle));
  await until(() => students(page), ["Student 2"]);
  const rows = [
    ["Who", "Fewest?"],
    ["Student 1", "27"],
    ["Student 1", "25"],
  ];
  await page.locator("#papers").setInputFiles(workbook("form.xlsx", rows));
  await page.getByText("Roster and options").click();
  await page.locator("#columns").fill("name=Who\nQ1=Fewest");
  await page.locator("#columns").blur();
  await shows(page, "#marks", /Student 100more than one answer/);
  await page.locator("#latest").check();
  await shows(page, "#marks", /Student 111.*Student 211|Student 211.*Student 111/);
});

test("each homework has its own files, and one file can be taken away", async (t) => {
  const page = await visit(t, link(FEWEST));
  await press(page, "Mark a class");
  await page.locator("#papers").setInputFiles([textFile("a.txt", "25"), textFile("b.txt", "27")]);
  await until(() => students(page), ["a", "b"]);
  await press(page, "Remove a.txt");
  await until(() => students(page), ["b"]);

  await page.goto(link(FEWEST.replace("4", "5")));
  await shows(page, "#brief", /5 pebbles/);
  await press(page, "Mark a class");
  await page.locator("#papers").setInputFiles(textFile("c.txt", "21"));
  await until(() => students(page), ["c"]);
  await page.goBack();
  await shows(page, "#brief", /4 pebbles/);
  await press(page, "Mark a class");
  await until(() => students(page), ["b"]);
});
