// The playground in WebKit, the engine of Safari and of every browser on an iPhone. It is driven
// through WebDriver, and served over HTTP as a hosted copy is.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { NOUGHTS, playground, until } from "./harness.js";

/** Serves the playground on this machine, and gives the server with its port. */
async function serve() {
  const server = createServer((_, response) => {
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(readFileSync(fileURLToPath(playground)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, port: server.address().port };
}

/** Starts WebKit on a screen of its own, and gives a function that sends its session a command. */
async function startWebKit(t) {
  const { server: placeholder, port } = await serve();
  await once(placeholder.close(), "close");
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const send = async (method, path, body) => {
    const address = `http://127.0.0.1:${port}${path}`;
    const { value } = await (await fetch(address, { method, body: JSON.stringify(body) })).json();
    assert.ok(!value?.error, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };
  t.after(() => process.kill(-driver.pid));
  await until(async () => (await send("GET", "/status")).ready, true);
  const { sessionId } = await send("POST", "/session", { capabilities: {} });
  return (path, body = {}) => send("POST", `/session/${sessionId}${path}`, body);
}

test("WebKit answers a question against the computer, keeps it, and makes a link", async (t) => {
  const { server, port } = await serve();
  t.after(() => server.close().closeAllConnections());
  const command = await startWebKit(t);
  const click = (selector) =>
    until(async () => {
      const found = await command("/element", { using: "css selector", value: selector });
      return command(`/element/${Object.values(found)[0]}/click`);
    }, null);
  const shows = (selector, wanted) => {
    const script =
      "const one = document.querySelector(arguments[0]); return one.value || one.textContent";
    return until(() => command("/execute/sync", { script, args: [selector] }), wanted);
  };

  const sheet = encodeURIComponent(`${NOUGHTS}b2 b1\ngoal win in 3\n`);
  await command("/url", { url: `http://127.0.0.1:${port}/#record=${sheet}` });
  await shows("#message", /^Your turn/);
  await click('[data-name="a1"]');
  await shows("#message", /^Right! .*The computer played c3/);
  await command("/refresh");
  await shows("#message", /^Right! /);
  await click("#share");
  await shows("#link", new RegExp(`^http://127.0.0.1:${port}/#kifu=[\\w-]+$`));
});
