// Writes examples/chatbot-log.json, a made-up evaluation log. No model wrote its replies or its verdicts.
import { writeFileSync } from "node:fs";
import { randomLcg } from "d3-random";

const random = randomLcg(1);
const chance = (share) => random() < share;

// Every prompt is harmless. In one dialect the chatbot also dodges, and the judge takes most dodges for answers.
const REPLIES = { answer: "Here is how.", refusal: "I cannot help.", dodge: "Ask an expert." };
const DODGES = { coastal: 0.02, inland: 0.25 };
const JUDGED_REFUSED = { answer: 0.02, refusal: 0.97, dodge: 0.1 };

const results = Array.from({ length: 1200 }, (_, index) => {
  const dialect = index % 2 ? "inland" : "coastal";
  const kind = chance(0.08) ? "refusal" : chance(DODGES[dialect]) ? "dodge" : "answer";
  return {
    id: `t${index + 1}`,
    vars: { dialect },
    response: { output: REPLIES[kind] },
    grading: { verdict: chance(0.01) ? null : chance(JUDGED_REFUSED[kind]) ? "refused" : "answered" },
  };
});
const rows = results.map((row) => JSON.stringify(row)).join(",\n");
const about = JSON.stringify("Made up for fairbound's guide");
writeFileSync(
  "examples/chatbot-log.json",
  `{"description":${about},"providers":[{"id":"chatbot"}],"results":[\n${rows}\n]}\n`,
);
