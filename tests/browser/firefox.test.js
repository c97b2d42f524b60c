// The playground in another engine. Playwright drives only its own build of Firefox.
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { link, until, which } from "./harness.js";

test("Firefox plays and solves", async (t) => {
  const browser = await launch({ browser: "firefox", executablePath: which("firefox-esr") });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const shows = (selector, wanted) =>
    until(() => page.$eval(selector, (found) => found.textContent), wanted);
  await page.goto(link("game gttt board 3x3 line 3\nb2"));
  await page.waitForSelector("body:not([inert])");
  await page.click('[data-name="b1"]');
  await shows("#turn", "2/2");
  await page.click("#hint");
  await shows("#message", /Black wins in 3 moves/);
});
