/** Lets a caller stop long work, and watch it. */
export interface Control {
  readonly signal?: AbortSignal;
  /** Called with the share of the current pass over the rows that is done, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
}
