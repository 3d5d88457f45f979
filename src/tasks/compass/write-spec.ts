import { readFile, writeFile } from "node:fs/promises";
import { dirname, relative } from "node:path";
import { isMap, parseDocument } from "yaml";
import type { Walk } from "../../fairness/compass.js";
import { writeOutput } from "../../sources/files/output.js";
import type { Input } from "../../sources/open.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { quote } from "../../spec/phrases.js";
import { readSpec } from "../shared/spec-file.js";

/** An existing spec keeps its other keys and its comments. */
export async function writeSpec(
  out: string,
  { criterion, reasoning }: Walk,
  input: Input | null,
  data: Partial<Spec>,
): Promise<void> {
  const isPath = (entry: unknown) => typeof entry === "string";
  const files = {
    input: [input].flat().filter(isPath),
    validation: data.validation?.filter(isPath) ?? [],
    join: data.join ?? [],
  };
  await writeOutput(out, Object.values(files).flat(), async (draft) => {
    const present = await readFile(out, "utf8").catch(() => "");
    const document = parseDocument(present);
    if (present.trim() !== "" && !isMap(document.contents))
      throw new InputError(msg`${quote(out)} exists and is no spec. Choose another --out.`);
    if (present.trim() !== "") await readSpec(out);
    const beside = Object.entries(files).map(([key, paths]) => [
      key,
      paths.map((path) => (/^-$|:\/\//.test(path) ? path : relative(dirname(out), path))),
    ]);
    for (const [key, value] of Object.entries({
      formatVersion: 1,
      ...data,
      ...Object.fromEntries(beside),
      criterion,
      reasoning,
    })) {
      const single = Array.isArray(value) && value.length === 1 && key !== "reasoning";
      if (!Array.isArray(value) || value.length > 0)
        document.set(key, document.createNode(single ? value[0] : value));
    }
    const text = /\.json$/i.test(out) ? `${JSON.stringify(document, null, 2)}\n` : String(document);
    await writeFile(draft, text);
  });
}
