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
/** A page can safely be asked for again, which gets past a connection that a gateway has closed. */
const MOST_CONNECTIONS = 3;
const PAUSE_MS = 100;
const SILENCE_MS = 120_000;
const CANCEL_MS = 2000;
const LONGEST_WAIT_S = 30;

const ADVICE: Readonly<Record<number, string>> = {
  401: " Check the user, and TRINO_PASSWORD or TRINO_TOKEN.",
  403: " Check the user, and TRINO_PASSWORD or TRINO_TOKEN.",
  404: " Is this the coordinator, and has it kept running?",
};

export async function runStatement(
  { origin, headers }: Cluster,
  sql: string,
  { signal, onProgress }: Control,
): Promise<{ columns: NonNullable<Page["columns"]>; rows: unknown[][] }> {
  // A redirect is not followed, and of a `nextUri` only the path is, so the secret goes to no other host.
  const send = (path: string, init: RequestInit) =>
    fetch(origin + path, { ...init, headers, redirect: "manual" });

  async function pageAt(path: string, init: RequestInit): Promise<Page> {
    for (let tries = 1; ; tries++) {
      const silence = AbortSignal.timeout(SILENCE_MS);
      const response = await send(path, {
        ...init,
        signal: AbortSignal.any([silence, init.signal ?? silence]),
      });
      if (response.status === 200) return pageIn(await response.text(), origin);
      await response.body?.cancel();
      if (!BUSY.includes(response.status) || tries === MOST_TRIES) {
        const advice = ADVICE[response.status] ?? "";
        throw new InputError(`Trino at ${origin} answered with HTTP status ${response.status}.${advice}`);
      }
      const asked = 1000 * Math.min(LONGEST_WAIT_S, Number(response.headers.get("retry-after")));
      await sleep(asked > 0 ? asked : PAUSE_MS, null, { signal });
    }
  }

  async function nextPage(path: string): Promise<Page> {
    for (let tries = 1; ; tries++) {
      try {
        return await pageAt(path, { signal });
      } catch (error) {
        // This is how fetch reports a failure of the network.
        if (!(error instanceof TypeError) || tries === MOST_CONNECTIONS) throw error;
        await sleep(PAUSE_MS, null, { signal });
      }
    }
  }

  signal?.throwIfAborted();
  let next: string | undefined;
  let columns: Page["columns"];
  const rows: unknown[][] = [];
  try {
    // The first request is not aborted: until it is answered, there is no address at which to cancel.
    let page = await pageAt("/v1/statement", { method: "POST", body: sql });
    for (;;) {
      next = page.nextUri && pathOf(new URL(page.nextUri));
      if (page.error) throw failure(page.error);
      columns ??= page.columns;
      for (const row of page.data ?? []) rows.push(row);
      onProgress?.((page.stats?.progressPercentage ?? 0) / 100);
      if (!next) break;
      page = await nextPage(next);
    }
    if (!columns || page.stats?.state === "FAILED")
      throw new InputError(`The server at ${origin} ended the query without a result.`);
    return { columns, rows };
  } catch (error) {
    if (next)
      await send(next, { method: "DELETE", signal: AbortSignal.timeout(CANCEL_MS) }).catch(() => null);
    signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    const what = next ? "Lost the connection, in mid-query, to" : "Cannot reach";
    throw new InputError(`${what} Trino at ${origin} ${reasonOf(error as Error)}`);
  }
}

const pathOf = ({ pathname, search }: URL) => pathname + search;

function pageIn(text: string, origin: string): Page {
  try {
    const page: Page = JSON.parse(text);
    if (typeof page.id === "string") return page;
  } catch {
    // The text is not quoted: a gateway's page may repeat the request's headers.
  }
  throw new InputError(`The server at ${origin} does not answer as Trino does. Check the host and port.`);
}

function reasonOf({ cause, name }: Error): string {
  const { code, message } = (cause ?? {}) as { code?: string; message?: string };
  if (name === "TimeoutError") return `(no answer for ${SILENCE_MS / 1000} seconds). There is no result.`;
  const advice = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(code ?? "")
    ? "To trust a private certificate, name its file in NODE_EXTRA_CA_CERTS."
    : "There is no result.";
  return `(${code ?? message ?? name}). ${advice}`;
}

function failure({ message = "", errorName = "" }: NonNullable<Page["error"]>): Error {
  const Failure = /Unable to cast .* to bigint|Out of range for bigint/i.test(message)
    ? Overflow
    : InputError;
  return new Failure(`Trino stopped the query (${errorName}): ${message.replace(/^line \d+:\d+: /, "")}`);
}
