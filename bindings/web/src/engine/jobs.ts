// The types of the engine's jobs by name, and of the messages between the page and a worker.
import type { PageJob, PageJobResult, PageReply, ProgressReport } from "./protocol";

type KeyOfEach<Union> = Union extends unknown ? keyof Union : never;

export type JobName = KeyOfEach<PageJob>;
export type JobArguments<Name extends JobName> = Extract<PageJob, Record<Name, unknown>>[Name];
export type JobResult<Name extends JobName> = Extract<PageJobResult, Record<Name, unknown>>[Name];

/** A worker is sent the compiled engine once, and then one request at a time. */
export type ToWorker = { module: WebAssembly.Module } | { request: string; bytes: Uint8Array };
export type FromWorker = PageReply | { progress: ProgressReport } | { crashed: string };
