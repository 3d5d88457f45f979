import { performance } from "node:perf_hooks";

const QUIET_MS = 1000;
const PULSE_MS = 200;
const CELLS = 30;

export const ERASE_LINE = "\r\u001b[2K";

/** One number, shared with the watcher. That turns 1 into 0 each second, and shows the time if it was still 0. 2 is the end. */
export type Pulse = Int32Array;

/** A bar that appears on a terminal once work has run for a second, and leaves no trace. */
export function progressBar(stream: NodeJS.WriteStream) {
  const start = performance.now();
  const isShown = () => stream.isTTY && performance.now() - start >= QUIET_MS;
  const pulse: Pulse = new Int32Array(new SharedArrayBuffer(4)).fill(1);
  const beat = () => Atomics.compareExchange(pulse, 0, 0, 1);
  // Waiting, as for an answer to a prompt, is not work.
  let idle = 0;
  function beatIfIdle(): void {
    if (performance.nodeTiming.idleTime - idle > PULSE_MS / 2) beat();
    idle = performance.nodeTiming.idleTime;
  }
  if (stream.isTTY) setInterval(beatIfIdle, PULSE_MS).unref();
  return {
    pulse: stream.isTTY ? pulse : null,
    update(share: number, stage?: "statistics"): void {
      if (!isShown() || beat() === 2) return;
      const done = Math.min(1, Math.max(0, share));
      const bar = "█".repeat(Math.round(done * CELLS)).padEnd(CELLS, "░");
      stream.write(`\r${stage ? "Working" : "Reading"} ${bar} ${`${Math.floor(done * 100)}`.padStart(3)}%`);
    },
    end(): void {
      if (Atomics.exchange(pulse, 0, 2) !== 2 && isShown()) stream.write(ERASE_LINE);
    },
  };
}
