// Files are written whole or not at all, and never over an input or into a folder that is read as input.
import { rmSync } from "node:fs";
import { chmod, chown, mkdir, readFile, realpath, rename, stat, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { InputError } from "../../spec/input-error.js";
import { quote } from "../../spec/phrases.js";
import { cleanUpLater } from "./clean-up.js";
import { expandHome, isReadFromFolder, listFiles } from "./files.js";
import { refusal } from "./refusal.js";

const statOf = (path: string) => stat(expandHome(path), { bigint: true }).catch(() => null);

let drafts = 0;

/** The absolute path with every link followed, though its last parts may not exist yet. */
function resolvedPath(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? resolve(path) : join(await resolvedPath(dirname(path)), basename(path)),
  );
}

/**
 * Refuses, before any work is done, a path that is one of `inputs` under any name, that would be read with an input
 * folder, or that is no plain file.
 */
export async function checkOutput(path: string, inputs: readonly string[]): Promise<void> {
  if (path === "" || path === "-") throw new InputError("The output needs a file's name.");
  const target = await statOf(path);
  if (target && !target.isFile())
    throw new InputError(`Cannot write ${quote(path)}: it is a folder or a device. Name a file.`);
  const place = await resolvedPath(expandHome(path));
  for (const input of inputs) {
    for (const name of target ? (await listFiles([input])).names : []) {
      const other = await statOf(name === "-" ? "/dev/stdin" : name);
      if (other?.ino === target?.ino && other?.dev === target?.dev) {
        throw new InputError(
          `${quote(path)} is an input, and inputs are never overwritten. Choose another name.`,
        );
      }
    }
    if (!(await statOf(input))?.isDirectory()) continue;
    // A path outside the folder starts with two dots, as a hidden name does, or is on another drive.
    const entry = relative(await resolvedPath(expandHome(input)), place);
    if (!isAbsolute(entry) && isReadFromFolder(entry)) {
      throw new InputError(
        `${quote(path)} is inside the input folder ${quote(input)}, so the next run would read it as data. Write it outside that folder.`,
      );
    }
  }
}

export async function holdsOtherText(path: string, text: string): Promise<boolean> {
  const present = await readFile(expandHome(path), "utf8").catch(() => "");
  return present !== "" && present !== text;
}

/** `content` is the text, or a function that writes the file at the path it is given. */
export async function writeOutput(
  path: string,
  inputs: readonly string[],
  content: string | ((draft: string) => Promise<unknown>),
): Promise<void> {
  await checkOutput(path, inputs);
  const target = await resolvedPath(expandHome(path));
  const old = await stat(target).catch(() => null);
  const draft = join(dirname(target), `.${basename(target).slice(0, 60)}.${process.pid}-${drafts++}.partial`);
  await mkdir(dirname(target), { recursive: true }).catch((error) => {
    throw refusal("write", path, error);
  });
  const cleanUp = cleanUpLater(() => rmSync(draft, { force: true }));
  try {
    // The file that is replaced may be private, so only its owner can read the draft until it gets that file's mode.
    await writeFile(draft, typeof content === "string" ? content : "", {
      flag: "wx",
      mode: old ? 0o600 : 0o666,
    });
    if (typeof content !== "string") await content(draft);
    if (old) {
      // Only root may give a file away, and some file systems have neither owners nor modes.
      await chown(draft, old.uid, old.gid)
        .catch(() => chown(draft, -1, old.gid))
        .catch(() => {});
      await chmod(draft, old.mode & 0o777).catch(() => {});
    }
    await rename(draft, target);
  } catch (error) {
    throw refusal("write", path, error);
  } finally {
    cleanUp();
  }
}
