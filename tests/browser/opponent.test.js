// The computer as an opponent, and searches that run side by side.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  NOUGHTS,
  atEndOfText,
  enter,
  hasText,
  link,
  playground,
  press,
  shows,
  tap,
  text,
  until,
  visit,
} from "./harness.js";

/** No search here ends while a test waits. */
const HARD = "game gttt board 6x6 torus animal Snaky\n";

async function against(t, record, side = "white") {
  const page = await visit(t, link(record));
  await page.selectOption("#opponent", side);
  return page;
}

/** Counts the workers that a page has ended, each of which is a search that was cut short. */
function countEndedWorkers(page) {
  const count = { ended: 0 };
  page.on("worker", (worker) => worker.on("close", () => (count.ended += 1)));
  return count;
}

test("the computer says that it is thinking, and goes on whatever is pressed or tapped", async (t) => {
  const page = await against(t, HARD);
  await enter(page, ":play white 600");
  const workers = countEndedWorkers(page);
  await tap(page, "a1");
  await shows(page, "#message", "The computer is thinking…");
  await tap(page, "b2");
  await shows(page, "#bubble", /computer's turn/);
  await enter(page, "b2");
  await shows(page, "#log .wrong", /computer's turn/);
  await press(page, "Values");
  await press(page, "Hint");
  await shows(page, "#message", /As a guess, play .*The computer is thinking…/);
  await shows(page, "#busy-reply", /The computer · .*[2-9] s/);
  assert.equal(workers.ended, 0);
  await press(page, "Move now");
  await shows(page, "#message", /^The computer played/);
  await shows(page, "#turn", "2/2");
});

test("the computer is never left on its own turn by the slider, Undo or a variation", async (t) => {
  const page = await against(t, `${NOUGHTS}b2 a1\ntry { c3 }\nb1 b3\n`);
  await page.locator("#slider").fill("3");
  await shows(page, "#turn", "2/4");
  await page.locator("#slider").fill("3");
  await shows(page, "#turn", "4/4");
  await press(page, "Undo");
  await press(page, "↳ 3. ● c3");
  await shows(page, "#message", /^The computer played/);
  await hasText(page, /try \{ c3\n4\. ○ ..\n? ?\}|try \{\s+c3\s+4\. ○ ..\s+\}/);

  await page.selectOption("#opponent", "black");
  await shows(page, "#turn", "5/5");
  await press(page, "Go to the start");
  await shows(page, "#turn", "1/4");
  assert.equal(await page.locator("#back").getAttribute("aria-disabled"), "true");
});

test("the computer waits while the text is edited, and says so", async (t) => {
  const page = await against(t, NOUGHTS);
  await atEndOfText(page);
  await page.keyboard.type("a1");
  await shows(page, "#message", /waits while you edit/);
  await press(page, "Values");
  await hasText(page, `${NOUGHTS}a1\n2. ○ b2\n`);
});

test("playing one's own moves again leaves a finished game as it is", async (t) => {
  const game = `${NOUGHTS}b2 b1 a1 c3 a3 a2 c1\n`;
  const page = await against(t, game);
  await press(page, "Go to the start");
  await tap(page, "b2");
  await shows(page, "#message", /^The computer played b1/);
  await shows(page, "#turn", "2/7");
  assert.equal(await text(page), game);
});

test("a click in the text stops no search, and an edit stops one with a word", async (t) => {
  const page = await visit(t, link(`${HARD}expect best draw\na1 b2\n`));
  await press(page, "Solve");
  await press(page, "Check");
  await press(page, "Values");
  await press(page, "Hint");
  await shows(page, "#message", /As a guess/);
  assert.equal(await page.locator("#busy-values").count(), 1);
  await press(page, "Values");
  await page.locator(".cm-content").getByText("Snaky").click();
  await shows(page, "#turn", "0/2");
  assert.equal(await page.locator("#busy-solve, #busy-check").count(), 2);
  await page.locator("#busy-solve button").click();
  await page.keyboard.press("Tab");
  await atEndOfText(page);
  await page.keyboard.type("#");
  await shows(page, "#message", "Check was stopped, since the record has changed.");
  await shows(page, "#busy", "");
});

test("hints are in words, and exact on the infinite board", async (t) => {
  const page = await visit(t, link("game pebble cells 8 pebbles 4\n+1 +2 +3 +4\n"));
  await press(page, "Hint");
  await shows(page, "#message", "21 more turns; take the pebble off cell 3.");
  await page.goto(link("game gttt animal Tippy\n(0, 0) (1, 0)\n"));
  await shows(page, "#turn", "2/2");
  await press(page, "Hint");
  await shows(page, "#message", /^Black wins in 3 moves; play \(/);
  await press(page, "日本語");
  await press(page, "ヒント");
  await shows(page, "#message", /^黒が 3 手で勝ちです。次は\(/);
});

test("Find mistakes judges the line that the cursor is in, and leads to each mistake", async (t) => {
  const page = await against(
    t,
    `${NOUGHTS}try { a1 b2 b1 c1 c3 a3 }\nb2 a1 c3 c1 b1 b3 a2 c2 a3\n`,
  );
  await press(page, "Find mistakes");
  await shows(page, "#message", "You made no mistake.");
  await press(page, "Go to the start");
  await press(page, "↳ 1. ● a1");
  await shows(page, "#turn", "2/6");
  await press(page, "Go to the end");
  await shows(page, "#message", /The computer wins/);
  await press(page, "Find mistakes");
  await shows(page, "#message", "You lost the draw at move 5; it was better to play a3.");
  await press(page, "Go to move 5");
  await shows(page, "#turn", "4/6");
});

test("a win is celebrated, and there is a rematch", async (t) => {
  const page = await against(t, `${NOUGHTS}b2 b1 a1 c3 a3 a2\n`);
  await tap(page, "c1");
  await shows(page, "#message.win", "You win!");
  await shows(page, "#celebration", "You win!");
  await press(page, "Rematch");
  await hasText(page, NOUGHTS);
  await shows(page, "#celebration", "");
  assert.equal(await page.locator("#opponent").inputValue(), "white");
  await press(page, "Open");
  await until(() => page.locator("#saved-work li").count(), 2);
});

test("New remembers the last game and opponent", async (t) => {
  const page = await visit(t, playground);
  await press(page, "New");
  await page.getByRole("radio", { name: "torus" }).check();
  await page.getByRole("radio", { name: "Knobby" }).check();
  await page.selectOption("#new-opponent", "black");
  await page.selectOption("#new-strength", "hasty");
  await press(page, "Start");
  await shows(page, "#turn", "1/1");
  await page.goto(link("game pebble cells 3"));
  await page.reload();
  await press(page, "New");
  await shows(page, "#header", "game gttt board 4x4 torus animal Knobby");
  assert.equal(await page.locator("#new-opponent").inputValue(), "black");
  assert.equal(await page.locator("#new-strength").inputValue(), "hasty");
});
