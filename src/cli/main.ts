#!/usr/bin/env node
import { CommanderError } from "commander";
import { jsonText } from "../report/render/json.js";
import { type ErrorLine, InputError } from "../spec/input-error.js";
import { printable } from "../spec/printable.js";
import { COMMANDS } from "./command-list.js";
import { EXIT } from "./exit-status.js";
import { listenForStop } from "./interrupt.js";
import { parseArguments } from "./parse.js";
import { progressBar } from "./progress.js";
import { startWatcher } from "./watcher.js";

/** These would end before the watcher had started. */
const QUICK_WITHOUT_DATA = ["app", "bound", "compass"];

const progress = progressBar(process.stderr);
const interrupt = listenForStop(progress.end);
const tell = (line: string) => process.stderr.write(`${printable(line)}\n`);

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

// A spec file can ask for JSON too, which is known only once it has been read.
let wantsJson = /(^|\0)--format[=\0]json(\0|$)/.test(process.argv.join("\0"));

async function main(): Promise<number> {
  const { command, ...call } = await parseArguments(COMMANDS, process.argv.slice(2));
  wantsJson = call.format === "json";
  // Opening data takes longer than the watcher's start, so the two go on side by side.
  if (call.input.length > 0) void startWatcher(progress.pulse, interrupt.stopNow);
  else if (!QUICK_WITHOUT_DATA.includes(command.name)) await startWatcher(progress.pulse, interrupt.stopNow);
  interrupt.signal.throwIfAborted();
  const {
    output,
    notes = [],
    status = EXIT.done,
  } = await command.run({
    ...call,
    style: { colour: process.stdout.isTTY === true && process.stdout.hasColors(), full: call.full },
    control: { signal: interrupt.signal, onProgress: progress.update },
  });
  // Lets a signal that arrived during a long computation be seen.
  await new Promise(setImmediate);
  interrupt.signal.throwIfAborted();
  progress.end();
  process.stdout.write(output);
  for (const note of [...call.notes, ...notes]) tell(note);
  return status;
}

/** With `--format json`, an input error is also the last line of standard error, as JSON. */
function tellProgram({ code, message, parts, option }: InputError): void {
  if (wantsJson)
    process.stderr.write(jsonText({ error: { code, message, parts, option } } satisfies ErrorLine, 0));
}

function failure(error: unknown): number {
  progress.end();
  if (interrupt.signal.aborted) return EXIT.interrupted;
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return EXIT.done;
    tellProgram(new InputError(error.message.replace(/^error: /, ""), { code: "bad-option" }));
    return EXIT.badInput;
  }
  if (error instanceof InputError) {
    tell(error.message);
    tellProgram(error);
    return EXIT.badInput;
  }
  tell("This is a bug in fairbound, not in your input. Please report it with the lines below.");
  for (const line of String(error instanceof Error ? error.stack : error).split("\n")) tell(line);
  return EXIT.bug;
}

process.exitCode = await main().catch(failure);
