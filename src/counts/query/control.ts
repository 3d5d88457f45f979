/** Lets a caller stop long work, and watch it. */
export interface Control {
  readonly signal?: AbortSignal;
  /** Called with the share of the current pass or step that is done, from 0 to 1. A pass gives no stage. */
  readonly onProgress?: (share: number, stage?: "statistics") => void;
}

const LONGEST_STRETCH_MS = 50;

/** Maps a list, tells its progress, and stops if the caller has asked to. A step may be made of several such lists. */
export type PacedMap = <T, R>(
  items: Iterable<T>,
  compute: (item: T) => R,
  part?: { readonly index: number; readonly of: number },
) => Promise<R[]>;

/** A signal's handler, or a page's click, cannot run in the middle of a computation. So a long one pauses now and then. */
export function pacedMap({ signal, onProgress }: Control = {}): PacedMap {
  let last = Date.now();
  return async (items, compute, part = { index: 0, of: 1 }) => {
    const results = [];
    for (const item of items) {
      if (Date.now() - last > LONGEST_STRETCH_MS) {
        if (Array.isArray(items))
          onProgress?.((part.index + results.length / items.length) / part.of, "statistics");
        if (signal) await new Promise((resume) => setTimeout(resume));
        signal?.throwIfAborted();
        last = Date.now();
      }
      results.push(compute(item));
    }
    return results;
  };
}
