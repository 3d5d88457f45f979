// Writes python/dist/*.whl: the Python client, with this Node, the built command and DuckDB's binary.
// Usage: npm run wheel [-- PATH_OF_NODES_LICENSE]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { licencesOf } from "../licences.mjs";
import { platformTag } from "./platform.mjs";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const RUNTIME = "fairbound/_runtime";
const INFO = `fairbound-${version}.dist-info`;
const NODE = `${RUNTIME}/${process.platform === "win32" ? "node.exe" : "node"}`;
const BINDINGS = "node_modules/@duckdb/node-bindings";
const DUCKDB = `${BINDINGS}-${process.platform}-${process.arch}`;
const PACKAGES = [BINDINGS, DUCKDB, "node_modules/detect-libc"];

/** Where Node's own archives, its Windows build and the distributions' packages keep it, from Node's folder. */
const NODE_LICENCES = [
  "../LICENSE",
  "LICENSE",
  "../share/doc/nodejs/LICENSE",
  "../share/doc/node/LICENSE",
  "../share/licenses/nodejs/LICENSE",
];

function nodeLicence() {
  const paths = [
    ...process.argv.slice(2),
    ...NODE_LICENCES.map((path) => join(dirname(process.execPath), path)),
  ];
  const text = paths
    .filter((path) => existsSync(path))
    .map((path) => readFileSync(path, "utf8"))
    .find((text) => text.startsWith("Node.js is licensed"));
  if (!text)
    throw new Error(`Cannot find the LICENSE of Node ${process.version}. Name it: npm run wheel -- PATH`);
  return text;
}

/** The shared libraries that Node loads with DuckDB, other than those that the wheel will hold. */
function outsideLibraries() {
  const probe = `require("./${BINDINGS}"); JSON.stringify(process.report.getReport().sharedObjects)`;
  const loaded = execFileSync(process.execPath, ["-p", probe], { env: { ...process.env, LD_PRELOAD: "" } });
  return JSON.parse(loaded).filter((path) => path !== process.execPath && !path.includes("@duckdb"));
}

/** The files under a folder whose paths there pass the test, each by its path under `target`. */
function filesIn(folder, target, isWanted = () => true) {
  const paths = readdirSync(folder, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => isWanted(path) && statSync(join(folder, path)).isFile());
  return paths.sort().map((path) => [`${target}/${path}`, readFileSync(join(folder, path))]);
}

function runtimeFiles() {
  return [
    [NODE, readFileSync(process.execPath)],
    [`${RUNTIME}/package.json`, readFileSync("package.json")],
    ...filesIn("dist", `${RUNTIME}/dist`, (path) => /^(cli\.js|app\.html|chunks\/.*)$/.test(path)),
    ...PACKAGES.flatMap((folder) => filesIn(folder, `${RUNTIME}/${folder}`)),
  ];
}

function infoFiles(tag) {
  const project = readFileSync("python/pyproject.toml", "utf8");
  const setting = (key) => project.match(new RegExp(`^${key} = "(.*)"`, "m"))[1];
  const licences = {
    LICENSE: readFileSync("LICENSE"),
    "NODE-LICENSE.txt": nodeLicence(),
    "DUCKDB-LICENSES.txt": licencesOf(PACKAGES),
    "THIRD-PARTY-LICENSES.txt": readFileSync("dist/THIRD-PARTY-LICENSES.txt"),
  };
  const lines = (...all) => all.map((line) => `${line}\n`).join("");
  return [
    ...Object.entries(licences).map(([name, text]) => [`${INFO}/licenses/${name}`, text]),
    [
      `${INFO}/METADATA`,
      lines(
        "Metadata-Version: 2.4",
        "Name: fairbound",
        `Version: ${version}`,
        `Summary: ${setting("description")}`,
        `Requires-Python: ${setting("requires-python")}`,
        "Classifier: Typing :: Typed",
        ...Object.keys(licences).map((name) => `License-File: ${name}`),
      ),
    ],
    [
      `${INFO}/WHEEL`,
      lines("Wheel-Version: 1.0", "Generator: fairbound", "Root-Is-Purelib: false", `Tag: ${tag}`),
    ],
    [`${INFO}/entry_points.txt`, lines("[console_scripts]", "fairbound = fairbound.__main__:main")],
  ].map(([path, text]) => [path, Buffer.from(text)]);
}

function recordOf(files) {
  const hash = (bytes) => createHash("sha256").update(bytes).digest("base64url");
  const lines = files.map(([path, bytes]) => `${path},sha256=${hash(bytes)},${bytes.length}\n`);
  return [`${INFO}/RECORD`, Buffer.from(`${lines.join("")}${INFO}/RECORD,,\n`)];
}

function zipOf(files) {
  const UNIX = 3;
  // An installer keeps a file's permission to run, which a zip holds in the upper half of its attributes.
  const options = (path) => ({ os: UNIX, attrs: (path === NODE ? 0o100755 : 0o100644) * 2 ** 16, level: 4 });
  return zipSync(Object.fromEntries(files.map(([path, bytes]) => [path, [bytes, options(path)]])));
}

function writeWheel() {
  const libraries = outsideLibraries();
  const { platform, arch } = process;
  const macRelease =
    platform === "darwin" && execFileSync("sw_vers", ["-productVersion"], { encoding: "utf8" });
  const shared = existsSync(DUCKDB) ? filesIn(DUCKDB, "", (path) => /\.(so|node)$/.test(path)) : [];
  const binaries = [readFileSync(process.execPath), ...shared.map(([, bytes]) => bytes)];
  const tag = `py3-none-${platformTag({ platform, arch, libraries, binaries, macRelease })}`;
  const files = [
    ...filesIn("python/src/fairbound", "fairbound", (path) => /\.(py|typed)$/.test(path)),
    ...runtimeFiles(),
    ...infoFiles(tag),
  ];
  const path = `python/dist/fairbound-${version}-${tag}.whl`;
  rmSync("python/dist", { recursive: true, force: true });
  mkdirSync("python/dist");
  writeFileSync(path, zipOf([...files, recordOf(files)]));
  return path;
}

try {
  console.log(writeWheel());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
