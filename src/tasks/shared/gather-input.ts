// From a command's input, whether rows or saved counts, to the counted cells.

import type { Gathered } from "../../counts/assemble/build.js";
import { gatherForAudit } from "../../counts/passes/gather.js";
import type { Control } from "../../counts/query/control.js";
import type { Input } from "../../sources/open.js";
import { namesIn, withSources } from "../../sources/open.js";
import type { Spec } from "../../spec/commands/audit.js";
import { AUDIT_OPTIONS, checkSpec } from "../../spec/commands/audit.js";
import type { OptionTable } from "../../spec/option.js";
import type { CommandSettings } from "./count-files.js";
import { gatherSaved, savedCountsIn } from "./count-files.js";
import { openValidation, qualityRows, wantedBy } from "./inputs.js";
export interface GatheredInput<S> {
  readonly gathered: Gathered;
  /** The settings with `input`, and with whatever a count file or `prepare` added. */
  readonly spec: S & Spec;
  /** The published table's rows, where the spec names its file. */
  readonly quality: readonly object[] | undefined;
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
    checkSpec(asked);
    const source = await open.source(input, asked, wantedBy(asked));
    const spec = { ...asked, ...(await prepare?.(source)) };
    const gathered = await gatherForAudit(source, spec, await openValidation(open, spec));
    return { gathered, spec, quality: await qualityRows(open, spec), isSaved: false };
  });
}
