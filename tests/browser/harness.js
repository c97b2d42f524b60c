// Opens pages in Chromium, and works the playground as a person would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const root = join(import.meta.dirname, "../..");
export const playground = pathToFileURL(join(root, "bindings/web/dist/index.html")).href;
export const scratch = mkdtempSync(join(tmpdir(), "kifu-browser-"));
export const phone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

export const NOUGHTS = "game gttt board 3x3 line 3\n";

export const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();
export const example = (path) => readFileSync(join(root, "examples", path), "utf8");
export const link = (record) => `${playground}#record=${encodeURIComponent(record)}`;
export const kifu = (...call) =>
  execFileSync(process.env.KIFU ?? join(root, "target/debug/kifu"), ["--lang", "en", ...call], {
    encoding: "utf8",
    cwd: scratch,
    stdio: "pipe",
  });
export const launch = (...args) => chromium.launch({ executablePath: which("chromium"), args });

const WAIT = Number(process.env.WAIT ?? 20_000);

let shared;
before(async () => {
  shared = await launch();
});
after(async () => {
  await shared.close();
  rmSync(scratch, { recursive: true });
});

/** A page that fails its test if it throws, or asks the network for anything. */
export async function visit(test, address, options = {}, browser = shared) {
  const context = await browser.newContext({
    locale: "en-GB",
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  const faults = [];
  context.setDefaultTimeout(WAIT);
  context.on("weberror", (error) => faults.push(error.error()));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return openTab(context, address);
}

/** Opens an address in a new tab, which shares the storage of the browser's other tabs. */
export async function openTab(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  await page.locator("body:not([inert])").waitFor();
  return page;
}

/** Waits until `read` gives a value that is, or matches, what is `wanted`. */
export async function until(read, wanted) {
  for (const end = Date.now() + WAIT; ; await new Promise((resolve) => setTimeout(resolve, 30))) {
    try {
      return (wanted instanceof RegExp ? assert.match : assert.deepEqual)(await read(), wanted);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const shows = (page, selector, wanted) =>
  until(() => page.locator(selector).textContent(), wanted);
export const text = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
export const hasText = (page, wanted) => until(() => text(page), wanted);
export const press = (page, name) =>
  page.getByRole("button", { name, exact: true }).first().click();
export const tabs = (page) => page.locator("#numbers button").allTextContents();
export const cell = (page, name) => page.locator(`#cells [data-name="${name}"]`);

export async function tap(page, ...names) {
  for (const name of names) await cell(page, name).click();
}

export async function enter(page, line) {
  const logged = await page.locator("#log .typed").count();
  await page.locator("#line").fill(line);
  await page.keyboard.press("Enter");
  await until(() => page.locator("#log .typed").count(), logged + 1);
}

/** Goes to a question, by its number. */
export async function question(page, number) {
  await page
    .locator("#numbers button")
    .nth(number - 1)
    .click();
  await shows(page, "#problem", new RegExp(`^Q${number}`));
}

/** Gives the current question a value, and waits for this message. */
export async function answer(page, value, message) {
  await page.locator("#value").fill(value);
  await press(page, "Answer");
  await shows(page, "#message", message);
}

/** The text that Copy my answers gives. */
export async function handedIn(page) {
  await page.locator("#hand-in").click();
  await shows(page, "#answers-note", /Copied|selected/);
  const answers = await page.locator("#answers").inputValue();
  await page.keyboard.press("Escape");
  return answers;
}

/** Puts the caret at the end of the text. */
export async function atEndOfText(page) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
}

/** The path of what pressing a button downloads. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export async function isAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }),
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`),
    [],
  );
}

/** Whether the page needs no scrolling, and these are wholly in sight. */
export async function fits(page, ...selectors) {
  const { width, height } = page.viewportSize();
  assert.deepEqual(
    await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]),
    [width, height],
  );
  for (const selector of selectors) {
    await page.locator(selector).waitFor();
    const box = await page.locator(selector).boundingBox();
    assert.ok(
      box.x >= 0 &&
        box.y >= 0 &&
        box.x + box.width <= width &&
        box.y + box.height <= height &&
        box.height > 15,
      selector,
    );
  }
}
