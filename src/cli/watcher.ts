// Node handles a signal only between computations, and one computation may take minutes. So a second thread listens for
// Ctrl-C, and shows that work goes on, whatever the main thread is doing. No statistic needs to know of it.
import type { writeSync } from "node:fs";
import type { Session } from "node:inspector";
import type { runInThisContext } from "node:vm";
import { type MessagePort, Worker } from "node:worker_threads";
import type { Pulse } from "./progress.js";

const OVERDUE = "fairbound:overdue";

interface Watching {
  readonly fs: { readonly writeSync: typeof writeSync };
  readonly inspector: { readonly Session: typeof Session };
  readonly vm: { readonly runInThisContext: typeof runInThisContext };
  readonly parentPort: MessagePort;
  readonly workerData: { readonly pulse: Pulse | null; readonly event: string };
}

/** The second thread. It is started from this function's text, so it can use nothing else of this file. */
function watch({ fs, inspector, vm, parentPort, workerData: { pulse, event } }: Watching): void {
  const [patienceMs, mostSignals] = [300, 20];
  const sleep = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  let deadline: number | undefined;
  let session: Session | undefined;

  function showSeconds(): void {
    parentPort.postMessage("listening");
    for (let seconds = 1; ; seconds++) {
      sleep(1000);
      if (pulse && Atomics.compareExchange(pulse, 0, 1, 0) === 0)
        fs.writeSync(2, `\r\u001b[2KWorking for ${seconds} s`);
    }
  }

  function stopMainThread(): void {
    deadline ??= Date.now() + patienceMs;
    parentPort.postMessage("stop");
    for (sleep(deadline - Date.now()); ; sleep(50)) {
      // The inspector is the one way to run code in a thread that is busy. A session inside the process opens no port.
      session ??= new inspector.Session();
      session.disconnect();
      session.connectToMainThread();
      session.post("Runtime.evaluate", { expression: `process.emit("${event}")` });
      session.disconnect();
    }
  }

  // Each signal ends one of these nested scripts. With none left, the next would end the process and leave its files.
  function listen(depth: number): void {
    Object.assign(globalThis, { inner: depth > 0 ? () => listen(depth - 1) : showSeconds });
    try {
      vm.runInThisContext("inner()", { breakOnSigint: true });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw error;
      stopMainThread();
    }
  }

  listen(mostSignals);
}

/**
 * Settles once the watcher listens. After Ctrl-C, the process's own listeners are called as usual. If it then lingers,
 * `onOverdue` is, again and again.
 */
export function startWatcher(pulse: Pulse | null, onOverdue: () => void): Promise<unknown> {
  // Once the process is ending, nothing may cut short the removal of its files.
  process.on(OVERDUE, onOverdue).prependListener("exit", () => process.off(OVERDUE, onOverdue));
  const modules = ["fs", "inspector", "vm"].map((name) => `${name}: require("node:${name}")`);
  const watcher = new Worker(`(${watch})({ ...require("node:worker_threads"), ${modules} })`, {
    eval: true,
    workerData: { pulse, event: OVERDUE },
    execArgv: [],
    env: {},
    stdout: true,
    stderr: true,
  });
  watcher.on("message", (word) => (word === "stop" ? process.emit("SIGINT") : watcher.unref()));
  // In a Node that was built with no inspector, the watcher fails, and Ctrl-C takes effect after the computation.
  return new Promise((settle) => watcher.once("message", settle).on("error", settle));
}
