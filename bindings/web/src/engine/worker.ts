// The script of a worker, which runs the engine on one job at a time.
import start, { serve } from "../../dist/engine/kifu_web.js";
import type { FromWorker, ToWorker } from "./jobs";
import type { PageReply, ProgressReport } from "./protocol";

let started: Promise<unknown> | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

/** The engine calls this by name, with each report of its progress in JSON. */
function notify(report: string): void {
  send({ progress: JSON.parse(report) as ProgressReport });
}

async function receive(message: ToWorker): Promise<void> {
  try {
    if ("module" in message) {
      started = start({ module_or_path: message.module });
    } else {
      await started;
      send(JSON.parse(serve(message.request, message.bytes)) as PageReply);
    }
  } catch (error) {
    send({ crashed: String(error) });
  }
}

Object.assign(globalThis, { notify });
addEventListener("message", (event: MessageEvent<ToWorker>) => void receive(event.data));
