import { expect, test } from "vitest";
import { audit } from "../../src/core.js";
import { codesOf } from "../tables.js";

// People rated from 1 to 5, and the groups are alike. A cut at 50 is on another scale.
const ROWS = ["a", "b"].flatMap((g) =>
  [1, 5].flatMap((judge) => [judge, null].map((first) => ({ g, judge, first, second: first, n: 5000 }))),
);
const ASKED = { group: "g", count: "n", predictionProxyScore: "judge", metric: "selectionRate" };

test.each(["first", "first,second"])(
  "answers in %s that are all no pass only once accepted",
  async (column) => {
    expect((await audit(ROWS, { ...ASKED, prediction: `${column}>=3` })).verdict).toBe("within");
    const options = { ...ASKED, prediction: `${column}>=50` };
    const { verdict, reason, caveats } = await audit(ROWS, options);
    expect([verdict, reason]).toEqual(["undefined", `"${column}>=50" holds for no checked row`]);
    expect(codesOf(caveats)).toEqual(["same-decision"]);
    expect(caveats[0].message).toContain("--accept first");
    expect((await audit(ROWS, { ...options, accept: "first" })).verdict).toBe("within");
  },
);
