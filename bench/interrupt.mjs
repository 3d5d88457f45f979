// node bench/interrupt.mjs MILLISECONDS COMMAND...
// Sends Ctrl-C to a command once it has run so long, and times how long it then takes to end.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const [wait, ...words] = process.argv.slice(2);
const child = spawn(process.execPath, ["dist/cli.js", ...words], { stdio: ["ignore", "ignore", "inherit"] });
const ended = once(child, "close");
await sleep(Number(wait));
const start = performance.now();
child.kill("SIGINT");
const [status, signal] = await ended;
if (status !== 130 && signal !== "SIGINT")
  throw new Error(`It ended with ${status ?? signal}. Was it at work when Ctrl-C came?`);
writeSync(3, `${JSON.stringify({ seconds: (performance.now() - start) / 1000 })}\n`);
