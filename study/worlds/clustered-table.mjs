// Builds the count table of a clustered sample directly, since hashing and cleaning each cluster would be slow.
import { addTallies, NO_ROWS, reweigh, totalOf, unweighted } from "../../src/counts/tally.ts";

const GROUPS = ["a", "b"];

/** A row's guess and truth, for each role that a world may hide. */
const PROXIED = {
  label: ({ proxy, truth }) => [proxy === 1, truth === 1],
  group: ({ guess, group }) => [guess, group],
};

function tallyOf({ weight = 1, outcome }, rows) {
  const [sum, squares] = [rows * outcome, rows * outcome ** 2];
  const moments = outcome === undefined ? [] : [{ sum, squares, weightedSum: sum, weightedSquares: squares }];
  return reweigh({ ...unweighted(rows), moments }, weight);
}

/** `proxy` is the role of the variable that only checked rows show. */
export function clusteredTable({ proxy }) {
  const sums = new Map();
  const extremes = { least: Infinity, greatest: -Infinity };

  function addRows(kind, bucket, rows, isChecked) {
    if (rows === 0) return;
    const [reading, truth] = proxy ? PROXIED[proxy](kind) : [];
    const key = [
      kind.guess ?? kind.group,
      kind.said,
      kind.stratum,
      reading,
      isChecked && `is ${truth}`,
    ].join();
    if (!sums.has(key)) {
      const cell = {
        stratum: kind.stratum === undefined ? null : [String(kind.stratum)],
        prediction: kind.said === 1,
        label: null,
        proxies: proxy ? [{ role: proxy, reading, truth: isChecked ? truth : null }] : [],
        band: null,
      };
      sums.set(key, { group: kind.guess ?? kind.group, cell, isChecked, tallies: new Map() });
    }
    const { tallies } = sums.get(key);
    tallies.set(bucket, addTallies(tallies.get(bucket) ?? NO_ROWS, tallyOf(kind, rows)));
  }

  function groupOf(name, clustered) {
    const cellsOf = ({ cell, tallies }) =>
      clustered
        ? [...tallies].map(([bucket, tally]) => ({ bucket, tally, ...cell }))
        : [{ ...cell, tally: [...tallies.values()].reduce(addTallies) }];
    const own = [...sums.values()].filter(({ group }) => group === name);
    const cells = own.flatMap(cellsOf);
    const checked = own.filter(({ isChecked }) => isChecked).flatMap(cellsOf);
    return {
      name: [name],
      rows: totalOf(cells).rows,
      cells,
      checked: checked.map((cell) => ({ ...cell, complete: true })),
    };
  }

  return {
    add(kind, bucket, rows, checked) {
      extremes.least = Math.min(extremes.least, kind.outcome);
      extremes.greatest = Math.max(extremes.greatest, kind.outcome);
      addRows(kind, bucket, checked, true);
      addRows(kind, bucket, rows - checked, false);
    },
    counted(clustered) {
      const proxies = proxy ? [{ of: proxy, text: "proxy", truthText: "truth", kind: "guess" }] : [];
      const table = {
        attribute: ["group"],
        model: "said",
        class: null,
        allClasses: false,
        hasPrediction: true,
        hasLabel: proxy === "label",
        proxies,
        groups: GROUPS.map((name) => groupOf(name, clustered)),
        ungrouped: groupOf("", clustered),
      };
      const strata = new Set([...sums.values()].flatMap(({ cell }) => cell.stratum ?? []));
      const counts = {
        tables: [table],
        proxies,
        strata: [...strata].map((name) => ({ name: [name], exact: [name], truth: null })),
        score: null,
        outcome: Number.isNaN(extremes.least) ? null : { column: "outcome", index: 0, extremes },
        clusters: clustered ? { columns: ["cluster"] } : undefined,
      };
      return { table, counts };
    },
  };
}
