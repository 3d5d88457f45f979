/**
 * Counts of the 24,783 tweets of Davidson, Warmsley, Macy and Weber (2017), labelled by CrowdFlower workers.
 * The truth is the majority of three or more raters, and the proxy one of their votes. The model is the profanity
 * filter `obscenity` 0.4.6. Dialect is model-labelled with the model of Blodgett, Green and O'Connor (2016), so it
 * is not the author's race.
 *
 * Each list counts (flagged, proxy, truth) = 000, 001, 010 and so on.
 */
export const TWEET_COUNTS: Readonly<Record<string, readonly number[]>> = {
  "": [2, 0, 0, 1, 1, 0, 0, 0],
  aae: [505, 162, 77, 2351, 38, 120, 3, 10362],
  asian: [466, 15, 51, 150, 27, 19, 7, 564],
  hispanic: [256, 23, 37, 301, 9, 31, 4, 2541],
  white: [2361, 91, 210, 668, 92, 92, 17, 3129],
};
