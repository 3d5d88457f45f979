// Ending early. The task is asked to stop, and if it lingers the process ends without it.
import { closeSync } from "node:fs";
import { runningQueries } from "../sources/files/clean-up.js";
import { EXIT } from "./exit-status.js";
import { STOP_SIGNALS } from "./signals.js";

/** How long the task gets to end by itself. */
const PATIENCE_MS = 300;
/** How long a slow server gets to cancel its query. */
const SERVER_MS = 5000;
/** How long DuckDB gets, or a read from a pipe. */
const THREADS_MS = 700;

/** `process.exit` would wait for a query that is still being planned, or for a silent pipe. A shell reports this end as 130 too. */
function endBySignal(): void {
  process.emit("exit", EXIT.interrupted);
  process.removeAllListeners("SIGINT").kill(process.pid, "SIGINT");
}

export function listenForStop(onStop: () => void) {
  const controller = new AbortController();
  let stoppedAt = 0;

  function stop(): void {
    if (controller.signal.aborted) return;
    stoppedAt = Date.now();
    controller.abort();
    onStop();
    process.exitCode = EXIT.interrupted;
    // Node might say that it waits for a debugger, by which it means the watcher.
    process.once("exit", () => closeSync(2));
    setInterval(stopNow, PATIENCE_MS).unref();
    setTimeout(() => process.exit(EXIT.interrupted), SERVER_MS).unref();
  }

  /** The watcher calls this too, perhaps in the middle of a computation. Temporary files and drafts are removed at exit. */
  function stopNow(): void {
    // If the signal has not been handled yet, the thread is computing, and any read that is listed is long over.
    const isReading = controller.signal.aborted && process.getActiveResourcesInfo().includes("FSReqCallback");
    stop();
    if (runningQueries.server > 0) return;
    if (runningQueries.local === 0 && !isReading) process.exit(EXIT.interrupted);
    // On Windows, a process that signals itself exits with 1, which a gate reads as "exceeds".
    if (Date.now() - stoppedAt > THREADS_MS && process.platform !== "win32") endBySignal();
  }

  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return { signal: controller.signal, stopNow };
}
