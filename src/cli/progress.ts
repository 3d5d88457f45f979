const QUIET_MS = 1000;
const CELLS = 30;

/** A bar that appears on a terminal once work has run for a second, and leaves no trace. */
export function progressBar(stream: NodeJS.WriteStream) {
  const start = performance.now();
  let shown = false;
  return {
    update(share: number): void {
      if (!stream.isTTY || performance.now() - start < QUIET_MS) return;
      const done = Math.min(1, Math.max(0, share));
      const bar = "█".repeat(Math.round(done * CELLS)).padEnd(CELLS, "░");
      stream.write(`\rReading ${bar} ${`${Math.floor(done * 100)}`.padStart(3)}%`);
      shown = true;
    },
    clear(): void {
      if (shown) stream.write("\r\u001b[2K");
      shown = false;
    },
  };
}
