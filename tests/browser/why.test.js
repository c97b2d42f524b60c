// Explanations that are played out on the board, and proofs that can be played against.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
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
  isAccessible,
  kifu,
  link,
  phone,
  press,
  question,
  scratch,
  shows,
  tap,
  text,
  until,
  visit,
} from "./harness.js";

/** Presses Next until the message matches. */
async function goOnTo(page, wanted) {
  const message = () => page.locator("#message").textContent();
  while (!wanted.test(await message())) {
    const before = await message();
    await press(page, "Next");
    await until(async () => ![before, "…"].includes(await message()), true);
  }
}

test("a hint says why, with its threats on the board, and the record is left alone", async (t) => {
  const page = await visit(t, link(`${NOUGHTS}b2 b1\n`), phone);
  await press(page, "Hint");
  await press(page, "Why?");
  await shows(page, "#message", /^With best play, Black wins in 3 moves\./);
  await fits(page, "#board", "#message", "#options");
  await goOnTo(page, /double threat: Black wins at c1 or a2/);
  assert.match(await cell(page, "a2").getAttribute("aria-label"), /threat/);
  await isAccessible(page);
  await press(page, "Previous");
  await shows(page, "#message", "White has to block at c3.");
  await tap(page, "b3");
  await shows(page, "#message", /your own moves/);
  await press(page, "Next");
  await shows(page, "#message", /double threat/);
  await press(page, "Back to my board");
  await shows(page, "#turn", "2/2");
  assert.equal(await text(page), `${NOUGHTS}b2 b1\n`);
  await enter(page, ":why b3");
  await shows(page, "#log", /b3` is a mistake/);
});

test("a mistake and a solved position say why", async (t) => {
  const page = await visit(t, link(`${NOUGHTS}b2 b1 a1 c3 a3 a2 c1\n`));
  await press(page, "Find mistakes");
  await press(page, "Why?");
  await shows(page, "#message", /the game is a draw/);
  await goOnTo(page, /b1 is a mistake/);
  await press(page, "Back to my board");
  await press(page, "Go to move 2");
  await shows(page, "#turn", "1/7");
  await press(page, "Solve");
  await shows(page, "#message", /it is a draw/);
  await press(page, "Why?");
  await shows(page, "#message", /^With best play/);
});

test("a wrong answer and a solution say why, and neither becomes the answer", async (t) => {
  const sheet = `${NOUGHTS}b2 b1\ngoal win\n\n${example("homework/problems.kifr")}`;
  const page = await visit(t, link(sheet), phone);
  await tap(page, "b3");
  await shows(page, "#turn", "4/4");
  await press(page, "Why?");
  await shows(page, "#message", /^With best play/);
  await goOnTo(page, /b3 is a mistake/);
  await press(page, "Back to my board");
  await question(page, 2);
  await press(page, "Show the solution");
  await press(page, "Why?");
  await shows(page, "#message", /cleared in 25 turns/);
  await press(page, "Back to my board");
  await question(page, 4);
  await answer(page, "5 black, 8 white", /^That is not right/);
  await press(page, "Why?");
  await shows(page, "#message", /closes the cycle/);
  await goOnTo(page, /d1/);
  await press(page, "Back to my board");
  assert.equal(await handedIn(page), "name \nQ1 3. ● b3\nQ2 \nQ3 \nQ4 5 black, 8 white\n");
});

test("a proof is verified, and then plays against the user", async (t) => {
  kifu("solve", "-e", "game gttt animal Tippy rules weak", "--proof", "tippy.proof");
  const proof = readFileSync(join(scratch, "tippy.proof"), "utf8");
  const open = (content) =>
    page
      .locator("#file")
      .setInputFiles({ name: "a.proof", mimeType: "text/plain", buffer: Buffer.from(content) });
  const page = await visit(t, link(NOUGHTS));
  await open(proof.replace("Tippy", "Skinny").replace(/animal "[^"]*"/, "animal Skinny"));
  await shows(page, "#message.wrong", /not a proof/);

  await open(`# A comment.\n${proof}`);
  await shows(page, "#message", /^The computer played .* By the proof, .* wins within \d moves/);
  for (let turn = 3; (await page.locator("#status").textContent()) !== "● wins"; turn += 2) {
    await page.locator("#cells .legal").nth(20).click();
    await shows(page, "#turn", `${turn}/${turn}`);
    await shows(page, "#message", /By the proof/);
  }
  await press(page, "Rematch");
  await shows(page, "#turn", "1/1");
  await shows(page, "#message", /By the proof/);

  await page.goto(link("game gttt animal Tippy rules weak\n(5, 5)\n"));
  await shows(page, "#message", /^White/);
});
