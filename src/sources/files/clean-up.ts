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

export const runningQueries = { local: 0, server: 0 };

/** Marks work that goes on outside this thread. After Ctrl-C, the command line gives it time to be cancelled. */
export function runningQuery<T>(where: keyof typeof runningQueries, query: Promise<T>): Promise<T> {
  runningQueries[where]++;
  return query.finally(() => runningQueries[where]--);
}
