import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { CLI } from "./run-cli.js";

/** Runs the built command line without blocking, for tests that serve it or interrupt it. */
export function startCli(words, { env = {}, cwd = undefined } = {}) {
  const child = spawn(process.execPath, [CLI, ...words], {
    cwd,
    env: { ...process.env, TRINO_PASSWORD: "", TRINO_TOKEN: "", ...env },
  });
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}
