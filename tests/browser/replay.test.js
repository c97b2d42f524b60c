// The page that `kifu draw` writes, and the book's links.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  fits,
  isAccessible,
  kifu,
  phone,
  press,
  root,
  scratch,
  shows,
  until,
  visit,
} from "./harness.js";

const RECORDS = `# An opening comment.

game quantum-reversi title "</script><img src=x>"
(a1, b4) (a1, d1) (a1, d2) (a1, d1)  # <b>a cycle</b>
try { -> d1; (b1, c1) }
try { -> d1 }
-> a1
expect score 5-3
game pebble cells 32; bennett(2, 5)
game gttt animal N; a1 b2`;

function draw(records = RECORDS) {
  kifu("draw", "-e", records, "-o", "page.html");
  return pathToFileURL(join(scratch, "page.html")).href;
}

const caption = (page, wanted) => shows(page, "figcaption:visible", wanted);

test("buttons, keys and the slider step through a record", async (t) => {
  const page = await visit(t, draw());
  await caption(page, "start");
  assert.equal(await page.title(), "</script><img src=x>");
  assert.equal(await page.locator("img, b").count(), 0);
  await shows(page, "nav:visible", /Quantum reversi on 4x4.*An opening comment.*dashed line/s);
  await press(page, "Forward");
  await caption(page, "1. ● (a1, b4): ● 2 ○ 2, ○ to move");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await caption(page, "2. ○ (a1, d1): ● 2 ○ 2, ● to move");
  await page.locator("input:visible").fill("4");
  await caption(page, /^4\. ○ \(a1, d1\): /);
  await isAccessible(page);
});

test("a variation has a link, and is left by going back", async (t) => {
  const page = await visit(t, draw());
  await page.locator(".try a").nth(1).click();
  await page.reload();
  await caption(page, /^5\. ● \(b1, c1\)/);
  while ((await page.locator(".try [aria-current]").count()) > 0) await press(page, "Back");
  await press(page, "End");
  await caption(page, "-> a1: ● 5 ○ 3, ● to move");
  assert.match(page.url(), /#turn=4$/);
});

for (const viewport of [phone.viewport, { width: 568, height: 320 }]) {
  test(`the board and the buttons stay in sight at ${viewport.width}x${viewport.height}`, async (t) => {
    const page = await visit(t, `${draw()}#game=2&turn=243`, {
      ...phone,
      viewport,
      colorScheme: "dark",
    });
    await caption(page, /^243\. .*: cleared/);
    assert.equal(await page.locator("figure:visible circle").count(), 1 + 3);
    const move = page.locator("nav:visible a").nth(238);
    await move.scrollIntoViewIfNeeded();
    const before = await move.boundingBox();
    await move.dblclick();
    await caption(page, /^238\. /);
    assert.deepEqual(await move.boundingBox(), before);
    await fits(page, "figure:visible > svg", "[name=last]:visible");
    await page.selectOption("select", { index: 2 });
    await until(
      () => page.locator("nav:visible a").allTextContents(),
      ["start", "1. ● (1, 1)", "2. ○ (2, 2)"],
    );
  });
}

test("a false claim shows the true value", async (t) => {
  assert.throws(() => draw("game pebble cells 8; bennett(2, 3); expect turns 25"), { status: 1 });
  const page = await visit(t, pathToFileURL(join(scratch, "page.html")).href);
  await shows(page, ".fails small", "turns is 27, not 25");
});

test("each record of the book can be tried", async (t) => {
  const page = await visit(t, pathToFileURL(join(root, "book/html/tutorial.html")).href);
  const links = page.getByRole("link", { name: "Try it", exact: true });
  assert.equal(await links.count(), await page.locator("code.language-kifr").count());
  await links.first().click();
  await page.locator("#cells button").first().waitFor();
});
