// From a command's input, whether rows or saved counts, to the counted cells.

import { type GatheredRows, gatherRows, qualityRows } from "../../audit/inputs/opening.js";
import type { Control } from "../../counts/query/control.js";
import type { Input } from "../../sources/open.js";
import { namesIn, withSources } from "../../sources/open.js";
import type { Spec } from "../../spec/commands/audit.js";
import { AUDIT_OPTIONS } from "../../spec/commands/audit.js";
import type { OptionTable } from "../../spec/option.js";
import type { CommandSettings } from "./count-files.js";
import { gatherSaved, savedCountsIn } from "./count-files.js";

export interface GatheredInput<S> extends GatheredRows<S> {
  /** The input was saved counts, whose own settings are then in `spec`. */
  readonly isSaved: boolean;
}

/** `written` holds the options as the user gave them, so that a default does not override what a count file says. */
export function gatherInput<S extends Partial<Spec> & CommandSettings>(
  input: Input,
  settings: S,
  control: Control,
  written?: object,
): Promise<GatheredInput<S>> {
  const { prepare, datesOfFiles: _, ...plain } = settings;
  const names = namesIn(input).length > 0 ? namesIn(input) : undefined;
  return withSources(control, async (open) => {
    const saved = await savedCountsIn(open, input);
    if (saved) {
      const table: OptionTable = AUDIT_OPTIONS;
      const own = Object.entries(written ?? settings).filter(
        ([key, value]) => key in table && (written || value !== table[key]?.default),
      );
      const { gathered, spec } = await gatherSaved(open, saved, Object.fromEntries(own), settings);
      const others = Object.entries(plain).filter(([key]) => !(key in table));
      const whole = { ...Object.fromEntries(others), ...spec, input: names } as S & Spec;
      return { gathered, spec: whole, quality: await qualityRows(open, spec), isSaved: true };
    }
    const asked = { ...plain, input: names } as S & Spec;
    return { ...(await gatherRows<Input, S>(open, input, asked, prepare)), isSaved: false };
  });
}
