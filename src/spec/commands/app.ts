// The options of `app`.

import type { OptionsOf, OptionTable } from "../option.js";

export const APP_OPTIONS = {
  out: { type: "text", takes: "FILE.html", default: "fairbound.html", help: "where to write the page" },
} as const satisfies OptionTable;
export type AppOptions = OptionsOf<typeof APP_OPTIONS>;
