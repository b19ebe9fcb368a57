// Sends requests to the engine. Each is whole in itself, so any idle worker can take it.

import { unpack } from "../keep/packed";
import type { Notice, Requests } from "./protocol";
import type { Job, Outcome } from "./worker";

const USUAL_SECONDS = 10;
/** How long past its time limit the engine may take to stop by itself. */
const GRACE_SECONDS = 10;
/** The engine reads its clock about this often in a second of proving, on a modest computer. */
const READINGS_PER_SECOND = 4000;
/** Work that is counted may take this many times as long before it is taken to be stuck. */
const SLOWEST_MACHINE = 100;
const MOST_IDLE = 2;
/** WebAssembly never gives memory back, so a worker that has grown past this is let go. */
const MOST_IDLE_BYTES = 96 << 20;
const OUT_OF_MEMORY = "This ran out of memory: the memory limit of the page was reached.";

type Notices = [Notice, ...Notice[]];

/** The engine understood the request, and says why it has no answer. */
export class Refusal extends Error {
  constructor(
    readonly problem: Notice,
    /** Further errors in the same text. */
    readonly others: Notice[] = [],
  ) {
    super(problem.message);
  }
}

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
const idle: Worker[] = [new Worker(script)];
const compiled = compileEngine();

async function compileEngine(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await unpack("#engine").arrayBuffer());
}

interface Options {
  signal?: AbortSignal;
  seconds?: number;
  /** Has `seconds` stand for an amount of work, so that the reply is the same however busy the machine is. */
  isCounted?: boolean;
  file?: Uint8Array;
  /** Takes each part of the reply that the engine sends ahead of the rest. */
  onPart?: (part: unknown) => void;
}

export async function ask<Name extends keyof Requests>(
  name: Name,
  details: Requests[Name]["details"],
  { signal, seconds = USUAL_SECONDS, isCounted = false, file = new Uint8Array(), onPart }: Options = {},
): Promise<Requests[Name]["reply"]> {
  const request = { ask: name, details, seconds, readings_per_second: isCounted ? READINGS_PER_SECOND : null };
  const job = { module: await compiled, request: JSON.stringify(request), file };
  const allowed = isCounted ? seconds * SLOWEST_MACHINE : seconds;
  signal?.throwIfAborted();
  const reply: { ok: Requests[Name]["reply"] } | { errors: Notices } = JSON.parse(
    await perform(job, allowed, signal, onPart),
  );
  if ("errors" in reply) throw new Refusal(reply.errors[0], reply.errors.slice(1));
  return reply.ok;
}

function perform(job: Job, seconds: number, signal?: AbortSignal, onPart?: Options["onPart"]): Promise<string> {
  const worker = idle.pop() ?? new Worker(script);
  return new Promise((resolve, reject) => {
    const release = (isReusable: boolean) => {
      clearTimeout(watchdog);
      signal?.removeEventListener("abort", cancel);
      worker.onmessage = worker.onerror = null;
      if (isReusable && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
    };
    const fail = (error: unknown) => {
      release(false);
      reject(error);
    };
    const cancel = () => fail(signal?.reason);
    const overrun = () => fail(new Error(`The time limit of ${seconds} s was reached.`));
    const watchdog = setTimeout(overrun, (seconds + GRACE_SECONDS) * 1000);
    signal?.addEventListener("abort", cancel);
    worker.onerror = () => fail(new Error("This browser could not start the engine."));
    worker.onmessage = ({ data: outcome }: MessageEvent<Outcome | string>) => {
      if (typeof outcome === "string") return onPart?.(JSON.parse(outcome));
      if ("crash" in outcome) {
        return fail(new Error(outcome.isOutOfMemory ? OUT_OF_MEMORY : `The engine stopped (${outcome.crash}).`));
      }
      release(outcome.memoryBytes <= MOST_IDLE_BYTES);
      resolve(outcome.reply);
    };
    worker.postMessage(job);
  });
}
