// Writing a record, keeping it, and sharing it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  NOUGHTS,
  atEndOfText,
  enter,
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

test("the board follows the cursor, into variations and other records", async (t) => {
  const page = await visit(t, link(`${NOUGHTS}b2\ntry { a1 c3 }\nb1\n\ngame quantum-reversi`));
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
  const page = await visit(t, link(NOUGHTS));
  await atEndOfText(page);
  await page.keyboard.type("B2   A1\nexp");
  await page.getByRole("option", { name: "expect" }).click();
  await page.keyboard.type(" turns 3");
  await shows(page, "#findings", /turns is 2, not 3/);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "3");
  assert.equal(await page.locator(".Fact").textContent(), "turns");
  await press(page, "Write 2");
  await shows(page, "#findings", "");
  await tap(page, "c1");
  await hasText(page, `${NOUGHTS}B2   A1\nexpect turns 2\n3. ● c1\n`);
  await press(page, "Format");
  await hasText(page, `${NOUGHTS}b2 a1\nexpect turns 2\n3. ● c1\n`);
  await press(page, "Check");
  await shows(page, "#message", "The record is valid.");
  await shows(page, "#log", /valid \(3 turns, 1 claim\)/);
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
  await atEndOfText(page);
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
  const page = await visit(t, link(NOUGHTS));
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
  const plain = ["%E2%97", "%", "&turn=", "&tur", "&turn=x"].map((end) => link(NOUGHTS) + end);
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
  await friend.goto(`${link(NOUGHTS)}&turn=5`);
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
    assert.equal(await one.locator("img:not(.cm-widgetBuffer), main b:not(#title)").count(), 0);
});

test("a file opens as people save it, or says why not", async (t) => {
  const page = await visit(t, link(NOUGHTS));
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

test("an editor that was emptied still takes typing after a reload, and keeps it", async (t) => {
  const page = await visit(t, link(NOUGHTS));
  await atEndOfText(page);
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await shows(page, "#message", /^The record is empty/);
  await page.reload();
  await shows(page, "#message", /^The record is empty/);
  await atEndOfText(page);
  await page.keyboard.type("game pebble cells 2; +1");
  await shows(page, "#turn", "1/1");
  await page.reload();
  await press(page, "Share");
  assert.equal(readFileSync(await saved(page, "Save .kifr"), "utf8"), "game pebble cells 2; +1");
});

test("Tab accepts a completion, and a line that cannot be read can be made a comment", async (t) => {
  const page = await visit(t, link(NOUGHTS));
  await atEndOfText(page);
  await page.keyboard.type("exp");
  await page.getByRole("option", { name: "expect" }).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type(" turns 0\nBlack should win this.\nb2 the centre!");
  await until(() => page.locator("#findings li").count(), 2);
  await press(page, "Make this a comment");
  await until(() => page.locator("#findings li").count(), 1);
  await press(page, "Make this a comment");
  await hasText(page, `${NOUGHTS}expect turns 0\n# Black should win this.\nb2 # the centre!`);
  await shows(page, "#findings", "");
});

test("Check's headline speaks of every record", async (t) => {
  const page = await visit(t, link(`${NOUGHTS}b2\nexpect turns 2\n\n${NOUGHTS}`));
  await press(page, "Check");
  await shows(
    page,
    "#message.wrong",
    "One of the 2 records is not valid.\nLine 3: turns is 1, not 2",
  );
});

test("Format leaves the board at its turn", async (t) => {
  const record = "game   gttt board 3x3 line 3\n\n\n\nB2      A1\n\n\n\n   C3   A3   A2";
  const page = await visit(t, `${link(record)}&turn=3`);
  await shows(page, "#turn", "3/5");
  await press(page, "Format");
  await hasText(page, /^game gttt.*\nc3 a3 a2\n$/s);
  await shows(page, ".statement", "c3");
  await shows(page, "#turn", "3/5");
});

test("an unfinished block can be dropped, and does not follow into another record", async (t) => {
  const page = await visit(t, link(NOUGHTS));
  await enter(page, "try {");
  await press(page, "Cancel");
  await enter(page, "b2");
  await shows(page, "#turn", "1/1");
  await enter(page, "try {");
  await enter(page, ":undo");
  await shows(page, "#turn", "0/1");
  await enter(page, "try {");
  await page.goto(link("game pebble cells 3"));
  await shows(page, "#brief", /3 cells/);
  await enter(page, "+1");
  await shows(page, "#turn", "1/1");
});

test("a friend's link is kept, though nothing in it was changed", async (t) => {
  const page = await visit(t, link(NOUGHTS));
  await tap(page, "b2");
  await shows(page, "#turn", "1/1");
  await page.goto(link('game pebble cells 3 title "From a friend"\n+1 +2'));
  await shows(page, "#title", "From a friend");
  await page.goBack();
  await shows(page, "#turn", "1/1");
  await press(page, "Open");
  await page.getByRole("button", { name: /^From a friend/ }).click();
  await shows(page, "#turn", "2/2");
});

test("a full storage is warned of for as long as it is full", async (t) => {
  const page = await visit(t, link(NOUGHTS));
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; size >>= 1) {
      try {
        for (;;) localStorage.setItem(`filler ${key++}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await tap(page, "b2", "a1", "c3", "a3");
  await press(page, "Hint");
  await shows(page, "#message", /play/);
  assert.ok(await page.locator("#unsaved").isVisible());
  assert.match(readFileSync(await saved(page, "Save .kifr"), "utf8"), /4\. ○ a3/);
  await page.evaluate(() => localStorage.clear());
  await tap(page, "a2");
  await page.locator("#unsaved").waitFor({ state: "hidden" });
});

test("Open takes a saved page", async (t) => {
  const page = await visit(t, link(`${NOUGHTS}b2 a1\n`));
  await press(page, "Share");
  const file = await saved(page, "Save as page");
  const other = await visit(t, playground);
  await other.locator("#file").setInputFiles(file);
  await hasText(other, `${NOUGHTS}b2 a1\n`);
  await other.locator("#file").setInputFiles(fileURLToPath(playground));
  await shows(other, "#message", /no record inside it/);
});
