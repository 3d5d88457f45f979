// One request to a coordinator, repeated for as long as Trino's own clients would repeat it.
import { setTimeout as sleep } from "node:timers/promises";
import type { CookieJar } from "tough-cookie";
import { InputError } from "../../spec/input-error.js";

export interface Cluster {
  /** The scheme, host and port. */
  readonly origin: string;
  readonly headers: Readonly<Record<string, string>>;
  /** A gateway sets a cookie to keep a client with one coordinator. */
  readonly cookies?: CookieJar;
  /** How long a busy server is waited for. */
  readonly patienceMs?: number;
}

const BUSY = [429, 502, 503, 504];
/** As in Trino's Java client, each pause is this much longer than the last, for two minutes in all. */
const PAUSE_MS = 100;
const PATIENCE_MS = 120_000;
export const SILENCE_MS = 120_000;
/** A gateway may close a connection. Asking for a page again is safe, so it is tried this many times. */
const MOST_CONNECTIONS = 3;
/** After this many empty answers to a statement, the server is taken not to be a Trino coordinator. */
const MOST_EMPTY_STARTS = 10;

const ADVICE: Readonly<Record<number, string>> = {
  401: " Check the user, and TRINO_PASSWORD or TRINO_TOKEN.",
  403: " Check the user, and TRINO_PASSWORD or TRINO_TOKEN.",
  404: " Is this the coordinator, and has it kept running?",
};

/** A redirect is not followed, so the password or token goes to no other host. */
export async function send({ origin, headers, cookies }: Cluster, path: string, init: RequestInit) {
  const url = origin + path;
  const Cookie = await cookies?.getCookieString(url);
  const response = await fetch(url, {
    ...init,
    headers: { ...headers, ...(Cookie && { Cookie }) },
    redirect: "manual",
  });
  for (const cookie of response.headers.getSetCookie())
    await cookies?.setCookie(cookie, url, { ignoreError: true });
  return response;
}

/** The text of the answer. With a `statement` it is a POST, and otherwise a GET. */
export async function answerAt(
  cluster: Cluster,
  path: string,
  signal: AbortSignal | undefined,
  statement?: string,
): Promise<string> {
  const { origin, patienceMs = PATIENCE_MS } = cluster;
  const isStart = statement !== undefined;
  const deadline = Date.now() + patienceMs;
  let [connections, empty] = [0, 0];
  for (let tries = 1; ; tries++) {
    const silence = AbortSignal.timeout(SILENCE_MS);
    // A statement is not aborted: until it is answered, there is no address at which to cancel.
    const init = isStart
      ? { method: "POST", body: statement, signal: silence }
      : { signal: AbortSignal.any([silence, signal ?? silence]) };
    let pause = tries * PAUSE_MS;
    try {
      const response = await send(cluster, path, init);
      const { status, headers } = response;
      const text = status === 200 ? await response.text() : await response.body?.cancel();
      if (text?.trim()) return text;
      const answered = `Trino at ${origin} answered with ${status === 200 ? "an empty page" : `HTTP status ${status}`}`;
      if (status !== 200 && !BUSY.includes(status))
        throw new InputError(`${answered}.${ADVICE[status] ?? ""}`);
      if (status === 200 && isStart && ++empty === MOST_EMPTY_STARTS)
        throw new InputError(`${answered} ${empty} times. Check the host and port.`);
      const asked = askedPause(headers);
      if (asked > 0) pause = asked;
      if (Date.now() + pause > deadline) {
        const why = asked > 0 ? `asked for a wait of ${Math.ceil(asked / 1000)} seconds` : "stayed busy";
        throw new InputError(`${answered}, and ${why}. Try again later.`);
      }
    } catch (error) {
      // A TypeError is how fetch reports a failure of the network.
      if (!(error instanceof TypeError) || isStart || ++connections === MOST_CONNECTIONS) throw error;
    }
    await sleep(pause, null, { signal });
  }
}

/** Retry-After gives seconds or a date (RFC 9110). A date is by the server's clock, which may differ from ours. */
function askedPause(headers: Headers): number {
  const after = headers.get("retry-after") ?? "0";
  if (Number.isFinite(Number(after))) return 1000 * Number(after);
  return Date.parse(after) - (Date.parse(headers.get("date") ?? "") || Date.now()) || 0;
}
