// Times the playground's first board, and takes the README's picture of it.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const root = new URL("..", import.meta.url);
const record = readFileSync(new URL("examples/quantum-reversi/problem.kifr", root), "utf8");
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
const times = [];
for (let run = 0; run < 9; run += 1) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 600 }, locale: "en" });
  await page.goto(
    `${root}bindings/web/dist/index.html#record=${encodeURIComponent(record)}&turn=7`,
    { waitUntil: "commit" },
  );
  times.push(
    await (
      await page.waitForFunction(() => document.querySelector("#cells button") && performance.now())
    ).jsonValue(),
  );
  if (run === 0 && process.env.UPDATE_FIGURES) {
    await page.waitForSelector(".Keyword");
    await page.screenshot({ path: new URL("book/src/figures/playground.png", root).pathname });
  }
  await page.close();
}
await browser.close();
console.log(
  `first board: ${Math.round(times.sort((one, other) => one - other)[4])} ms, the median of ${times.length}`,
);
