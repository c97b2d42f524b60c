// Runs the engine, one job at a time.
import start, { serve } from "../dist/engine/kifu_web.js";
import type { FromWorker, News, ToWorker } from "./protocol";

let started: Promise<unknown> | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

async function receive(message: ToWorker): Promise<void> {
  try {
    if ("module" in message) {
      started = start({ module_or_path: message.module });
    } else {
      await started;
      send(JSON.parse(serve(message.request, message.bytes)) as FromWorker);
    }
  } catch (error) {
    send({ crashed: String(error) });
  }
}

Object.assign(globalThis, { notify: (news: string): void => { send({ news: JSON.parse(news) as News }); } });
addEventListener("message", (event: MessageEvent<ToWorker>) => void receive(event.data));
