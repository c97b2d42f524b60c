// Jobs that may take long. Each kind runs in a worker of its own, and is in the state while it does.
import { Engine, type JobOptions } from "../engine/engine";
import type { JobArguments, JobName, JobResult } from "../engine/jobs";
import type { ProgressReport } from "../engine/protocol";
import type { RunningSearch, SearchKind } from "./state";
import { getState, update } from "./store";

/** How long a worker with no job keeps its memory for the next one, in milliseconds. */
const IDLE_TIME = 15_000;

const engines = new Map<SearchKind, Engine>();
/** The job that was last started for each kind, which is the one that the state speaks of. */
const latestJobs = new Map<SearchKind, unknown>();

function setRunning(kind: SearchKind, search?: RunningSearch): void {
  update({ searches: { ...getState().searches, [kind]: search } });
}

/** Runs a job in place of any other of its kind. If it is stopped, it rejects with a `StoppedError`. */
export async function runSearch<Name extends JobName>(
  kind: SearchKind,
  name: Name,
  job: JobArguments<Name>,
  options: JobOptions = {},
): Promise<JobResult<Name>> {
  const engine = engines.get(kind) ?? new Engine();
  engines.set(kind, engine);
  engine.stop();
  latestJobs.set(kind, job);

  const start = performance.now();
  setRunning(kind, { start, doing: "" });
  const onProgress = (report: ProgressReport): void => {
    setRunning(kind, { start, doing: report.doing });
    options.onProgress?.(report);
  };
  try {
    return await engine.ask(name, job, { ...options, onProgress });
  } finally {
    if (latestJobs.get(kind) === job) setRunning(kind, undefined);
    setTimeout(() => {
      if (latestJobs.get(kind) === job) engine.release();
    }, IDLE_TIME);
  }
}

export function isSearching(kind: SearchKind): boolean {
  return getState().searches[kind] !== undefined;
}

export function stopSearch(kind: SearchKind): void {
  engines.get(kind)?.stop();
}

export function stopAllSearches(): void {
  for (const engine of engines.values()) engine.stop();
}
