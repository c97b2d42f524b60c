// Solving problems, handing them in, and marking a class.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  enter,
  example,
  isAccessible,
  kifu,
  link,
  phone,
  press,
  root,
  saved,
  scratch,
  shows,
  tap,
  until,
  visit,
} from "./harness.js";

const SHEET = `game gttt board 3x3 line 3\nb2 b1\ngoal win in 3\n\n${example("homework/problems.kifr").replace("cells 8 pebbles 4", "cells 2")}`;

test("the computer defends, and the page says right or wrong", async (t) => {
  const page = await visit(t, link(SHEET), phone);
  await shows(page, "#question", "● to play and win within 3 moves. Give the key move.");
  assert.ok((await page.locator("#editor").isHidden()) && (await page.locator("#hint").isHidden()));
  await tap(page, "b3");
  await shows(page, "#verdict", /^Wrong\. after 3\. ● b3 the win in 3 cannot be forced/);
  await shows(page, "#turn", "4/4");
  await press(page, "Undo");
  await shows(page, "#verdict", "");
  assert.equal(await page.locator("#back").getAttribute("aria-disabled"), "true");
  await tap(page, "a1");
  await shows(page, "#message", "The computer plays 4. ○ c3");
  await shows(page, "#verdict", /^Right so far/);
  await isAccessible(page);
  assert.ok(await page.locator("#solution").isHidden());
  await press(page, "Show the solution");
  await shows(page, "#solution", /^3\. ● a1/);
});

test("a student's answers survive a reload, and are what kifu mark reads", async (t) => {
  const page = await visit(t, link(SHEET));
  const answer = async (number, value, verdict) => {
    await page
      .locator("#numbers button")
      .nth(number - 1)
      .click();
    await shows(page, "#problem", new RegExp(`^Q${number}`));
    await page.locator("#value").fill(value);
    await press(page, "Answer");
    await shows(page, "#verdict", verdict);
  };
  await tap(page, "c1");
  await shows(page, "#turn", "4/4");
  await press(page, "Q2");
  await tap(page, "1", "2");
  await shows(page, "#turn", "2/2");
  await enter(page, "-1");
  await shows(page, "#verdict", "Right.");
  await answer(3, "27", "Wrong. best is not 27");
  await answer(4, "黒８個、白５個", "Right.");
  assert.doesNotMatch(await page.locator("#stage").textContent(), /● 8/);
  await page.reload();
  await until(
    () => page.locator("#numbers button").allTextContents(),
    ["Q1 ✓", "Q2 ✓", "Q3 ✗", "Q4 ✓"],
  );
  await press(page, "Copy my answers");
  await page.locator("#name").fill("Student 7");
  await until(() => page.locator("#answers").inputValue(), /^name Student 7\nQ1 3\. ● c1/);
  writeFileSync(join(scratch, "sheet.kifr"), SHEET);
  assert.match(
    kifu("mark", "sheet.kifr", await saved(page, "Save as a file"), "--format", "csv"),
    /^Student 7,1,2,0,1,4,/m,
  );
});

test("a teacher drops a class's folder, and gets the sheet that kifu mark gives", async (t) => {
  const homework = join(root, "examples/homework");
  const page = await visit(t, link(example("homework/problems.kifr")));
  await shows(page, "#problem", /^Q1/);
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(homework, "answers")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await input.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  await shows(page, "#mark-note", /^Students: /);
  await page.locator("#roster").setInputFiles(join(homework, "roster.txt"));
  await shows(page, "#marks", /nothing was handed in/);
  await isAccessible(page);
  const wanted = kifu(
    "mark",
    join(homework, "problems.kifr"),
    join(homework, "answers"),
    "--roster",
    join(homework, "roster.txt"),
    "--format",
    "csv",
  );
  assert.equal(
    readFileSync(await saved(page, "Download the sheet"), "utf8"),
    `\uFEFF${wanted.replaceAll(`${homework}/`, "")}`,
  );
});
