#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError } from "../spec/input-error.js";
import { printable } from "../spec/printable.js";
import { apply } from "./commands/apply.js";
import { audit } from "./commands/audit.js";
import { bound } from "./commands/bound.js";
import { compass } from "./commands/compass.js";
import { count } from "./commands/count.js";
import { demo } from "./commands/demo.js";
import { impact } from "./commands/impact.js";
import { plan } from "./commands/plan.js";
import { rebalance } from "./commands/rebalance.js";
import { simulate } from "./commands/simulate.js";
import { standIns } from "./commands/stand-ins.js";
import { thresholds } from "./commands/thresholds.js";
import { EXIT } from "./exit-status.js";
import { parseArguments } from "./parse.js";
import { progressBar } from "./progress.js";
import { STOP_SIGNALS } from "./signals.js";

const COMMANDS = [
  demo,
  audit,
  plan,
  compass,
  impact,
  thresholds,
  apply,
  rebalance,
  standIns,
  count,
  bound,
  simulate,
];

/** How long a task gets to stop its query and remove its files after an interrupt. */
const GRACE_MS = 5000;

const interrupt = new AbortController();
const progress = progressBar(process.stderr);
const tell = (line: string) => process.stderr.write(`${printable(line)}\n`);

function stop(): void {
  if (interrupt.signal.aborted) return;
  interrupt.abort();
  process.exitCode = EXIT.interrupted;
  setTimeout(() => process.exit(EXIT.interrupted), GRACE_MS).unref();
}

for (const signal of STOP_SIGNALS) process.on(signal, stop);

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, closes the pipe.
    if (error.code === "EPIPE") return;
    process.exitCode = EXIT.badInput;
    if (stream === process.stdout) tell(`Cannot write the result: ${error.message}`);
  });
}

// Left alone, Node would exit with 1, which a gate reads as "exceeds".
process.on("uncaughtException", (error) => process.exit(failure(error)));

async function main(): Promise<number> {
  const { command, ...call } = await parseArguments(COMMANDS, process.argv.slice(2));
  const {
    output,
    notes = [],
    status = EXIT.done,
  } = await command.run({
    ...call,
    style: { colour: process.stdout.isTTY === true && process.stdout.hasColors() },
    control: { signal: interrupt.signal, onProgress: progress.update },
  });
  // Lets a signal that arrived during a long computation be seen.
  await new Promise(setImmediate);
  interrupt.signal.throwIfAborted();
  progress.clear();
  process.stdout.write(output);
  for (const note of [...call.notes, ...notes]) tell(note);
  return status;
}

function failure(error: unknown): number {
  progress.clear();
  if (interrupt.signal.aborted) return EXIT.interrupted;
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof InputError) {
    tell(error.message);
    return EXIT.badInput;
  }
  tell("This is a bug in fairbound, not in your input. Please report it with the lines below.");
  for (const line of String(error instanceof Error ? error.stack : error).split("\n")) tell(line);
  return EXIT.bug;
}

process.exitCode = await main().catch(failure);
