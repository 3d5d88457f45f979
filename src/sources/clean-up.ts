// What must be undone if the process ends early: temporary files, and queries on a cluster.
import { setImmediate } from "node:timers/promises";

const pending = new Set<{ readonly undo: () => void }>();
let watcher: ((isPending: boolean) => void) | undefined;

function undoAll(): void {
  for (const { undo } of pending) undo();
}

/** `listener` is told whenever there begins, or ceases, to be something to clean up. */
export function watchCleanUps(listener: (isPending: boolean) => void): void {
  watcher = listener;
}

/** Runs `undo` when the returned function is called, or else at exit. All calls share one exit listener. */
export function cleanUpLater(undo: () => void = () => {}): () => Promise<void> {
  const entry = { undo };
  if (pending.add(entry).size === 1) {
    process.on("exit", undoAll);
    watcher?.(true);
  }
  return async () => {
    undo();
    // A signal that was caught is lost if its handler goes before the event loop has polled. Two turns hold one poll.
    await setImmediate();
    await setImmediate();
    if (pending.delete(entry) && pending.size === 0) {
      process.off("exit", undoAll);
      watcher?.(false);
    }
  };
}
