/**
 * Fisher's exact two-sided p-value for `yes` of `size` against `otherYes` of `otherSize`: the chance of a
 * table no likelier than this one. It walks out from the likeliest table, so its cost is about √rows.
 */
export function fisherExact(yes: number, size: number, otherYes: number, otherSize: number): number {
  const total = yes + otherYes;
  const likeliest = Math.floor(((total + 1) * (size + 1)) / (size + otherSize + 2));
  const up = (k: number) => ((total - k) * (size - k)) / ((k + 1) * (otherSize - total + k + 1));
  const next = (k: number, step: number) => (step > 0 ? up(k) : 1 / up(k - 1));

  let observed = 1;
  const toward = Math.sign(yes - likeliest);
  for (let k = likeliest; k !== yes && observed > 1e-290; k += toward) observed *= next(k, toward);
  if (observed <= 1e-290) return 0;

  // Tables exactly as likely as this one must count, whatever their rounding.
  const limit = observed * (1 + 1e-7);
  let all = 1;
  let extreme = limit >= 1 ? 1 : 0;
  for (const [step, end] of [
    [1, Math.min(size, total)],
    [-1, Math.max(0, total - otherSize)],
  ] as const) {
    for (let k = likeliest, chance = 1; k !== end && chance > observed * 1e-15; k += step) {
      chance *= next(k, step);
      all += chance;
      if (chance <= limit) extreme += chance;
    }
  }
  return Math.min(1, extreme / all);
}
