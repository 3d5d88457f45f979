import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseAst } from "vitest/node";
import { inPageWords } from "../../src/app/controls/labels.js";
import { COMMANDS } from "../../src/cli/command-list.js";
import { audit, count } from "../../src/index.js";
import { forReaders } from "../../src/report/for-readers.js";
import { InputError } from "../../src/spec/input-error.js";
import { flagOf, listMessages, mention, msg } from "../../src/spec/message.js";

const commands = Object.values(COMMANDS).flat();

test("options are found in the literal text, with their values", () => {
  const message = msg`Say --decimal=comma, --id COL or
    --label ${'"a b"'}, and --where too: ${mention("alsoMissing", "-9")}.`;
  expect(message.message).toBe(
    'Say --decimal comma, --id COL or --label "a b", and --where too: --also-missing=-9.',
  );
  expect(
    message.parts.filter(({ kind }) => kind === "option").map(({ option, value }) => [option, value]),
  ).toEqual([
    ["decimal", "comma"],
    ["id", undefined],
    ["label", "a b"],
    ["where", undefined],
    ["alsoMissing", "-9"],
  ]);
  expect(inPageWords(msg`Use ${listMessages([msg`--group`, msg`${mention("minGroup")} ${30}`], "or")}`)).toBe(
    "Use “Groups” or “Smallest group to judge” (30).",
  );
});

test("a value ends where the next interpolation starts", () => {
  expect(inPageWords(msg`Say --label ${"y=2"}${msg` (or --where)`}`)).toBe(
    "Say “True outcome” (y=2) (or “Use only some rows”).",
  );
  expect(msg`--answer ${"a"}=${"b"}.${" More."}`.parts[0].value).toBe("a=b");
});

test.each(commands.map(({ name }) => name))("the command %s is a part", (command) => {
  expect(msg([`Use fairbound ${command}.`]).parts[1]).toMatchObject({ kind: "command", command });
});

test.each(["--select--", "--gate", "fairbound plan", "a. B: --group COL", "\0"])(
  "a user's %j stays as written",
  (name) => {
    const message = msg`For "${name}", --min-group is too high. Lower --min-group. That is all.`;
    expect(inPageWords(message)).toContain(`For "${name}", “Smallest group to judge” is too high.`);
    expect(forReaders(message)).toBe(`For "${name}", the “min group” option is too high. That is all.`);
    expect(new InputError(message).option).toBe("minGroup");
    expect(new InputError(`No group is named ${name}.`).option).toBeNull();
  },
);

test("a report keeps names that look like flags, and still moves its advice", async () => {
  const rows = [
    { "--gate": "--select--", p: 1, y: 1, n: 50 },
    { "--gate": "--select--", p: 0, y: 0, n: 450 },
    { "--gate": "b", p: 1, y: 1, n: 400 },
    { "--gate": "b", p: 0, y: 0, n: 100 },
  ];
  const report = join(mkdtempSync(join(tmpdir(), "fairbound-")), "report.html");
  await audit(rows, { group: "--gate", prediction: "p", labelProxy: "y", count: "n", report });
  const html = readFileSync(report, "utf8");
  const [forAll, forRunner] = html.split("For whoever runs it");
  expect(forAll).toContain("quality for --select-- and b, so the bounds are the worst case.<");
  expect(html).not.toMatch(/“(select|gate)”/);
  expect(forRunner).toContain("State --precision and --recall");
});

test("a count file keeps the parts of its warnings", async () => {
  const rows = [1, 2, 3, 4, -999].flatMap((amount) =>
    ["a", "b"].map((g) => ({ g, p: amount % 2 ? 1 : 0, amount })),
  );
  const out = join(mkdtempSync(join(tmpdir(), "fairbound-")), "day.counts.json");
  await count(rows, { group: "g", prediction: "p", outcome: "amount", out });
  const { caveats } = await audit(out, {});
  expect(caveats.find(({ code }) => code === "doubtful-value").parts).toContainEqual(
    expect.objectContaining({ option: "alsoMissing", value: "-999" }),
  );
});

/** Every piece of literal text in a syntax tree, but for the examples of a command's help. */
function* literalsIn(node, isTyped = false) {
  if (node.type === "Property" && node.key.name === "examples") return;
  if (node.type === "TemplateElement") yield { text: node.value.cooked ?? "", isTyped };
  if (node.type === "Literal" || node.type === "JSXText")
    yield { text: node.regex ? "" : `${node.value}`, isTyped: false };
  const isInside = node.type === "TemplateLiteral" ? isTyped : false;
  for (const [key, value] of Object.entries(node))
    for (const child of [value].flat())
      if (child?.type)
        yield* literalsIn(child, key === "quasis" ? isInside : key === "quasi" && node.tag.name === "msg");
}

test("every flag in the source exists, and none is inside an untyped string", () => {
  const keys = commands.flatMap(({ sections }) => Object.values(sections).flatMap(Object.keys));
  const flags = new Set([...keys, "spec", "format", "full"].map(flagOf));
  // The command line spells its own text, and a style sheet's variables are no flags.
  const files = readdirSync("src", { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /(?<!\.d)\.tsx?$/.test(file) && !/^cli\/|style\.ts$/.test(file));
  const faults = files.flatMap((file) => {
    const source = readFileSync(`src/${file}`, "utf8");
    const literals = /--[a-z]/.test(source)
      ? literalsIn(parseAst(source, { lang: file.split(".").at(-1) }))
      : [];
    return [...literals].flatMap(({ text, isTyped }) =>
      (text.match(/(?<![\w-]|var\()--[a-z]+(?:-[a-z]+)*/g) ?? []).flatMap((flag) => {
        if (!flags.has(flag)) return `${file}: there is no ${flag}`;
        // A flag by itself identifies an option, as in a layout, and reaches a message through `mention`.
        return isTyped || text === flag ? [] : `${file}: tag with msg: ${text}`;
      }),
    );
  });
  expect(faults).toEqual([]);
});
