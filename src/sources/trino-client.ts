// Trino's client protocol: POST the statement, then GET each `nextUri` until there is none.
import { setTimeout as sleep } from "node:timers/promises";
import type { Control } from "../counts/control.js";
import { InputError } from "../spec/input-error.js";
import { Overflow } from "./relation.js";

export interface Cluster {
  /** The scheme, host and port. */
  readonly origin: string;
  readonly headers: Readonly<Record<string, string>>;
}

interface Page {
  readonly id?: string;
  readonly nextUri?: string;
  readonly columns?: readonly { readonly name: string; readonly type: string }[];
  readonly data?: readonly unknown[][];
  readonly stats?: { readonly state?: string; readonly progressPercentage?: number };
  readonly error?: { readonly message?: string; readonly errorName?: string };
}

/** The protocol asks for another try after these, 50 to 100 ms later or as Retry-After says. */
const BUSY = [429, 502, 503, 504];
const MOST_TRIES = 20;
const SILENCE_MS = 120_000;
const CANCEL_MS = 2000;

export async function runStatement(
  { origin, headers }: Cluster,
  sql: string,
  { signal, onProgress }: Control,
): Promise<{ columns: NonNullable<Page["columns"]>; rows: unknown[][] }> {
  const send = (url: string, init: RequestInit, limitMs: number) =>
    fetch(url, { ...init, headers, redirect: "error", signal: init.signal ?? AbortSignal.timeout(limitMs) });

  async function pageAt(url: string, init: RequestInit = {}): Promise<Page> {
    for (let tries = 1; ; tries++) {
      const response = await send(url, init, SILENCE_MS);
      if (response.status === 200) return (await response.json()) as Page;
      await response.body?.cancel();
      if (!BUSY.includes(response.status) || tries === MOST_TRIES) {
        const advice = [401, 403].includes(response.status)
          ? " Check the user, and TRINO_PASSWORD or TRINO_TOKEN."
          : "";
        throw new InputError(`Trino at ${origin} answered with HTTP status ${response.status}.${advice}`);
      }
      await sleep(1000 * Math.min(10, Number(response.headers.get("retry-after"))) || 100, null, { signal });
    }
  }

  signal?.throwIfAborted();
  let next: string | undefined;
  let columns: Page["columns"];
  const rows: unknown[][] = [];
  try {
    // The first request is not aborted: until it is answered, there is no address at which to cancel.
    let page = await pageAt(`${origin}/v1/statement`, { method: "POST", body: sql });
    for (;;) {
      next = page.nextUri && new URL(page.nextUri).pathname;
      if (page.error) throw failure(page.error);
      columns ??= page.columns;
      for (const row of page.data ?? []) rows.push(row);
      onProgress?.((page.stats?.progressPercentage ?? 0) / 100);
      if (!next) break;
      // Only the path is followed, so that the secret goes to no other host than the one named.
      const silence = AbortSignal.timeout(SILENCE_MS);
      page = await pageAt(origin + next, { signal: signal ? AbortSignal.any([signal, silence]) : silence });
    }
    if (!columns || page.stats?.state === "FAILED")
      throw new InputError(`The server at ${origin} ended the query without a result.`);
    return { columns, rows };
  } catch (error) {
    if (next) await send(origin + next, { method: "DELETE" }, CANCEL_MS).catch(() => null);
    signal?.throwIfAborted();
    if (error instanceof InputError || error instanceof Overflow) throw error;
    const { cause, name } = error as Error & { cause?: { code?: string; message?: string } };
    const what = next ? "Lost the connection, in mid-query, to" : "Cannot reach";
    throw new InputError(
      `${what} Trino at ${origin} (${cause?.code ?? cause?.message ?? name}). There is no result.`,
    );
  }
}

function failure({ message = "", errorName = "" }: NonNullable<Page["error"]>): Error {
  if (/Unable to cast .* to bigint|Out of range for bigint/i.test(message)) return new Overflow(message);
  return new InputError(`Trino stopped the query (${errorName}): ${message.replace(/^line \d+:\d+: /, "")}`);
}
