import { pathToFileURL } from "node:url";
import open from "open";
import { expandHome } from "../sources/files/files.js";

/** A machine with no browser is no failure: the command has said where the page is. */
export async function openInBrowser(path: string): Promise<void> {
  await open(pathToFileURL(expandHome(path)).href).catch(() => {});
}
