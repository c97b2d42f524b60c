// The engine in its workers. It keeps nothing between jobs, so a worker can be ended at any time.
import { XzReadableStream } from "xz-decompress";
import { bytesOfBase64 } from "../page/compression";
import { element } from "../page/dom";
import type { FromWorker, JobArguments, JobName, JobResult, ToWorker } from "./jobs";
import type { ProgressReport } from "./protocol";
import { isJapanese, say } from "../words/language";

/** The script of a worker, which the bundler puts in. */
declare const WORKER: string;

/** The error of a job that was ended on purpose. */
export class StoppedError extends Error {}

export interface JobOptions {
  /** The bytes of a file that goes with the job. */
  bytes?: Uint8Array;
  onProgress?: (report: ProgressReport) => void;
}

interface PendingJob {
  name: JobName;
  message: ToWorker;
  resolve: (result: never) => void;
  reject: (error: Error) => void;
  onProgress?: (report: ProgressReport) => void;
}

const workerAddress = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
/** The engine is compiled once, for all the workers. */
let compiledEngine: Promise<WebAssembly.Module> | undefined;

/** Compiles the engine, which the page holds as xz in base64. */
async function compileEngine(): Promise<WebAssembly.Module> {
  const packed = new Blob([bytesOfBase64(element("engine").textContent)]);
  const unpacked = new Response(new XzReadableStream(packed.stream()));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

async function startWorker(): Promise<Worker> {
  compiledEngine ??= compileEngine();
  const worker = new Worker(workerAddress);
  worker.postMessage({ module: await compiledEngine } satisfies ToWorker);
  return worker;
}

/** Replaces each half of a surrogate pair that stands alone, since the engine takes only text. */
function withoutLoneSurrogates(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

/** One worker, and the queue of its jobs. */
export class Engine {
  private worker?: Promise<Worker>;
  /** The first job is the one that is running. */
  private readonly jobs: PendingJob[] = [];
  private lastJobSettled: Promise<unknown> = Promise.resolve();

  /** Runs a job after those before it. It rejects with an error whose message is for the user. */
  ask<Name extends JobName>(
    name: Name,
    job: JobArguments<Name>,
    options: JobOptions = {},
  ): Promise<JobResult<Name>> {
    const request = JSON.stringify(
      { japanese: isJapanese(), job: { [name]: job } },
      withoutLoneSurrogates,
    );
    const message = { request, bytes: options.bytes ?? new Uint8Array() };
    const result = new Promise<JobResult<Name>>((resolve, reject) => {
      this.jobs.push({ name, message, resolve, reject, onProgress: options.onProgress });
    });
    if (this.jobs.length === 1) this.startNextJob();
    this.lastJobSettled = result.catch(() => undefined);
    return result;
  }

  /** Settles when all the jobs that have been asked for so far have settled. */
  idle(): Promise<unknown> {
    return this.lastJobSettled;
  }

  /** Gives the worker's memory back, unless it has a job. The next job starts another worker. */
  release(): void {
    if (this.jobs.length === 0) this.endWorker();
  }

  /** Ends every job, each with a `StoppedError`. */
  stop(): void {
    if (this.jobs.length > 0) this.endWorker();
    for (const job of this.jobs.splice(0)) job.reject(new StoppedError());
  }

  private endWorker(): void {
    const end = (worker: Worker): void => {
      worker.onmessage = null;
      worker.terminate();
    };
    this.worker?.then(end, () => undefined);
    this.worker = undefined;
  }

  private startNextJob(): void {
    const [job] = this.jobs;
    if (!job) return;
    this.worker ??= startWorker();
    this.worker.then(
      (worker) => {
        // The job may have been stopped while the worker was starting.
        if (this.jobs[0] !== job) return;
        worker.onmessage = (event: MessageEvent<FromWorker>): void => {
          this.receive(job, event.data);
        };
        worker.onerror = (): void => {
          this.receive(job, { crashed: "" });
        };
        worker.postMessage(job.message);
      },
      () => {
        this.receive(job, { refused: say("oldBrowser") });
      },
    );
  }

  private receive(job: PendingJob, message: FromWorker): void {
    if (this.jobs[0] !== job) return;
    if ("progress" in message) {
      job.onProgress?.(message.progress);
      return;
    }
    if ("done" in message) {
      const resultsByName = message.done as Record<JobName, never>;
      job.resolve(resultsByName[job.name]);
    } else if ("refused" in message) {
      job.reject(new Error(message.refused));
    } else {
      this.endWorker();
      job.reject(new Error(say("crashed")));
    }
    this.jobs.shift();
    this.startNextJob();
  }
}

/** The engine for jobs that take only a moment. */
export const quickEngine = new Engine();
/** The engine that judges the text's claims as it is written. */
export const checkingEngine = new Engine();
