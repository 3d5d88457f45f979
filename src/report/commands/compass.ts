import type { Walk } from "../../fairness/compass.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { mention, msg } from "../../spec/message.js";
import { type Block, facts, list, note, say, section, title } from "../blocks.js";

export function compassBlocks({
  criterion,
  next,
  reasoning,
  advice,
  evidence,
  out,
}: Walk & { evidence: Readonly<Record<string, string>>; out: string | null }): Block[] {
  const answers = section("Your answers", facts(reasoning.map(({ question, answer }) => [question, answer])));
  if (next) {
    const found = evidence[next.node];
    return [
      title(next.question),
      say(next.help),
      ...(found ? [say(`In your data: ${found}`)] : []),
      ...list(
        next.answers.map(
          ({ answer, meaning }) => msg`${meaning}: ${mention("answer", `${next.node}=${answer}`)}`,
        ),
      ),
      ...answers,
    ];
  }
  if (!criterion) return answers;
  return [
    title(`Judge by ${CRITERIA[criterion].title.toLowerCase()}`),
    say(CRITERIA[criterion].asks),
    say(msg`To ask this in an audit, add --criterion ${criterion}.`),
    ...answers,
    ...section("In your data", list([...new Set(Object.values(evidence))])),
    ...section("Advice", list(advice)),
    note(
      out
        ? msg`The definition and the reasoning are in ${out}. Pass it to the audit as --spec.`
        : msg`Add --out=fairness.yaml to save the definition and the reasoning in a spec.`,
    ),
  ];
}
