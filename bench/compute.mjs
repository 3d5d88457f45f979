// Times the statistics alone, on count tables in memory, in a process that has not run them before.
import { writeSync } from "node:fs";
import { audit, simulate } from "../dist/core.js";

const table = (groups, sizes) =>
  Array.from({ length: groups }).flatMap((_, group) =>
    sizes.map((size, cell) => ({
      group,
      label: cell >> 1,
      said: cell & 1,
      n: size + ((group * (7 + cell)) % 97),
    })),
  );
const counts = { group: "group", prediction: "said", count: "n" };
const assumed = { precision: 0.95, recall: 0.9, diagonal: 0.2, closeness: 0.2 };

const WORK = {
  groups: () => audit(table(1000, [560, 140, 5, 150]), { ...counts, label: "label" }),
  assumptions: () =>
    audit(table(10, [5600, 1400, 1500, 1500]), { ...counts, labelProxy: "label", ...assumed }),
  simulation: () => simulate(assumed),
};

const start = performance.now();
await WORK[process.argv[2]]();
writeSync(3, `{"seconds": ${(performance.now() - start) / 1000}}\n`);
