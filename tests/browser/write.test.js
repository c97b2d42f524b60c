// Writing a record, keeping it, and sharing it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  example,
  hasText,
  kifu,
  link,
  playground,
  press,
  saved,
  shows,
  tap,
  text,
  until,
  visit,
} from "./harness.js";

const GAME = "game gttt board 3x3 line 3\n";

async function atEnd(page) {
  await page.locator("#cells button").first().waitFor();
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
}

test("the board follows the cursor, into variations and other records", async (t) => {
  const page = await visit(t, link(`${GAME}b2\ntry { a1 c3 }\nb1\n\ngame quantum-reversi`));
  await shows(page, "#turn", "2/2");
  await page
    .locator(".cm-content")
    .getByText("c3")
    .click({ position: { x: 12, y: 5 } });
  await shows(page, "#turn", "3/3");
  await shows(page, ".statement", "c3");
  await page.keyboard.press("Control+End");
  await shows(page, "#status", "● 2 ○ 2, ● to move");
});

test("errors have fixes, words complete, and the text is formatted", async (t) => {
  const page = await visit(t, link(GAME));
  await atEnd(page);
  await page.keyboard.type("B2   A1\nexp");
  await page.getByRole("option", { name: "expect" }).click();
  await page.keyboard.type(" turns 3");
  await shows(page, "#findings", /turns is 2, not 3/);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "3");
  assert.equal(await page.locator(".Fact").textContent(), "turns");
  await press(page, "Write 2");
  await shows(page, "#findings", "");
  await tap(page, "c1");
  await hasText(page, `${GAME}B2   A1\nexpect turns 2\n3. ● c1\n`);
  await press(page, "Format");
  await hasText(page, `${GAME}b2 a1\nexpect turns 2\n3. ● c1\n`);
  await press(page, "Check");
  await shows(page, "#message", /valid \(3 turns, 1 claim\)/);
});

test("an input method composes undisturbed, in the text and in the line", async (t) => {
  const page = await visit(t, link("game quantum-reversi\n"), { locale: "ja" });
  const input = await page.context().newCDPSession(page);
  const compose = async (...drafts) => {
    for (const draft of drafts) {
      await input.send("Input.imeSetComposition", {
        text: draft,
        selectionStart: draft.length,
        selectionEnd: draft.length,
      });
      await page.waitForTimeout(450);
    }
  };
  await atEnd(page);
  await compose("ｋ", "く", "くろ");
  assert.equal(await page.locator("#findings li, #message.wrong").count(), 0);
  await input.send("Input.insertText", { text: "黒（Ａ１、ｂ４）" });
  await shows(page, "#turn", "1/1");
  assert.equal(await text(page), "game quantum-reversi\n黒（Ａ１、ｂ４）");
  await page.locator("#line").focus();
  await compose("もどす", "戻す");
  await input.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await input.send("Input.insertText", { text: "戻す" });
  assert.equal(await page.locator("#line").inputValue(), "戻す");
  await page.keyboard.press("Enter");
  await shows(page, "#turn", "0/1");
});

test("work survives a reload, a link, and a second tab", async (t) => {
  const page = await visit(t, link(GAME));
  await tap(page, "b2", "a1");
  await press(page, "Undo");
  await shows(page, "#turn", "1/2");
  await page.reload();
  await shows(page, "#turn", "1/2");
  const other = await page.context().newPage();
  await other.goto(playground);
  await tap(other, "c1");
  await hasText(other, /c1/);
  await tap(page, "a3");
  await hasText(page, /a3/);
  await page.goto(link("game pebble cells 3"));
  await tap(page, "1");
  await shows(page, "#turn", "1/1");
  await press(page, "Open");
  await until(() => page.locator("#saved-work li").count(), 3);
  await page.locator("#saved-work li").last().getByRole("button").first().click();
  await hasText(page, /2\. ○ c1\n$/);
});

test("a link holds the record and the move, and says when it is damaged", async (t) => {
  const page = await visit(t, `${link(example("quantum-reversi/worked-game.kifr"))}&turn=3`);
  await shows(page, "#turn", "3/4");
  await press(page, "Share");
  await page.locator("#share-dialog").waitFor();
  const address = await page.locator("#link").inputValue();
  const friend = await visit(t, address);
  await shows(friend, "#turn", "3/4");
  assert.equal(await text(friend), example("quantum-reversi/worked-game.kifr"));
  const swapped =
    address.slice(0, -40) + (address.at(-40) === "A" ? "B" : "A") + address.slice(-39);
  const plain = ["%E2%97", "%", "&turn=", "&tur", "&turn=x"].map((end) => link(GAME) + end);
  for (const damaged of [
    address.slice(0, -1),
    address.slice(0, -90),
    swapped,
    ...plain,
    `${playground}#rec`,
    `${playground}#record=`,
  ]) {
    await friend.goto("about:blank");
    await friend.goto(damaged);
    await shows(friend, "#message", /cut short or damaged/);
  }
  await friend.goto(`${link(GAME)}&turn=5`);
  await shows(friend, "#message", /turn is not in its record/);
});

test("a record's text stays text, in the page, a saved page and a figure", async (t) => {
  const record = `game gttt board 3x3 line 3 title "</script><img src=x><b>●&amp;"\nb2 # <!-- <b>{{script}}$&\n`;
  const page = await visit(t, link(record));
  await shows(page, "#title", "</script><img src=x><b>●&amp;");
  await press(page, "Share");
  const file = await saved(page, "Save .kifr");
  assert.equal(readFileSync(file, "utf8"), record);
  assert.match(kifu("check", file), /valid/);
  assert.match(readFileSync(await saved(page, "Figure as SVG"), "utf8"), /&lt;\/script&gt;/);
  assert.equal(readFileSync(await saved(page, "Figure as PNG")).toString("latin1", 1, 4), "PNG");
  const copy = await visit(t, pathToFileURL(await saved(page, "Save as page")).href);
  await hasText(copy, record);
  await shows(copy, "#turn", "1/1");
  for (const one of [page, copy])
    assert.equal(await one.locator("img:not(.cm-widgetBuffer), b").count(), 0);
});

test("a file opens as people save it, or says why not", async (t) => {
  const page = await visit(t, playground);
  const open = (buffer) =>
    page.locator("#file").setInputFiles({ name: "a.kifr", mimeType: "text/plain", buffer });
  await shows(page, "#status", "● to move");
  await open(Buffer.from("\uFEFFgame pebble cells 2\r\n+1 # 😀\r\n+2\r\n", "utf16le"));
  await shows(page, "#turn", "2/2");
  await open(
    Buffer.concat([
      Buffer.from("game quantum-reversi # "),
      Buffer.from("97ca8e7190ce82f0927582ab82dc82b7", "hex"),
    ]),
  );
  await shows(page, "#message", /Shift_JIS/);
  await open(Buffer.alloc(100));
  await shows(page, "#message", /Cannot open a\.kifr: it is not text/);
  await open(Buffer.alloc(2 << 20, "#"));
  await shows(page, "#message", /too long/);
  assert.equal(await text(page), "game quantum-reversi # 量子石を置きます");
});

test("work that an earlier release stored opens with its answers, and is stored alike", async (t) => {
  const problem = "game pebble cells 2\nask best\n";
  const cursor = { line: 9, character: 0 };
  const answer = {
    to: problem,
    desk: { text: problem, cursor, opponent: null, posed: true },
    value: "3",
    grade: "right",
  };
  const work = {
    id: "1-2",
    name: "Old",
    kept: 5,
    desk: { text: problem, cursor },
    problem: 1,
    answers: { 1: answer },
  };
  const page = await visit(t, playground);
  await page.evaluate(
    (stored) => localStorage.setItem("kifu work 1-2", stored),
    JSON.stringify(work),
  );
  await page.reload();
  await shows(page, "#verdict", "Right.");
  assert.equal(await page.locator("#value").inputValue(), "3");
  await page.locator("#value").fill("4");
  const stored = () => page.evaluate(() => JSON.parse(localStorage.getItem("kifu work 1-2")));
  await until(async () => (await stored()).answers, {
    1: { ...answer, value: "4", grade: "open" },
  });
  assert.deepEqual((await stored()).desk, work.desk);
});
