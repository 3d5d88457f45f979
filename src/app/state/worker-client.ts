// The page's side of the worker.
import script from "generated:app-worker";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Control } from "../../counts/query/control.js";
import type { FileToRead } from "../worker/files.js";
import type {
  FromWorker,
  Problem,
  RequestInput,
  RequestName,
  RequestValue,
  ToWorker,
} from "../worker/messages.js";

export interface Settled<Value> {
  readonly value?: Value;
  readonly problem?: Problem;
  /** The user cancelled it. */
  readonly isStopped?: true;
}

const waiting = new Map<
  number,
  { settle: (outcome: Settled<unknown>) => void; onProgress: Control["onProgress"] }
>();
const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
let worker: Worker | undefined;
let requests = 0;

function endWorker(outcome: Settled<unknown>): void {
  worker?.terminate();
  worker = undefined;
  for (const { settle } of waiting.values()) settle(outcome);
  waiting.clear();
}

/** Stops all work at once, even in the middle of a pass. The next request starts a new worker. */
export const cancelWork = () => endWorker({ isStopped: true });

async function passBytes({ file, port }: FileToRead): Promise<void> {
  const bytes = await file.arrayBuffer().catch(() => null);
  port.postMessage(bytes, bytes ? [bytes] : []);
}

function post(message: ToWorker): void {
  if (!worker) {
    worker = new Worker(address);
    worker.onerror = (error) => endWorker({ problem: { kind: "bug", message: error.message, option: null } });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("file" in data) return passBytes(data);
      if ("share" in data) return waiting.get(data.id)?.onProgress?.(data.share);
      waiting.get(data.id)?.settle(data);
      waiting.delete(data.id);
    };
  }
  worker.postMessage(message);
}

/** A request whose signal is aborted never settles. */
export function askWorker<Name extends RequestName>(
  name: Name,
  input: RequestInput<Name>,
  { signal, onProgress }: Control = {},
): Promise<Settled<RequestValue<Name>>> {
  const id = ++requests;
  signal?.addEventListener("abort", () => waiting.delete(id) && post({ id }));
  return new Promise((settle) => {
    waiting.set(id, { settle: settle as (outcome: Settled<unknown>) => void, onProgress });
    post({ id, name, input });
  });
}

export interface Requested<Value> extends Settled<Value> {
  readonly isPending: boolean;
  /** How much is done, where the work can tell. */
  readonly share?: number;
  /** What the request before this one gave, to show while this one is pending. */
  readonly earlier?: Settled<Value>;
  retry(): void;
}

/** Asks whenever `input` changes and has then rested for `delay` milliseconds. Null asks nothing. */
export function useRequest<Name extends RequestName>(
  name: Name,
  input: RequestInput<Name> | null,
  delay = 0,
): Requested<RequestValue<Name>> {
  const [done, setDone] = useState<{ key: string; outcome: Settled<RequestValue<Name>> }>();
  const [progress, setProgress] = useState<{ key: string; share: number }>();
  const key = JSON.stringify(input);
  const isPending = input !== null && done?.key !== key;
  // After a time with no request, the last outcome may be of another file or another job.
  const isRecent = useRef(false);
  if (!isPending) isRecent.current = input !== null;
  useEffect(() => {
    if (!isPending) return;
    const controller = new AbortController();
    const control = { signal: controller.signal, onProgress: (share: number) => setProgress({ key, share }) };
    const timer = setTimeout(
      async () => setDone({ key, outcome: await askWorker(name, input, control) }),
      delay,
    );
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key, isPending]);
  return {
    ...(done?.key === key && done.outcome),
    isPending,
    share: progress?.key === key ? progress.share : undefined,
    earlier: isPending && isRecent.current ? done?.outcome : undefined,
    retry: () => setDone(undefined),
  };
}
