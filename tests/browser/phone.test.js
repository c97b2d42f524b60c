// What a newcomer meets on a small screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  fits,
  hasText,
  isAccessible,
  link,
  phone,
  playground,
  press,
  shows,
  tabs,
  tap,
  until,
  visit,
} from "./harness.js";

const names = (page) =>
  page.locator("#cells button").evaluateAll((all) => all.map((one) => one.dataset.name));

/** Moves some fingers in step, each from its first point to its second. */
async function swipe(page, ...fingers) {
  const input = await page.context().newCDPSession(page);
  const at = (part) =>
    fingers.map(([from, to], id) => ({
      id,
      x: from.x + part * (to.x - from.x),
      y: from.y + part * (to.y - from.y),
    }));
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (let step = 1; step <= 10; step++)
    await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step / 10) });
  // Fingers that leave at speed make a fling, and Chromium takes the next tap for stopping it.
  await page.waitForTimeout(200);
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("the first screen says what kifu is, and offers the games and the three problems", async (t) => {
  const page = await visit(t, playground, phone);
  await shows(page, "#home .lead", /^kifu lets you play/);
  await until(() => page.locator("#game-cards button").count(), 5);
  await isAccessible(page);
  for (const index of [0, 1, 2, 3, 4]) {
    await page.locator("#game-cards button").nth(index).click();
    // The last game's message is still there, hidden, until this one has opened.
    await page.locator("#work").waitFor();
    await shows(page, "#message", /[Tt]ap /);
    await fits(page, "#objective", "#board", "#message");
    await page.locator("#logo").click();
  }
  await press(page, "日本語");
  await page.locator("#source-problems").click();
  await until(() => tabs(page), ["問1", "問2", "問3"]);
  await shows(page, "#problem", /8 マスをクリアする/);
});

test("a tap that could mean two moves asks on the board, and a refusal is told there", async (t) => {
  const page = await visit(t, link("game pebble-graph graph path 3 ghosts 1\n"), phone);
  await page.locator("#line").scrollIntoViewIfNeeded();
  await tap(page, "v3");
  await shows(page, "#bubble", /v2 has no pebble/);
  await fits(page, "#bubble", "#message");
  await tap(page, "v1", "v1");
  await shows(page, "#bubble", /Take the pebble off v1Turn the pebble on v1 into a ghost/);
  await fits(page, "#bubble");
  await isAccessible(page);
  await press(page, "Take the pebble off v1");
  await hasText(page, /2\. -v1/);
  const { width, height } = await cell(page, "v1").boundingBox();
  assert.ok(Math.min(width, height) > 43.9, `${width}x${height}`);
});

test("the infinite board stays still under the finger, and pans and zooms", async (t) => {
  const page = await visit(t, link("game gttt animal Snaky\n"), phone);
  await page.selectOption("#opponent", "white");
  await page.selectOption("#strength", "hasty");
  await cell(page, "(1, 1)").waitFor();
  const inView = await names(page);
  const box = await cell(page, inView[0]).boundingBox();
  await cell(page, inView[0]).tap();
  await shows(page, "#turn", "2/2");
  assert.deepEqual(await names(page), inView);
  assert.deepEqual(await cell(page, inView[0]).boundingBox(), box);

  const y = box.y + 2 * box.height;
  await swipe(page, [
    { x: 260, y },
    { x: 260 - 4 * box.width, y },
  ]);
  const [left, top] = inView[0].match(/-?\d+/g).map(Number);
  await until(async () => (await names(page))[0], `(${left + 4}, ${top})`);
  await shows(page, "#message", /out of view/);
  await shows(page, "#turn", "2/2");
  const far = (await names(page)).at(-1);
  await cell(page, far).tap();
  await hasText(page, new RegExp(`3\\. ● ${far.replace(/[()]/g, "\\$&")}`));

  const apart = (x) => [
    { x, y },
    { x: (x + 160) / 2, y },
  ];
  await swipe(page, apart(60), apart(260));
  await until(async () => (await names(page)).length > 2 * inView.length, true);
  await press(page, "Show the stones");
  await shows(page, "#message", /green dot\.$/);
});
