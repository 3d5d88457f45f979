/**
 * Counts of the 7,214 defendants in ProPublica's COMPAS data (2016). The outer key is the race that the agency
 * recorded. The inner key is the likeliest race given the surname, by the US Census Bureau's 2010 table.
 * High risk means a COMPAS decile of 5 or more.
 *
 * Each list counts (high risk, reoffended) = 00, 01, 10, 11.
 */
export const SURNAME_COUNTS: Readonly<Record<string, Readonly<Record<string, readonly number[]>>>> = {
  black: {
    black: [225, 91, 160, 290],
    hispanic: [28, 12, 20, 21],
    other: [10, 6, 2, 6],
    white: [727, 423, 623, 1052],
  },
  hispanic: {
    black: [2, 0, 0, 1],
    hispanic: [254, 107, 74, 86],
    other: [0, 0, 0, 1],
    white: [62, 22, 13, 15],
  },
  other: { black: [62, 17, 11, 16], hispanic: [11, 3, 1, 4], other: [26, 8, 6, 8], white: [135, 66, 23, 30] },
  white: {
    black: [25, 6, 4, 8],
    hispanic: [222, 80, 70, 98],
    other: [24, 2, 4, 6],
    white: [868, 373, 271, 393],
  },
};
