// The engine in its workers. It keeps nothing, so a worker can be ended at any time.
import { element } from "./dom";
import { unpack } from "./packing";
import type { FromWorker, Jobs, News, ToWorker } from "./protocol";
import { isJapanese, say } from "./words";

declare const WORKER: string;

/** The error of a job that was ended on purpose. */
export class Stopped extends Error {}

interface Waiting {
  message: ToWorker;
  resolve: (result: never) => void;
  reject: (error: Error) => void;
  onNews?: (news: News) => void;
}

const source = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
let compiled: Promise<WebAssembly.Module> | undefined;

export class Engine {
  private worker?: Promise<Worker>;
  /** The first is in hand. */
  private readonly jobs: Waiting[] = [];
  private latest: Promise<unknown> = Promise.resolve();

  /** Rejects with an error whose message is for the user. */
  ask<Name extends keyof Jobs>(name: Name, job: Jobs[Name][0], more: { bytes?: Uint8Array; onNews?: (news: News) => void } = {}): Promise<Jobs[Name][1]> {
    // Half of a surrogate pair is not text.
    const whole = (_: string, value: unknown): unknown => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value);
    const request = JSON.stringify({ japanese: isJapanese(), job: { [name]: job } }, whole);
    const result = new Promise<Jobs[Name][1]>((resolve, reject) => {
      const message = { request, bytes: more.bytes ?? new Uint8Array() };
      if (this.jobs.push({ message, resolve, reject, onNews: more.onNews }) === 1) this.next();
    });
    this.latest = result.catch(() => undefined);
    return result;
  }

  /** Settles when the jobs that have been asked for so far have. */
  idle(): Promise<unknown> {
    return this.latest;
  }

  /** Ends every job. */
  stop(): void {
    if (this.jobs.length > 0) this.retire();
    for (const job of this.jobs.splice(0)) job.reject(new Stopped());
  }

  private retire(): void {
    this.worker?.then((worker) => { worker.onmessage = null; worker.terminate(); }, () => undefined);
    this.worker = undefined;
  }

  private next(): void {
    const [job] = this.jobs;
    if (!job) return;
    (this.worker ??= this.spawn()).then(
      (worker) => {
        if (this.jobs[0] !== job) return;
        worker.onmessage = (event: MessageEvent<FromWorker>): void => { this.receive(job, event.data); };
        worker.onerror = (): void => { this.receive(job, { crashed: "" }); };
        worker.postMessage(job.message);
      },
      () => { this.receive(job, { refused: say("oldBrowser") }); },
    );
  }

  private async spawn(): Promise<Worker> {
    compiled ??= unpack(element("engine").textContent).then((bytes) => WebAssembly.compile(bytes));
    const worker = new Worker(source);
    worker.postMessage({ module: await compiled } satisfies ToWorker);
    return worker;
  }

  private receive(job: Waiting, reply: FromWorker): void {
    if (this.jobs[0] !== job) return;
    if ("news" in reply) return job.onNews?.(reply.news);
    if ("crashed" in reply) this.retire();
    if ("done" in reply) job.resolve(reply.done as never);
    else job.reject(new Error("refused" in reply ? reply.refused : say("crashed")));
    this.jobs.shift();
    this.next();
  }
}

/** For what takes a moment. */
export const quick = new Engine();
/** For judging the text's claims as it is written. */
export const checker = new Engine();
