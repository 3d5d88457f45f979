// Temporary files, which must be removed even if the process ends early, and queries, which must be stopped first.

const pending = new Set<{ readonly undo: () => void }>();

function undoAll(): void {
  for (const { undo } of pending) undo();
}

/** Runs `undo` when the returned function is called, or else at exit. All calls share one exit listener. */
export function cleanUpLater(undo: () => void): () => void {
  const entry = { undo };
  if (pending.add(entry).size === 1) process.on("exit", undoAll);
  return () => {
    undo();
    if (pending.delete(entry) && pending.size === 0) process.off("exit", undoAll);
  };
}

let queries = 0;

export const isQueryRunning = () => queries > 0;

/** Marks work that goes on outside this thread. After Ctrl-C, the command line waits until that has been cancelled. */
export function runningQuery<T>(query: Promise<T>): Promise<T> {
  queries++;
  return query.finally(() => queries--);
}
