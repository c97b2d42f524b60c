// Jobs that may take long. One runs at a time, shows its progress, and can be stopped.
import { element, stones } from "./dom";
import { Engine } from "./engine";
import type { JobArguments, JobName, JobResult } from "./jobs";
import { onClick, showMessage } from "./messages";
import type { ProgressReport } from "./protocol";
import { say } from "./words";

/** The milliseconds between two updates of the progress. A job that is over sooner shows none. */
const PROGRESS_INTERVAL = 300;

const engine = new Engine();
/** The timer that shows the progress of the latest job. */
let progressTimer: number | undefined;

/** Runs a job in place of the one that is running. */
export async function runLongJob<Name extends JobName>(
  name: Name,
  job: JobArguments<Name>,
  onReport?: (report: ProgressReport) => void,
): Promise<JobResult<Name>> {
  stopLongJob();
  const start = performance.now();
  let doing = say("thinking");
  const showProgress = (): void => {
    const seconds = Math.floor((performance.now() - start) / 1000);
    element("busy").hidden = false;
    element("doing").replaceChildren(stones(`${doing} · ${seconds} ${say("seconds")}`));
  };
  const onProgress = (report: ProgressReport): void => {
    doing = report.doing;
    onReport?.(report);
  };
  const timer = window.setInterval(showProgress, PROGRESS_INTERVAL);
  progressTimer = timer;
  try {
    return await engine.ask(name, job, { onProgress });
  } finally {
    // If another job has taken this one's place, the progress on show is that job's.
    if (progressTimer === timer) stopLongJob();
  }
}

export function stopLongJob(): void {
  engine.stop();
  clearInterval(progressTimer);
  element("busy").hidden = true;
}

onClick("stop", () => {
  stopLongJob();
  showMessage(say("stopped"));
});
