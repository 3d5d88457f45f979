import { readFile } from "node:fs/promises";
import { numberedLines } from "../../reading/table.js";
import { readWorkbook } from "../../reading/workbook.js";
import { cleanCopy } from "./clean-copy.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";

export async function openWorkbook({ name, path }: LocalFile, opening: Opening): Promise<FileScan> {
  const { rows, warnings } = await readWorkbook(name, await readFile(path), opening.reading, opening.wanted);
  const scan = await cleanCopy(name, numberedLines(rows), opening);
  return { ...scan, warnings: [...warnings, ...scan.warnings] };
}
