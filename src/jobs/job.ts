// What a job is: one question, which every way in (library, command line, app, Python) can ask.

import type { GatheredRows, GatherSettings } from "../audit/inputs/opening.js";
import type { Control } from "../counts/query/control.js";
import type { ValueAccount } from "../counts/table.js";
import type { Verdict } from "../fairness/verdict.js";
import type { Block, Page } from "../report/blocks.js";
import type { Notice } from "../spec/notice.js";
import type { OptionTable } from "../spec/option.js";

export interface Job {
  /** How the app offers it. */
  readonly question: string;
  readonly title: string;
  readonly about: string;
  /** How `--help` offers it. */
  readonly topic: "Is there a gap?" | "Has it changed?";
  readonly summary: string;
  /** The options that `-h` shows. */
  readonly everyday: readonly string[];
  readonly examples: readonly string[];
  /** Its own headings in `--help`. Its other options follow, under the headings that an audit gives them. */
  readonly sections: Readonly<Record<string, OptionTable>>;
  readonly options: OptionTable;
  /** An audit's options that change what its figures mean, and that this job cannot honour. Each help says why. */
  readonly refuses: OptionTable;
  /** It cannot work from saved counts. */
  readonly needsRows?: true;
  /** Its code is loaded only when it runs. The run is given its own `options`, checked. */
  load(): Promise<(settings: never, call: JobCall) => Promise<JobAnswer>>;
}

/** What a way in gives to a run. */
export interface JobCall {
  /** The options as the user wrote them, with no defaults. */
  readonly written: object;
  readonly control: Control;
  /** Counts the input. Only what is in `written` overrides a count file's own options. */
  gather<S extends GatherSettings>(settings: S, written: object): Promise<GatheredRows<S>>;
}

interface JobResult {
  readonly warnings: readonly Notice[];
  readonly values: readonly ValueAccount[];
}

export interface JobAnswer<Result = JobResult> {
  readonly result: Result;
  /** The verdict that sets the exit status under `--gate`. */
  readonly gate: Verdict | null;
  /** For a terminal or a pull request. */
  summary(style: { readonly markdown: boolean; readonly full: boolean }): Block[];
  page(): Page;
  csv?(): string;
  /** What the data say at the compass's questions. */
  evidence?(): Readonly<Record<string, string>>;
  /** A proxy leaves the answer open, and checking rows could settle it. */
  readonly isOpen?: boolean;
}
