import { parentPort, workerData } from "node:worker_threads";
import { measure } from "./measure.mjs";
import { WORLDS } from "./worlds.mjs";

const { repeats, only, next } = workerData;
const worlds = WORLDS.filter(({ kind, name }) => `${kind}: ${name}`.includes(only));
const take = () => Atomics.add(new Int32Array(next), 0, 1);
async function work() {
  for (let index = take(); index < worlds.length; index = take()) {
    parentPort.postMessage({ index, result: await measure(worlds[index], repeats) });
  }
}
work();
