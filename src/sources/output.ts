// Files are written whole or not at all, and never over an input.
import { rmSync } from "node:fs";
import { mkdir, readFile, realpath, rename, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "../spec/input-error.js";
import { quote } from "../spec/phrases.js";
import { listFiles, refusal } from "./files.js";

const statOf = (path: string) => stat(path, { bigint: true }).catch(() => null);

/** Refuses, before any work is done, a path that is one of `inputs` under any name, or is no plain file. */
export async function checkOutput(path: string, inputs: readonly string[]): Promise<void> {
  if (path === "" || path === "-") throw new InputError("The output needs a file's name.");
  const target = await statOf(path);
  if (!target) return;
  if (!target.isFile())
    throw new InputError(`Cannot write ${quote(path)}: it is a folder or a device. Name a file.`);
  for (const input of inputs) {
    for (const name of (await listFiles([input])).names) {
      const other = await statOf(name === "-" ? "/dev/stdin" : name);
      if (other?.ino === target.ino && other.dev === target.dev) {
        throw new InputError(
          `${quote(path)} is an input, and inputs are never overwritten. Choose another name.`,
        );
      }
    }
  }
}

export async function holdsOtherText(path: string, text: string): Promise<boolean> {
  const present = await readFile(path, "utf8").catch(() => "");
  return present !== "" && present !== text;
}

/** `content` is the text, or a function that writes the file at the path it is given. */
export async function writeOutput(
  path: string,
  inputs: readonly string[],
  content: string | ((draft: string) => Promise<unknown>),
): Promise<void> {
  await checkOutput(path, inputs);
  const target = await realpath(path).catch(() => path);
  const draft = join(dirname(target), `.${basename(target).slice(0, 100)}.${process.pid}.partial`);
  const remove = () => rmSync(draft, { force: true });
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(draft, typeof content === "string" ? content : "", { flag: "wx" }).catch((error) => {
      if (error.code !== "EEXIST") remove();
      throw error;
    });
  } catch (error) {
    throw refusal("write", path, error);
  }
  process.once("exit", remove);
  try {
    if (typeof content !== "string") await content(draft);
    await rename(draft, target);
  } catch (error) {
    throw refusal("write", path, error);
  } finally {
    remove();
    process.off("exit", remove);
  }
}
