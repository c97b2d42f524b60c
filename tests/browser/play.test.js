// Starting a game, playing it, and asking the solvers.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  NOUGHTS,
  cell,
  enter,
  example,
  fits,
  hasText,
  isAccessible,
  launch,
  link,
  phone,
  playground,
  press,
  shows,
  tap,
  text,
  until,
  visit,
} from "./harness.js";

const legal = (page) =>
  page.locator("#cells .legal").evaluateAll((all) => all.map((one) => one.dataset.name));

test("the form starts a game, and names what is wrong with one", async (t) => {
  const page = await visit(t, playground);
  await press(page, "New");
  await page.getByRole("radio", { name: "torus" }).check();
  await page.getByRole("radio", { name: "Knobby" }).check();
  await page.getByRole("spinbutton", { name: "Columns" }).fill("99");
  await shows(page, "#header", /at most 26/);
  await page.getByRole("spinbutton", { name: "Columns" }).fill("5");
  await isAccessible(page);
  await press(page, "Start");
  await hasText(page, "game gttt board 5x4 torus animal Knobby\n");
  await shows(page, "#brief", "Knobby, 5x4 torus");
  assert.equal(await page.locator("#targets svg").count(), 1);
  await press(page, "New");
  await page.getByRole("spinbutton", { name: "line" }).fill("3");
  await shows(page, "#header", "game gttt board 5x4 torus line 3");
});

test("every example opens, with its rules a tap away", async (t) => {
  const page = await visit(t, playground);
  await press(page, "Open");
  await page.locator("#examples button").first().waitFor();
  const paths = (await page.locator("#examples small").allTextContents()).map(
    (line) => line.split(" · ")[1],
  );
  assert.ok(paths.length > 15);
  for (const path of paths) {
    await page.locator("#examples button", { hasText: path }).click();
    await page.locator("#open-dialog").waitFor({ state: "hidden" });
    await press(page, "Rules");
    await page.locator("#rules-dialog").getByRole("heading", { name: "This game" }).waitFor();
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".stale, #message.wrong").count(), 0, path);
    await press(page, "Open");
  }
});

test("taps make moves, a refusal is explained, and a line that is left becomes a try", async (t) => {
  const page = await visit(t, link(NOUGHTS));
  await tap(page, "b2", "a1", "c3", "a1");
  await shows(page, "#bubble", "a1 already holds a ○ stone, from move 2");
  assert.deepEqual(await legal(page), ["b1", "c1", "a2", "c2", "a3", "b3"]);
  await press(page, "Undo");
  await press(page, "Undo");
  await tap(page, "b1");
  await hasText(page, `${NOUGHTS}1. ● b2\ntry {\n  2. a1\n  3. c3\n}\n2. ○ b1\n`);
  await press(page, "Undo");
  await press(page, "↳ 2. ○ a1");
  await press(page, "Redo");
  await tap(page, "a3");
  await hasText(page, /3\. c3\n {2}4\. ○ a3\n}\n2\. ○ b1\n$/);
  await shows(page, "#turn", "4/4");
});

test("a pair takes two taps, and a collapse shows its stages", async (t) => {
  const page = await visit(t, link("game quantum-reversi\n(a1, b4) (a1, d1) (a1, d2)\n"), phone);
  await tap(page, "b2");
  await shows(page, "#bubble", /b2.*classical/);
  await tap(page, "c1", "c1", "d1", "a1");
  await shows(page, "#status", "● 2 ○ 2, ● to choose");
  assert.deepEqual(await legal(page), ["a1", "d1"]);
  await tap(page, "a1");
  await shows(page, "#message", "a1 is chosen for ○4");
  await shows(page, "#status", "● 5 ○ 3, ● to move");
  await hasText(page, /\(a1, d2\)\n4\. ○ \(a1, d1\) -> a1\n$/);
  assert.ok((await page.locator("#stages li").count()) > 4);
});

test("a strategy is stepped through move by move, and the infinite board grows", async (t) => {
  const page = await visit(t, `${link("game pebble cells 32\nbennett(2, 5)")}&turn=100`);
  await shows(page, "#turn", "100/243");
  await tap(page, "1");
  await shows(page, "#bubble", /inside a strategy/);
  await press(page, "Go to the end");
  await shows(page, "#status", /^cleared/);
  assert.match(await cell(page, "32").getAttribute("aria-label"), /pebble/);
  await page.locator("#line").fill("game gttt animal Snaky");
  await press(page, "Enter");
  await tap(page, "(0, 0)", "(-1, 0)", "(-2, 0)");
  await hasText(page, /3\. ● \(-2, 0\)/);
});

test("the solvers give a hint, values and best play", async (t) => {
  const page = await visit(t, link(`${NOUGHTS}b2 b1\n`));
  await press(page, "Hint");
  await shows(page, "#message", /^Black wins in 3 moves; play a1\. Just as good: c1, a2/);
  assert.equal(await page.locator(".hinted").getAttribute("data-name"), "a1");
  await press(page, "Values");
  await until(
    () => page.locator("#cells .value").allTextContents(),
    ["●3", "●3", "●3", "●3", "●3", "=", "●3"],
  );
  await isAccessible(page);
  await press(page, "Solve");
  await shows(page, "#message", "With perfect play, Black wins in 3 moves.");
  await press(page, "Write this into the record");
  await shows(page, "#status", "● wins");
  await hasText(page, /expect best ● in 3\n3\. ● a1/);
});

for (const strength of ["random", "hasty", "strong", "patient"]) {
  test(`the ${strength} computer answers, and undo takes both moves back`, async (t) => {
    const page = await visit(t, link(NOUGHTS));
    await page.selectOption("#opponent", "white");
    await page.selectOption("#strength", strength);
    await tap(page, "a1");
    await shows(
      page,
      "#message",
      /^(strong|patient)$/.test(strength)
        ? /^The computer played b2\. Your turn, as Black/
        : /^The computer played ..\. Your turn, as Black/,
    );
    await press(page, "Undo");
    await shows(page, "#turn", "0/2");
  });
}

test("a long search shows progress, leaves the page alive, and stops", async (t) => {
  const page = await visit(t, link("game gttt board 6x6 torus animal Snaky\n"));
  await press(page, "Solve");
  await shows(page, "#busy-solve", /positions/);
  await press(page, "Rules");
  await shows(page, "#rules-text", /Snaky/);
  await page.keyboard.press("Escape");
  await press(page, "Stop");
  await shows(page, "#message", "Stopped.");
  await enter(page, "turns");
  await shows(page, "#log", /turns: 0/);
});

test("the page goes on when a worker runs out of memory", async (t) => {
  const small = await launch("--js-flags=--wasm-max-mem-pages=256");
  const page = await visit(t, link("game pebble-graph graph pyramid 12 pebbles 16\n"), {}, small);
  t.after(() => small.close());
  await press(page, "Solve");
  await shows(page, "#message", /memory/);
  await tap(page, "v1");
  await shows(page, "#turn", "1/1");
});

test("the line takes what the REPL takes", async (t) => {
  const page = await visit(t, link("game pebble cells 4\n"));
  await page.locator("#line").focus();
  await page.keyboard.type("def up(n) {\nA n\n}\nup(0)\n");
  await shows(page, "#turn", "1/1");
  for (const line of [
    "＋２",
    "best",
    "expect turns 3",
    "expect turns 2",
    ":set pebbles 3",
    "undo",
    ":help pebble",
    ":nothing",
  ])
    await enter(page, line);
  await shows(page, "#log", /best: 5.*`turns` is 2, not 3/s);
  await shows(page, "#log", /the claim holds.*Cells are numbered.*there is no `:nothing`/s);
  await shows(page, "#status", /1 of 3 pebbles/);
  assert.equal(
    await text(page),
    "game pebble cells 4 pebbles 3\ndef up(n) {\n  A n\n}\nup(0)\n2. +2\nexpect turns 2\n",
  );
});

test("the board is played by keyboard, and read aloud", async (t) => {
  const page = await visit(t, link(NOUGHTS));
  await cell(page, "a1").waitFor();
  for (const key of [
    ...Array(7).fill("Tab"),
    "ArrowRight",
    "ArrowDown",
    "Enter",
    "ArrowUp",
    "Space",
    "Tab",
    "ArrowLeft",
  ])
    await page.keyboard.press(key);
  await shows(page, "#turn", "1/2");
  const names = await page
    .getByRole("grid")
    .getByRole("row")
    .nth(1)
    .getByRole("button")
    .evaluateAll((all) => all.map((one) => one.ariaLabel));
  assert.deepEqual(names, [
    "a2: empty, can be played",
    "b2: black 1, new",
    "c2: empty, can be played",
  ]);
});

for (const [width, height, locale, colorScheme] of [
  [320, 568, "en", "dark"],
  [568, 320, "ja", "light"],
  [320, 568, "ja", "light"],
  [1920, 1080, "ja", "dark"],
]) {
  test(`it fits ${width}x${height} in ${locale}`, async (t) => {
    const page = await visit(t, link(example("quantum-reversi/problem.kifr")), {
      viewport: { width, height },
      locale,
      colorScheme,
    });
    await shows(page, "#status", locale === "ja" ? "● 8 ○ 5、○ の手番" : "● 8 ○ 5, ○ to move");
    await fits(page, "#board", "#last", "#status", "#message", "#language");
    await isAccessible(page);
    await page.locator("#language").click();
    await shows(page, "#status", locale === "ja" ? /to move/ : /の手番/);
  });
}

test("a graph is started from the form, and pebbled by taps", async (t) => {
  const page = await visit(t, playground);
  await press(page, "New");
  await page.getByRole("radio", { name: "The pebble game on a graph" }).check();
  await page.getByRole("radio", { name: "path" }).check();
  await page.getByRole("spinbutton", { name: "ghosts" }).fill("1");
  await press(page, "Start");
  await hasText(page, "game pebble-graph graph path 3 pebbles 5 ghosts 1\n");
  await tap(page, "v1", "v2", "v1");
  await press(page, "Turn the pebble on v1 into a ghost");
  await shows(page, "#status", /1 of 1 ghosts/);
  await isAccessible(page);
});

test("a game of one's own starts with some sets, and is played on hexagons", async (t) => {
  const page = await visit(t, playground);
  await press(page, "New");
  await page.getByRole("radio", { name: "positional games" }).check();
  await page.getByRole("radio", { name: "hexagons" }).check();
  await page.locator("#new-opponent").selectOption("off");
  await press(page, "Start");
  await page.locator("#new-dialog").waitFor({ state: "hidden" });
  await tap(page, "a1", "a2", "b1", "b2", "c1");
  await shows(page, "#status", /wins/);
  assert.match(await text(page), /^game positional tiling hexagons\nset \[a1, b1, c1\]\n/);
  await isAccessible(page);
});

test("a finished game offers to mark its mistakes", async (t) => {
  const page = await visit(t, link(`${NOUGHTS}b2 b1 a1 c3 a3 a2 c1\n`));
  await press(page, "Find mistakes");
  await shows(page, "#message", "White lost the draw at move 2; it was better to play a1.");
  assert.match(await text(page), /try \{ 2\. ○ a1; expect best draw \}/);
});
