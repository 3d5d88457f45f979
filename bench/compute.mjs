// Times one library call alone, on rows and count tables in memory, in a process that has not run them before.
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

const stratified = (groups, strata) =>
  Array.from({ length: strata }).flatMap((_, stratum) =>
    table(groups, [56, 14, 5, 15]).map((cell) => ({
      ...cell,
      stratum,
      n: cell.n + ((stratum * (cell.group + 3)) % 31),
    })),
  );
const manyGroups = (options) => audit(table(1000, [560, 140, 5, 150]), { ...counts, ...options });
const quality = { labelProxy: "label", precision: 0.95, recall: 0.9 };

/** Made before the clock starts. */
const rows = process.argv[2].startsWith("rows")
  ? Array.from({ length: 1_000_000 }, (_, id) => {
      const score = ((id * 2_654_435_761) % 1_000_003) / 1_000_003;
      return {
        id,
        race: "abcde"[id % 5],
        sex: "fm"[id % 2],
        score,
        said: score >= 0.5,
        label: id % 7 < 7 * score,
      };
    })
  : [];
const ofRows = (options) => audit(rows, { group: ["race", "sex"], label: "label", ...options });

const WORK = {
  groups: () => manyGroups({ label: "label" }),
  proxy: () => manyGroups(quality),
  diagonal: () => manyGroups({ ...quality, diagonal: 0.2 }),
  strata: () => audit(stratified(100, 100), { ...counts, label: "label", given: "stratum" }),
  rows: () => ofRows({ prediction: "said" }),
  rowsWithScore: () => ofRows({ score: "score", threshold: 0.5 }),
  assumptions: () =>
    audit(table(10, [5600, 1400, 1500, 1500]), { ...counts, labelProxy: "label", ...assumed }),
  simulation: () => simulate(assumed),
};

const [start, before] = [performance.now(), process.cpuUsage()];
await WORK[process.argv[2]]();
const { user, system } = process.cpuUsage(before);
writeSync(
  3,
  `${JSON.stringify({ seconds: (performance.now() - start) / 1000, cpu: (user + system) / 1e6 })}\n`,
);
