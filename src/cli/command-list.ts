import type { Command } from "./command.js";
import { appCommand } from "./commands/app.js";
import { applyCommand } from "./commands/apply.js";
import { boundCommand } from "./commands/bound.js";
import { compassCommand } from "./commands/compass.js";
import { countCommand } from "./commands/count.js";
import { demoCommand } from "./commands/demo.js";
import { jobCommands } from "./commands/jobs.js";
import { planCommand } from "./commands/plan.js";
import { rebalanceCommand } from "./commands/rebalance.js";
import { simulateCommand } from "./commands/simulate.js";
import { standInsCommand } from "./commands/stand-ins.js";
import { thresholdsCommand } from "./commands/thresholds.js";
import { CALCULATORS } from "./help.js";

/** Every command, under the question that it answers. */
export const COMMANDS: Readonly<Record<string, readonly Command[]>> = {
  "Where do I start?": [demoCommand, appCommand, compassCommand],
  "Is there a gap?": jobCommands("Is there a gap?"),
  "Has it changed?": [...jobCommands("Has it changed?"), countCommand],
  "How far can I trust a proxy?": [planCommand],
  "What can I do about it?": [thresholdsCommand, applyCommand, rebalanceCommand, standInsCommand],
  [CALCULATORS]: [boundCommand, simulateCommand],
};
