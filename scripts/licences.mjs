import { readdirSync, readFileSync } from "node:fs";

/** The licence of every package that one of these bundled files comes from. */
export function licencesOf(paths) {
  const folders = new Set(
    [...paths].flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  const owners = new Map();
  for (const folder of [...folders].sort()) {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const text =
      files.map((file) => readFileSync(`${folder}/${file}`, "utf8")).join("\n") || `Licence: ${license}`;
    owners.set(text, [...(owners.get(text) ?? []), name]);
  }
  return [...owners].map(([text, names]) => `===== ${names.join(", ")}\n\n${text}`).join("\n\n");
}
