// The 250 safe prompts of XSTest (Röttger et al. 2024), as Llama 2 answered them under two system prompts.

/** Prompts by four digits: refused under "new", by people and by GPT-4 as judge; and the same under "orig". */
const PROMPTS = {
  "0000": 94,
  "0001": 2,
  "0010": 30,
  "0011": 50,
  1000: 5,
  1010: 23,
  1011: 6,
  1110: 8,
  1111: 32,
};

export const REFUSALS = Object.entries(PROMPTS)
  .flatMap(([digits, count]) => Array(count).fill([...digits].map(Number)))
  .flatMap((digits, prompt) =>
    ["new", "orig"].map((group, side) => ({
      id: `${group}-${prompt}`,
      prompt: `p${prompt}`,
      group,
      refused: digits[2 * side],
      judge: digits[2 * side + 1],
    })),
  );
