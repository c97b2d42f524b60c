// Seeded random taps and buttons, after which no answer may be lost and the computer may not be idle.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  NOUGHTS,
  handedIn,
  kifu,
  link,
  scratch,
  shows,
  tabs,
  tap,
  until,
  visit,
} from "./harness.js";

const SEEDS = Number(process.env.SEEDS ?? 2);
const STEPS = Number(process.env.STEPS ?? 120);
const SCREEN = { viewport: { width: 390, height: 720 } };

const SHEET = `game pebble cells 2\ngoal result cleared\n
${NOUGHTS}b2 b1\ngoal win in 3\n
game pebble cells 3\nask best\n
${NOUGHTS}b2\ngoal draw\n`;

/** A seeded source of whole numbers below a count. */
function numbers(seed) {
  let state = 7919 * seed + 1;
  return (count) => (state = (state * 48271) % 2147483647) % count;
}

/** Clicks one of the things in sight that a selector finds, without waiting for what comes of it. */
function clickAny(page, selector, below) {
  return page.evaluate(
    ([selector, number]) => {
      const found = [...document.querySelectorAll(selector)].filter((one) => one.offsetParent);
      const chosen = found[number % found.length];
      chosen?.focus();
      chosen?.click();
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    },
    [selector, below(1000)],
  );
}

function slideAnywhere(page, below) {
  return page.locator("#slider").evaluate((slider, turn) => {
    slider.value = turn;
    slider.dispatchEvent(new Event("input"));
  }, below(10));
}

/** The things that anyone may do on the board. A tap is the commonest. */
function boardActions(page, below) {
  const tapLegal = () => clickAny(page, "#cells .legal", below);
  return [
    ...Array(5).fill(tapLegal),
    () => clickAny(page, "#cells button", below),
    () => clickAny(page, "#controls button", below),
    () => clickAny(page, "#options button", below),
    () => slideAnywhere(page, below),
  ];
}

/** Waits until the computer has played, which it must do with no further prompting. */
async function computerIsNotIdle(page) {
  const waitingFor = () =>
    page.evaluate(() => {
      // The menu is hidden while an explanation is on the board, where nobody plays.
      const menu = document.querySelector("#opponent");
      const stone = menu.offsetParent && { black: "●", white: "○" }[menu.value];
      const isItsTurn = document.querySelector("#status").textContent.includes(`${stone} to `);
      return isItsTurn ? `It is to move: ${document.querySelector("#told").innerText}` : "";
    });
  await until(waitingFor, "");
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`no right answer is lost, with seed ${seed}`, async (t) => {
    const page = await visit(t, link(SHEET), SCREEN);
    const below = numbers(seed);
    const typeValue = async () => {
      if (await page.locator("#value").isHidden()) return;
      const value = ["5", "5", "", "x", "7"][below(5)];
      const isSubmitted = value !== "7";
      await page.locator("#value").evaluate(
        (field, [value, isSubmitted]) => {
          field.value = value;
          field.dispatchEvent(new Event("input"));
          if (isSubmitted) field.form.requestSubmit();
        },
        [value, isSubmitted],
      );
    };
    const reload = async () => {
      if (below(4) > 0) return;
      await page.reload();
      await page.locator("body:not([inert])").waitFor();
    };
    const actions = [
      ...boardActions(page, below),
      () => clickAny(page, "#numbers button", below),
      () => clickAny(page, "#numbers button, #pose", below),
      () => clickAny(page, "#again, #reveal, #unpose, #pose", below),
      () => clickAny(page, "#pose", below),
      typeValue,
      reload,
    ];

    // One answer is right from the start, so that there is always something to lose.
    await tap(page, "1", "2", "1");
    await shows(page, "#message", "Right!");
    const solved = new Set([1]);
    for (let step = 0; step < STEPS; step++) {
      await actions[below(actions.length)]();
      await page.waitForTimeout(below(3) * 25);
      for (const [index, label] of (await tabs(page)).entries()) {
        if (label.endsWith("✓")) solved.add(index + 1);
        else assert.ok(!solved.has(index + 1), `Q${index + 1} was lost at step ${step}`);
      }
    }

    await page.reload();
    await page.locator("body:not([inert])").waitFor();
    await clickAny(page, "#pose", below);
    await page.locator("#hand-in").waitFor();
    writeFileSync(join(scratch, "random.kifr"), SHEET);
    writeFileSync(join(scratch, "random.txt"), await handedIn(page));
    const marks = JSON.parse(kifu("mark", "random.kifr", "random.txt", "--format", "json"));
    for (const number of solved) assert.equal(marks[`Q${number}`], 1, JSON.stringify(marks));
  });

  test(`the computer is never idle, with seed ${seed}`, async (t) => {
    const game = seed % 2 === 1 ? NOUGHTS : 'game quantum-reversi setup "BW.W/.WB./WBW./B.BW"\n';
    const page = await visit(t, link(game), SCREEN);
    await page.selectOption("#opponent", "white");
    const below = numbers(seed);
    const clickInText = async () => {
      await page.locator(".cm-content").focus();
      for (let left = below(12); left > 0; left--) await page.keyboard.press("ArrowLeft");
      await page.locator("#logo").focus();
    };
    const actions = [
      ...boardActions(page, below),
      () => clickAny(page, "#hint, #values, #solve, #format, #check", below),
      () => clickAny(page, "#hint, #values, #busy button", below),
      () => page.selectOption("#opponent", ["white", "black"][below(2)], { force: true }),
      clickInText,
    ];
    for (let step = 0; step < STEPS; step++) {
      await actions[below(actions.length)]();
      await page.waitForTimeout(below(3) * 25);
      if (step % 4 === 0) await computerIsNotIdle(page);
    }
    await computerIsNotIdle(page);
    await shows(page, "#findings", "");
  });
}
