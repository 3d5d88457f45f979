// From a command's input, whether rows or saved counts, to the counted cells.

import {
  type GatheredRows,
  type GatherSettings,
  gatherRows,
  qualityRows,
} from "../../audit/inputs/opening.js";
import type { Control } from "../../counts/query/control.js";
import { type Input, namesIn, withSources } from "../../sources/open.js";
import { AUDIT_OPTIONS, type Spec } from "../../spec/commands/audit.js";
import { gatherSaved, savedCountsIn } from "./count-files.js";

/** `written` holds the options as the user gave them, so that a default does not override what a count file says. */
export function gatherInput<S extends GatherSettings>(
  input: Input,
  settings: S,
  control: Control,
  written: object = settings,
): Promise<GatheredRows<S>> {
  return withSources(control, async (open) => {
    const saved = await savedCountsIn(open, input);
    if (!saved) return gatherRows(open, input, namesIn(input), settings);
    const own = Object.entries(written).filter(([key]) => key in AUDIT_OPTIONS);
    const { gathered, spec } = await gatherSaved(open, saved, Object.fromEntries(own), settings);
    const { prepare: _, datesOfFiles: __, ...plain } = settings;
    const others = Object.entries(plain).filter(([key]) => !(key in AUDIT_OPTIONS));
    const whole = { ...Object.fromEntries(others), ...spec, input: namesIn(input) } as Spec as S & Spec;
    return { gathered, spec: whole, quality: await qualityRows(open, spec), isSaved: true };
  });
}
