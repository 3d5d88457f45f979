import type { Command } from "./command.js";
import { appCommand } from "./commands/app.js";
import { applyCommand } from "./commands/apply.js";
import { auditCommand } from "./commands/audit.js";
import { boundCommand } from "./commands/bound.js";
import { compareCommand } from "./commands/compare.js";
import { compassCommand } from "./commands/compass.js";
import { countCommand } from "./commands/count.js";
import { demoCommand } from "./commands/demo.js";
import { impactCommand } from "./commands/impact.js";
import { planCommand } from "./commands/plan.js";
import { rebalanceCommand } from "./commands/rebalance.js";
import { simulateCommand } from "./commands/simulate.js";
import { standInsCommand } from "./commands/stand-ins.js";
import { subgroupsCommand } from "./commands/subgroups.js";
import { thresholdsCommand } from "./commands/thresholds.js";
import { trendCommand } from "./commands/trend.js";

/** Every command, under the question that it answers. */
export const COMMANDS: Readonly<Record<string, readonly Command[]>> = {
  "Where do I start?": [demoCommand, appCommand, compassCommand],
  "Is there a gap?": [auditCommand, impactCommand, subgroupsCommand],
  "Has it changed?": [compareCommand, trendCommand, countCommand],
  "How far can I trust a proxy?": [planCommand, boundCommand, simulateCommand],
  "What can I do about it?": [thresholdsCommand, applyCommand, rebalanceCommand, standInsCommand],
};
