// A student answers questions, strays from the path, and hands in.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  NOUGHTS,
  answer,
  cell,
  enter,
  example,
  fits,
  handedIn,
  hasText,
  isAccessible,
  kifu,
  link,
  openTab,
  phone,
  playground,
  press,
  question,
  saved,
  scratch,
  shows,
  tabs,
  tap,
  until,
  visit,
} from "./harness.js";

const WIN = `${NOUGHTS}b2 b1\ngoal win in 3\n`;
const CLEAR = "game pebble cells 2\ngoal result cleared\n";
const FEWEST = "game pebble cells 8 pebbles 4\nask best\n";
const SHEET = `${WIN}\n${example("homework/problems.kifr").replace("cells 8 pebbles 4", "cells 2")}`;

async function clearTwoCells(page) {
  await tap(page, "1", "2", "1");
  await shows(page, "#message", "Right!");
}

test("the computer defends, and the page says right or wrong", async (t) => {
  const page = await visit(t, link(SHEET), phone);
  await shows(page, "#question", "● to play and win within 3 moves. Give the key move.");
  assert.ok((await page.locator("#editor").isHidden()) && (await page.locator("#hint").isHidden()));
  await tap(page, "b3");
  await shows(
    page,
    "#message",
    /^That is not right\. After 3\. ● b3 the win in 3 cannot be forced/,
  );
  await shows(page, "#turn", "4/4");
  await press(page, "Undo");
  await shows(page, "#message", /^Your turn, as Black/);
  assert.equal(await page.locator("#back").getAttribute("aria-disabled"), "true");
  await tap(page, "a1");
  await shows(page, "#message", /^Right! .* The computer played c3\./);
  await isAccessible(page);
});

test("a student's answers survive a reload, and are what kifu mark reads", async (t) => {
  const page = await visit(t, link(SHEET));
  await tap(page, "c1");
  await shows(page, "#turn", "4/4");
  await question(page, 2);
  await tap(page, "1", "2");
  await shows(page, "#turn", "2/2");
  await enter(page, "-1");
  await shows(page, "#message", "Right!");
  await question(page, 3);
  await answer(page, "27", /^That is not right\./);
  await question(page, 4);
  await answer(page, "黒８個、白５個", "Right!");
  assert.doesNotMatch(await page.locator("#stage").textContent(), /● 8/);
  await page.reload();
  await until(() => tabs(page), ["Q1 ✓", "Q2 ✓", "Q3 ✗", "Q4 ✓"]);
  await press(page, "Copy my answers");
  await page.locator("#name").fill("Student 7");
  await until(() => page.locator("#answers").inputValue(), /^name Student 7\nQ1 3\. ● c1/);
  writeFileSync(join(scratch, "sheet.kifr"), SHEET);
  assert.match(
    kifu("mark", "sheet.kifr", await saved(page, "Save as a file"), "--format", "csv"),
    /^Student 7,1,2,0,1,4,/m,
  );
});

test("an answer stands when the student looks back, plays on, or starts again", async (t) => {
  const page = await visit(t, link(`${CLEAR}\n${FEWEST}\n${WIN}`));
  await clearTwoCells(page);
  const solved = "name \nQ1 1. +1\n2. +2\n3. -1\nQ2 \nQ3 \n";
  await press(page, "Undo");
  await shows(page, "#message", /Your right answer still stands/);
  assert.equal(await handedIn(page), solved);
  await press(page, "Redo");
  await tap(page, "1");
  await shows(page, "#turn", "4/4");
  assert.equal(await handedIn(page), solved);
  await shows(page, "#gaps", "Still blank: Q2 and Q3.");

  await press(page, "Start again");
  await shows(page, "#turn", "0/0");
  await page.reload();
  assert.equal(await handedIn(page), solved);
  await press(page, "Bring my moves back");
  await shows(page, "#turn", "4/4");
  await press(page, "Show my answer");
  await shows(page, "#message", "Right!");
  assert.deepEqual(await tabs(page), ["Q1 ✓", "Q2", "Q3"]);
});

test("a right value stands until Answer replaces it, and a typed one is handed in", async (t) => {
  const page = await visit(t, link(FEWEST));
  assert.equal(await page.locator("#value").getAttribute("placeholder"), "e.g. 12");
  await page.locator("#value").fill("24");
  assert.match(await handedIn(page), /Q1 24\n/);
  await answer(page, "25 moves", "Right!");
  await page.locator("#value").fill("2");
  await shows(page, "#message", /^Your right answer, “25 moves”, stands/);
  await answer(page, "lots, I think", /^That could not be read.*such as “12”/);
  assert.equal(await page.locator("#message.wrong").count(), 0);
  assert.match(await handedIn(page), /Q1 25 moves\n/);
  await answer(page, "27", /^That is not right/);
  assert.match(await handedIn(page), /Q1 27\n/);
  await answer(page, "no idea", /^That could not be read/);
  assert.match(await handedIn(page), /Q1 27\n/);
});

test("every example of a value can be read", async (t) => {
  const asks = [
    `${NOUGHTS}ask best`,
    `${NOUGHTS}ask winner`,
    "game quantum-reversi chooser mover\n(a1, d4) (a1, d4) -> a1 (b1, c4) (b1, c4) -> b1\nask best",
    "game quantum-reversi\nask score",
    "game pebble cells 3\nask optimal",
  ];
  for (const locale of ["en", "ja"]) {
    const page = await visit(t, link(asks.join("\n")), { locale });
    for (const index of asks.keys()) {
      await page.locator("#numbers button").nth(index).click();
      await shows(page, "#problem", new RegExp(`^.${index + 1}`));
      const placeholder = await page.locator("#value").getAttribute("placeholder");
      await page.locator("#value").fill(placeholder.replace(/^(e\.g\.|例:) /, ""));
      await page.keyboard.press("Enter");
      await shows(page, "#message", /^(That is not right|Right|不正解|正解)/);
    }
  }
});

test("a late verdict goes to the value that was judged, and not to what is in the field", async (t) => {
  const page = await visit(t, link(FEWEST));
  await page.locator("#value").fill("25");
  await page.evaluate(() => {
    document.querySelector("#answering").requestSubmit();
    const field = document.querySelector("#value");
    field.value = "99";
    field.dispatchEvent(new Event("input"));
  });
  await shows(page, "#message", /^Your right answer, “25”, stands/);
  assert.equal(await page.locator("#value").inputValue(), "99");
});

test("the line under a question takes moves, and gives nothing away", async (t) => {
  const page = await visit(t, link(`${CLEAR}\n${FEWEST}`));
  assert.doesNotMatch(await page.locator("#line").getAttribute("placeholder"), /best/);
  for (const line of ["best", "show best", "expect best 3", ":hint", ":set cells 1"]) {
    await enter(page, line);
    await shows(page, "#log pre:last-child", /takes only moves/);
  }
  await enter(page, "+1 +2 -1");
  await shows(page, "#message", "Right!");
  await question(page, 2);
  assert.ok(await page.locator("#line").isHidden());
});

test("a solution is stepped through in the question's own notation, and is no answer", async (t) => {
  const page = await visit(t, link(`${CLEAR}\n${FEWEST}`));
  await shows(page, "#setting", /\+j puts a pebble on cell j/);
  await press(page, "Show the solution");
  await shows(page, "#message", /\+1 \+2 -1$/);
  await shows(page, "#turn", "0/3");
  await press(page, "Go to the end");
  await shows(page, "#status", /^cleared/);
  await press(page, "Back to my board");
  await shows(page, "#turn", "0/0");
  assert.deepEqual(await tabs(page), ["Q1", "Q2"]);
  await question(page, 2);
  await press(page, "Show the solution");
  await shows(page, "#message", "The answer: 25 turns.");
});

test("moves under Show the text change neither the questions nor the answers", async (t) => {
  const page = await visit(t, link(`${CLEAR}\n${WIN}`));
  await clearTwoCells(page);
  await press(page, "Show the text");
  await tap(page, "1", "2");
  await shows(page, "#message", /only a trial/);
  await hasText(page, /goal result cleared\ntry \{\n {2}1\. \+1\n {2}2\. \+2\n\}\n/);
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("a1 zzz");
  await press(page, "Show the questions");
  await shows(page, "#question", /win within 3 moves/);
  assert.deepEqual(await tabs(page), ["Q1 ✓", "Q2"]);
  assert.equal(await handedIn(page), "name \nQ1 1. +1\n2. +2\n3. -1\nQ2 \n");
});

test("Save .kifr on a question saves the whole set", async (t) => {
  const page = await visit(t, link(SHEET));
  await tap(page, "a1");
  await press(page, "Share");
  assert.equal(readFileSync(await saved(page, "Save .kifr"), "utf8"), SHEET);
});

test("a corrected page keeps the answers to the questions that are still the same", async (t) => {
  const page = await visit(t, link(`${CLEAR}\n${FEWEST}\n${WIN}`));
  await clearTwoCells(page);
  await question(page, 2);
  await answer(page, "25", "Right!");
  const retitled = CLEAR.replace("\n", ' title "Two" points 3\n');
  await page.goto(link(`${WIN}\n${FEWEST.replace("4", "5")}\n# A note.\n${retitled}`));
  await shows(page, "#message", /have not changed are kept/);
  assert.deepEqual(await tabs(page), ["Q1", "Q2", "Q3 ✓"]);
  assert.equal(await handedIn(page), "name \nQ1 \nQ2 \nQ3 1. +1\n2. +2\n3. -1\n");
});

test("on a shared computer, each student has their own name and answers", async (t) => {
  const address = link(`${CLEAR}\n${FEWEST}`);
  const first = await visit(t, address);
  await clearTwoCells(first);
  await press(first, "Copy my answers");
  await first.locator("#name").fill("Student 1");
  await until(() => first.locator("#answers").inputValue(), /^name Student 1/);

  const second = await openTab(first.context(), address);
  await isAccessible(second);
  await press(second, "I am someone else: start with no answers");
  await until(() => tabs(second), ["Q1", "Q2"]);
  assert.equal(await handedIn(second), "name \nQ1 \nQ2 \n");

  const again = await openTab(first.context(), address);
  await again.getByRole("button", { name: /^I am Student 1/ }).click();
  await until(() => tabs(again), ["Q1 ✓", "Q2"]);
  await press(again, "Another student");
  await until(() => tabs(again), ["Q1", "Q2"]);
  assert.equal(await handedIn(again), "name \nQ1 \nQ2 \n");

  first.on("dialog", (dialog) => dialog.accept());
  await press(first, "On a shared computer: remove my name and answers");
  await until(() => tabs(first), ["Q1", "Q2"]);
  assert.doesNotMatch(await first.evaluate(() => JSON.stringify(localStorage)), /Student 1|\+2/);
});

test("removing one homework's answers leaves those to another that shares a question", async (t) => {
  const second = link(`${CLEAR}\n${FEWEST}`);
  const page = await visit(t, second);
  await clearTwoCells(page);
  await question(page, 2);
  await answer(page, "25", "Right!");
  await page.goto(link(CLEAR));
  await until(() => tabs(page), ["Q1 ✓"]);
  await press(page, "Copy my answers");
  page.on("dialog", (dialog) => dialog.accept());
  await press(page, "On a shared computer: remove my name and answers");
  await until(() => tabs(page), ["Q1"]);

  await page.goto(second);
  await page.getByRole("button", { name: /^These are mine/ }).click();
  await until(() => tabs(page), ["Q1", "Q2 ✓"]);
});

test("a sheet that a student has only opened does not give the next one their name", async (t) => {
  const first = await visit(t, link(CLEAR));
  await clearTwoCells(first);
  await press(first, "Copy my answers");
  await first.locator("#name").fill("Student 1");
  await first.goto(link(FEWEST));

  await shows(first, "#message", "These answers are Student 1's.");

  const second = await openTab(first.context(), playground);
  assert.equal(await handedIn(second), "name \nQ1 \n");
});

test("a second tab that only looks makes no copy of the work", async (t) => {
  const page = await visit(t, link(FEWEST));
  await answer(page, "27", /^That is not right/);
  const other = await openTab(page.context(), playground);
  await other.getByRole("button", { name: /^These are mine/ }).click();
  await shows(other, "#message", /^That is not right/);
  await answer(page, "25", "Right!");
  await other.reload();
  await shows(other, "#message", "Right!");
});

test("on a phone a question comes before its board, whose cells fit a finger", async (t) => {
  const page = await visit(t, link(example("homework/problems.kifr")), phone);
  await cell(page, "8").waitFor();
  await fits(page, "#question", "#objective", "#board", "#message");
  const top = async (selector) => (await page.locator(selector).boundingBox()).y;
  assert.ok((await top("#question")) < (await top("#board")));
  const { width, height } = await cell(page, "8").boundingBox();
  assert.ok(Math.min(width, height) > 43.9, `${width}x${height}`);
});

test("on a phone, a tall graph opens with its first moves in sight", async (t) => {
  const page = await visit(
    t,
    link("game pebble-graph graph path 12\ngoal result cleared\n"),
    phone,
  );
  await cell(page, "v1").waitFor();
  const box = await cell(page, "v1").boundingBox();
  const frame = await page.locator("#mat").boundingBox();
  assert.ok(box.y >= frame.y - 1 && box.y + box.height <= frame.y + frame.height + 1);
});

test("the answers that release 2 stored open, with the name that it kept", async (t) => {
  const tagged = FEWEST.replace("\n", '\ntag source "x"\n');
  const attempt = (to, moves, line) => ({
    text: to + moves,
    cursor: { line, character: 0 },
    opponent: null,
    posed: true,
  });
  const answers = {
    1: { to: tagged, desk: attempt(tagged, "", 9), value: "25", grade: "right" },
    // This student had cleared the board, and then stepped back to look.
    2: { to: CLEAR, desk: attempt(CLEAR, "1. A 0\n2. A 1\n3. B 0\n", 3), value: "", grade: "open" },
  };
  const desk = { text: `${tagged}\n${CLEAR}`, cursor: { line: 0, character: 0 } };
  const work = { id: "1-2", name: "Old", kept: 5, desk, problem: 1, answers };
  const page = await visit(t, playground);
  await page.evaluate((stored) => {
    Object.assign(localStorage, { "kifu work 1-2": stored, "kifu name": "Student 2" });
  }, JSON.stringify(work));
  await page.reload();
  await page.getByRole("button", { name: /^I am Student 2/ }).click();
  await shows(page, "#message", "Right!");
  assert.equal(await page.locator("#value").inputValue(), "25");
  await until(() => tabs(page), ["Q1 ✓", "Q2 ✓"]);
  assert.equal(await handedIn(page), "name Student 2\nQ1 25\nQ2 1. A 0\n2. A 1\n3. B 0\n");
});
