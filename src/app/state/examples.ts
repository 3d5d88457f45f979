// The made-up files of examples/, each with the choices that lead straight to an answer.
import texts from "generated:app-examples";
import type { JobName } from "../../jobs/table.js";
import type { SpecKeys } from "../jobs.js";
import type { SubjectName } from "../questions/subjects.js";

export interface Example {
  readonly title: string;
  readonly about: string;
  readonly file: string;
  readonly subject: SubjectName;
  readonly job: JobName;
  readonly options: SpecKeys;
}

export const EXAMPLES: readonly Example[] = [
  {
    title: "Loan decisions",
    about: "Are women who would repay approved as often as men?",
    file: "loans.csv",
    subject: "lending",
    job: "audit",
    options: {
      group: ["sex"],
      prediction: ["approved"],
      label: "repaid",
      criterion: ["equal-opportunity"],
      yesMeans: "approved",
      yesIs: "good",
      labelMeans: ["repaid", "did not repay"],
    },
  },
  {
    title: "Removed posts",
    about: "The topic is only a guess. Check some rows to correct it.",
    file: "posts.csv",
    subject: "other",
    job: "audit",
    options: {
      group: ["dialect"],
      prediction: ["removed"],
      givenProxy: "topic_guess",
      criterion: ["conditional-statistical-parity"],
      yesMeans: "removed",
      yesIs: "bad",
    },
  },
  {
    title: "A year of applications",
    about: "Has the gap moved from month to month?",
    file: "applications.csv",
    subject: "lending",
    job: "trend",
    options: {
      group: ["sex"],
      prediction: ["approved"],
      date: "day",
      count: "applicants",
      yesMeans: "approved",
      yesIs: "good",
    },
  },
];

export const exampleText = ({ file }: Example) => texts[file] ?? "";
