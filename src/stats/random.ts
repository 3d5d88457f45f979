import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Uniform draws on [0, 1), in the form that d3-random takes as its source. */
export type Random = () => number;

/**
 * A stream fixed by the seed and by what it is for. Each use names its own stream, so that adding a
 * group or a metric leaves the other draws as they were.
 */
export function seededRandom(seed: number, purpose: string): Random {
  let mixed = 0x811c9dc5;
  for (const character of `${seed}:${purpose}`) {
    mixed = Math.imul(mixed ^ (character.codePointAt(0) ?? 0), 0x01000193);
  }
  const generator = xoroshiro128plus(mixed);
  // The generator's first outputs follow its seed closely.
  generator.jump();
  return () => uniformFloat64(generator);
}
