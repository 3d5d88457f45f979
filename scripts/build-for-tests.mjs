import { execFileSync } from "node:child_process";

/** Tests of the command line run `dist/`, which must match the source under test. */
export function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
