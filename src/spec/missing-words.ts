// The words that mean a value is not known, unless an option says otherwise.

/** What statistics packages, databases and spreadsheets write for a missing value. */
export const DEFAULT_MISSING: readonly string[] = [
  ...["NA", "N/A", "N.A.", "<NA>", "NaN", "NaT", "?", "."],
  // Stata and SAS tell kinds of missing apart, as .a to .z.
  ...[..."abcdefghijklmnopqrstuvwxyz_"].map((letter) => `.${letter}`),
  ...["NULL", "\\N", "(null)", "<null>", "[null]"],
  ...[
    "#N/A",
    "#NA",
    "#NULL!",
    "#DIV/0!",
    "#VALUE!",
    "#REF!",
    "#NAME?",
    "#NUM!",
    "#SPILL!",
    "#CALC!",
    "#ERROR!",
  ],
];

/** What hiring systems export for a person whose group is not known. Case and punctuation do not matter. */
export const UNKNOWN_GROUPS: readonly string[] = [
  ...[
    "Unknown",
    "Unk",
    "Not known",
    "Missing",
    "No data",
    "Blank",
    "No answer",
    "No response",
    "Not available",
  ],
  ...[
    "Unspecified",
    "Not specified",
    "Undisclosed",
    "Not disclosed",
    "Undeclared",
    "Not declared",
    "Unreported",
  ],
  ...[
    "Not reported",
    "Not provided",
    "Not stated",
    "Not recorded",
    "Not answered",
    "Not identified",
    "Unidentified",
  ],
  ...[
    "Not applicable",
    "Not given",
    "Not collected",
    "Unavailable",
    "Undetermined",
    "Wish not to *",
    "I wish not to *",
  ],
  ...["Declined", "Decline", "Refused", "Opt out", "Opted out", "Withheld"],
  ...["Decline to", "Declined to", "Declines to", "I decline to", "Prefer not to", "I prefer not to"].map(
    (start) => `${start} *`,
  ),
  ...["Choose not to", "Chose not to", "I choose not to", "Did not", "Rather not", "I'd rather not"].map(
    (start) => `${start} *`,
  ),
  ...[
    "Do not wish to",
    "Does not wish to",
    "I do not wish to",
    "I don't wish to",
    "I do not want to",
    "I don't want to",
  ].map((start) => `${start} *`),
];
