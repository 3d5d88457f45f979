// The Fairness Compass of Ruf and Detyniecki (2021). The structure is theirs; the wording is ours.
import { InputError } from "../spec/input-error.js";
import { type Message, msg } from "../spec/message.js";
import type { Reason } from "../spec/option.js";
import { CRITERION_NAMES, type CriterionName } from "../spec/options.js";
import { listOf, quote } from "../spec/phrases.js";

interface Node {
  readonly question: string;
  readonly help: string;
  /** Each answer in words, and the node or the definition that it leads to. */
  readonly answers: Readonly<Record<string, readonly [words: string, next: string]>>;
}

const outputQuestion = {
  question: "Does the model give a yes or no, or a score?",
  help: "Answer for the output that people act on.",
};
const errorsQuestion = "Which errors matter?";

const COMPASS: Readonly<Record<string, Node>> = {
  policy: {
    question: "Does a quota or an affirmative-action policy apply?",
    help: "An ordinary ban on discrimination is no such policy.",
    answers: { yes: ["Yes", "representation"], no: ["No", "base-rates"] },
  },
  representation: {
    question: "What does the policy demand?",
    help: "The two differ whenever the groups apply in different numbers.",
    answers: {
      "equal-numbers": ["The same number from each group", "equal-selection-parity"],
      proportional: ["The same share of each group", "demographic-parity"],
    },
  },
  "base-rates": {
    question: "Is the true outcome equally common in every group?",
    help: "If the records differ only through past discrimination, it should be.",
    answers: {
      yes: ["Yes", "demographic-parity"],
      "should-be": ["Not in the records, but it should be", "explaining"],
      no: ["No", "ground-truth"],
    },
  },
  "ground-truth": {
    question: "Is the true outcome known?",
    help: "It is often unknown for people who were turned down.",
    answers: {
      yes: ["Yes", "emphasis"],
      no: ["No", "explaining"],
      obtainable: ["No, but people could label the rows", "annotate"],
    },
  },
  annotate: {
    question: "Did labelling the rows work?",
    help: "It worked if the labels are many enough, and the labellers mostly agree.",
    answers: { yes: ["Yes", "label-bias"], no: ["No", "explaining"] },
  },
  "label-bias": {
    question: "Are those labels biased?",
    help: "They are if the labellers err more, or in another direction, for one group.",
    answers: { no: ["No", "emphasis"], yes: ["Yes", "correct"] },
  },
  correct: {
    question: "Could the labels be corrected?",
    help: "A careful second look at a sample is enough to correct the gaps.",
    answers: { yes: ["Yes", "emphasis"], no: ["No", "explaining"] },
  },
  explaining: {
    question: "Do legitimate variables explain differences between the groups?",
    help: "The job applied for might be one. A variable that only stands in for the group is not.",
    answers: { yes: ["Yes", "conditional-statistical-parity"], no: ["No", "demographic-parity"] },
  },
  emphasis: {
    question: 'Does a "yes" punish or help?',
    help: "A punishing yes must be right when it is given. A helping one must reach those who need it.",
    answers: { precision: ["It punishes", "precision-output"], recall: ["It helps", "recall-output"] },
  },
  "precision-output": {
    ...outputQuestion,
    answers: { score: ["A score", "calibration"], label: ["A yes or no", "precision-errors"] },
  },
  "precision-errors": {
    question: errorsQuestion,
    help: "A false positive is a yes that should have been a no.",
    answers: {
      "false-positives": ["False positives", "predictive-parity"],
      both: ["Both kinds", "conditional-use-accuracy-equality"],
    },
  },
  "recall-output": {
    ...outputQuestion,
    answers: { label: ["A yes or no", "recall-errors"], score: ["A score", "class"] },
  },
  "recall-errors": {
    question: errorsQuestion,
    help: "A false negative leaves out someone who should have had a yes. A false positive gives one wrongly.",
    answers: {
      "false-negatives": ["False negatives", "equal-opportunity"],
      "false-positives": ["False positives", "predictive-equality"],
      both: ["Both kinds", "equalized-odds"],
    },
  },
  class: {
    question: "Whose scores matter?",
    help: "The definition asks that these people get the same average score in every group.",
    answers: {
      positive: ["Those whose true outcome is yes", "balance-positive"],
      negative: ["Those whose true outcome is no", "balance-negative"],
    },
  },
};

const LABEL_ADVICE = msg`pass it as --label-proxy, and let \`fairbound plan\` pick a few rows to check with care.`;
const ADVICE: Readonly<Record<string, Message>> = {
  "ground-truth=yes": msg`A recorded outcome is often a stand-in, as cost is for illness. If yours is, ${LABEL_ADVICE}`,
  "ground-truth=no": msg`If some column comes close to the outcome, ${LABEL_ADVICE}`,
  "ground-truth=obtainable": msg`Not every row needs a careful label. If there is a quick one, ${LABEL_ADVICE}`,
  "label-bias=yes": msg`A biased label can flip the sign of a gap. To correct for it, ${LABEL_ADVICE}`,
  "explaining=yes": msg`Name the variables with --given. If one is itself a guess, pass it as --given-proxy, and check some rows with \`fairbound plan\`.`,
};

export interface CompassQuestion {
  readonly node: string;
  readonly question: string;
  readonly help: string;
  readonly answers: readonly { readonly answer: string; readonly meaning: string }[];
}

export interface Walk {
  /** Null until the answers reach a definition. Then `next` is null. */
  readonly criterion: CriterionName | null;
  readonly next: CompassQuestion | null;
  readonly reasoning: readonly Reason[];
  readonly advice: readonly string[];
}

/** Follows answers of the form `policy=no`, given in any order, as far as they go. */
export function walkCompass(written: readonly string[]): Walk {
  const given = new Map<string, string>();
  for (const entry of written) {
    const [name = "", answer = ""] = entry
      .toLowerCase()
      .split("=")
      .map((part) => part.trim());
    const node = Object.hasOwn(COMPASS, name) ? COMPASS[name] : undefined;
    if (!node)
      throw new InputError(
        msg`--answer ${quote(entry)} names no question. They are ${listOf(Object.keys(COMPASS), "and", 20)}.`,
      );
    if (!Object.hasOwn(node.answers, answer))
      throw new InputError(
        msg`--answer ${quote(entry)}: ${name} takes ${listOf(Object.keys(node.answers), "or")}.`,
      );
    if ((given.get(name) ?? answer) !== answer)
      throw new InputError(msg`--answer gives ${name} two different answers. Keep one.`);
    given.set(name, answer);
  }
  const reasoning: Reason[] = [];
  const advice: string[] = [];
  let name = "policy";
  for (let node = COMPASS[name]; node; node = COMPASS[name]) {
    const { question, help } = node;
    const step = node.answers[given.get(name) ?? ""];
    if (!step) {
      const answers = Object.entries(node.answers).map(([answer, [meaning]]) => ({ answer, meaning }));
      return { criterion: null, next: { node: name, question, help, answers }, reasoning, advice };
    }
    reasoning.push({ question, answer: step[0] });
    advice.push(...[ADVICE[`${name}=${given.get(name)}`]?.message ?? []].flat());
    given.delete(name);
    name = step[1];
  }
  if (given.size > 0)
    throw new InputError(
      `The other answers lead to ${name} without asking ${listOf([...given.keys()])}. Leave that out, or change them.`,
    );
  return {
    criterion: CRITERION_NAMES.find((criterion) => criterion === name) ?? null,
    next: null,
    reasoning,
    advice,
  };
}
