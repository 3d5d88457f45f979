// The worker. It holds the rows and does all the work, so that the page stays responsive.
import { TooLargeToHold } from "../../reading/text-column.js";
import { InputError } from "../../spec/input-error.js";
import { inPageWords } from "../controls/labels.js";
import type { FromWorker, Problem, ToWorker } from "./messages.js";
import { REQUESTS } from "./requests.js";

const running = new Map<number, AbortController>();
const reply = (message: FromWorker) => postMessage(message);

function problemOf(error: unknown): Problem {
  if (!(error instanceof InputError))
    return { kind: "bug", message: String(error instanceof Error ? error.stack : error), option: null };
  const kind = error instanceof TooLargeToHold ? "too-large" : "input";
  return { kind, message: inPageWords(error), option: error.option };
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  const { id } = data;
  if (!("name" in data)) return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  let shownPercent = 0;
  const onProgress = (share: number) => {
    if (Math.round(share * 100) === shownPercent) return;
    shownPercent = Math.round(share * 100);
    reply({ id, share });
  };
  try {
    reply({
      id,
      value: await REQUESTS[data.name](data.input as never, { signal: controller.signal, onProgress }),
    });
  } catch (error) {
    reply({ id, problem: problemOf(error) });
  } finally {
    running.delete(id);
  }
});
