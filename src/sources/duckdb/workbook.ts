import { readFile } from "node:fs/promises";
import { readWorkbook } from "../../reading/workbook.js";
import { cleanCopy } from "./clean-copy.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";

export async function openWorkbook({ name, path }: LocalFile, opening: Opening): Promise<FileScan> {
  const { rows, warnings } = await readWorkbook(name, await readFile(path), opening.reading, opening.wanted);
  const lines = rows.map((fields, index) => ({ fields, number: index + 1 }));
  const part = await cleanCopy(name, lines, opening);
  return { ...part, warnings: [...warnings, ...(part.warnings ?? [])] };
}
