/** Lets a caller stop long work, and watch it. */
export interface Control {
  readonly signal?: AbortSignal;
  /** Called with the share of the current pass over the rows that is done, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

const LONGEST_STRETCH_MS = 50;

/** Maps a list, and stops if the caller has asked to. */
export type PacedMap = <T, R>(items: Iterable<T>, compute: (item: T) => R) => Promise<R[]>;

/** A signal's handler, or a page's click, cannot run in the middle of a computation. So a long one pauses now and then. */
export function pacedMap({ signal }: Control = {}): PacedMap {
  let last = Date.now();
  return async (items, compute) => {
    const results = [];
    for (const item of items) {
      if (Date.now() - last > LONGEST_STRETCH_MS && signal) {
        await new Promise((resume) => setTimeout(resume));
        signal.throwIfAborted();
        last = Date.now();
      }
      results.push(compute(item));
    }
    return results;
  };
}
