// The worker for what may take long. It shows its progress, and can be stopped.
import { element, stones } from "./dom";
import { Engine } from "./engine";
import { onClick, tell } from "./news";
import type { Jobs, News } from "./protocol";
import { say } from "./words";

/** A job that is over sooner shows no progress. In milliseconds. */
const PATIENCE = 300;

const engine = new Engine();
let clock: number | undefined;

/** Runs a job in place of the one in hand. */
export async function think<Name extends keyof Jobs>(name: Name, job: Jobs[Name][0], onNews?: (news: News) => void): Promise<Jobs[Name][1]> {
  stopThinking();
  const start = performance.now();
  let doing = say("thinking");
  const own = (clock = window.setInterval(() => {
    element("busy").hidden = false;
    element("doing").replaceChildren(stones(`${doing} · ${Math.floor((performance.now() - start) / 1000)} ${say("seconds")}`));
  }, PATIENCE));
  try {
    return await engine.ask(name, job, { onNews: (news) => { ({ doing } = news); onNews?.(news); } });
  } finally {
    if (clock === own) stopThinking();
  }
}

export function stopThinking(): void {
  engine.stop();
  clearInterval(clock);
  element("busy").hidden = true;
}

onClick("stop", () => {
  stopThinking();
  tell(say("stopped"));
});
