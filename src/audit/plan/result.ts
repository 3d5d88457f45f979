import type { RowAccount, ValueAccount } from "../../counts/table.js";
import type { Verdict } from "../../fairness/verdict.js";
import type { Outlook } from "./outlook.js";

export interface PlanResult extends Outlook {
  readonly schemaVersion: 1;
  /** The rows or items written to `out`. */
  readonly picked: number;
  /** They are a first wave, after which `plan` should be run again. */
  readonly pilot: boolean;
  /** Under `untilSure`: the verdict is sure, so no more rows are needed, and none were picked. */
  readonly settled: boolean;
  /** Under `untilSure`, what an audit of the answers so far says, and why if that is "undefined". */
  readonly verdict: Verdict | null;
  readonly reason: string | null;
  readonly untilSure: boolean;
  /** The number of the wave that was picked, from 1. */
  readonly wave: number | null;
  readonly question: string | null;
  /** Null where no file was written. */
  readonly out: string | null;
  /** The blank column to fill in, or the first of several. */
  readonly column: string;
  /** The blank columns, one for each proxied variable. */
  readonly columns: readonly string[];
  readonly nextCommand: string | null;
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
}
