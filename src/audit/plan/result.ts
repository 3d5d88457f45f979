import type { RowAccount, ValueAccount } from "../../counts/table.js";
import type { Outlook } from "./outlook.js";

export interface PlanResult extends Outlook {
  readonly schemaVersion: 1;
  /** The rows written to `out`. */
  readonly picked: number;
  /** They are a first wave, after which `plan` should be run again. */
  readonly pilot: boolean;
  readonly out: string | null;
  /** The blank column to fill in, or the first of several. */
  readonly column: string;
  /** The blank columns, one for each proxied variable. */
  readonly columns: readonly string[];
  readonly nextCommand: string | null;
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
}
