// Trino's client protocol: POST the statement, then GET each `nextUri` until there is none.
import type { Control } from "../../counts/query/control.js";
import { InputError } from "../../spec/input-error.js";
import { runningQuery } from "../files/clean-up.js";
import { Overflow } from "../sql/relation.js";
import { answerAt, type Cluster, SILENCE_MS, send } from "./request.js";

interface Page {
  readonly id?: string;
  readonly nextUri?: string;
  readonly columns?: readonly { readonly name: string; readonly type: string }[];
  readonly data?: readonly unknown[][];
  readonly stats?: { readonly state?: string; readonly progressPercentage?: number };
  readonly error?: { readonly message?: string; readonly errorName?: string };
}

const CANCEL_MS = 2000;

export const runStatement = (cluster: Cluster, sql: string, control: Control) =>
  runningQuery("server", pagesOf(cluster, sql, control));

async function pagesOf(
  cluster: Cluster,
  sql: string,
  { signal, onProgress }: Control,
): Promise<{ columns: NonNullable<Page["columns"]>; rows: unknown[][] }> {
  const { origin } = cluster;
  signal?.throwIfAborted();
  let next: URL | undefined;

  async function pageAt(path: string, statement?: string): Promise<Page> {
    try {
      return pageIn(await answerAt(cluster, path, signal, statement), origin);
    } catch (error) {
      const what = next ? "Lost the connection, in mid-query, to" : "Cannot reach";
      const message =
        error instanceof InputError
          ? error.message
          : `${what} Trino at ${origin} ${reasonOf(error as Error)}`;
      throw new InputError(
        message + (next && next.origin !== new URL(origin).origin ? otherHostAdvice(next) : ""),
      );
    }
  }

  let columns: Page["columns"];
  const rows: unknown[][] = [];
  try {
    let page = await pageAt("/v1/statement", sql);
    for (;;) {
      next = page.nextUri ? new URL(page.nextUri) : undefined;
      if (page.error) throw failure(page.error);
      columns ??= page.columns;
      for (const row of page.data ?? []) rows.push(row);
      onProgress?.((page.stats?.progressPercentage ?? 0) / 100);
      if (!next) break;
      page = await pageAt(pathOf(next));
    }
    if (!columns || page.stats?.state === "FAILED")
      throw new InputError(`The server at ${origin} ended the query without a result.`);
    return { columns, rows };
  } catch (error) {
    const cancel = { method: "DELETE", signal: AbortSignal.timeout(CANCEL_MS) };
    if (next) await send(cluster, pathOf(next), cancel).catch(() => null);
    signal?.throwIfAborted();
    throw error;
  }
}

const otherHostAdvice = ({ origin }: URL) =>
  ` The likely cause: its nextUri continues the query at another host, ${origin}, and only the host in the address is contacted. ` +
  "If you trust that host, put it in the address. Or have the gateway forward the query's pages, with http-server.process-forwarded=true on the coordinator.";

/** Only the path of a `nextUri` is followed, so the password or token goes to no other host. */
const pathOf = ({ pathname, search }: URL) => pathname + search;

function pageIn(text: string, origin: string): Page {
  try {
    const page: Page = JSON.parse(text);
    if (typeof page.id === "string" && (!page.nextUri || URL.canParse(page.nextUri))) return page;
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
