// The options whose controls are on the first screen. Every other option has its control among the questions.
import type { Step } from "../state/steps.js";

export const FILE_KEYS = ["records", "skipBadRows", "delimiter", "encoding", "decimal", "columns"];

export const stepOfOption = (key: string): Step =>
  key === "sheet" || FILE_KEYS.includes(key) ? "data" : "questions";

/** The address of an option's control. */
export const linkTo = (key: string) => `#${stepOfOption(key)}/${key}`;
