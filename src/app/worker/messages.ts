// What passes between the page and its worker.
import type { FileToRead } from "./files.js";
import type { REQUESTS } from "./requests.js";

export type RequestName = keyof typeof REQUESTS;
export type RequestInput<Name extends RequestName> = Parameters<(typeof REQUESTS)[Name]>[0];
export type RequestValue<Name extends RequestName> = Awaited<ReturnType<(typeof REQUESTS)[Name]>>;

export interface Problem {
  readonly kind: "input" | "too-large" | "bug";
  /** Of an input problem, in the page's words. */
  readonly message: string;
  /** The key of the option that mends it. */
  readonly option: string | null;
}

/** An id alone asks the worker to drop that request. */
export type ToWorker =
  { readonly id: number } | { readonly id: number; readonly name: RequestName; readonly input: unknown };

type Reply = { readonly share: number } | { readonly value: unknown } | { readonly problem: Problem };

export type FromWorker = FileToRead | ({ readonly id: number } & Reply);
