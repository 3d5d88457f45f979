// Which machines a wheel can run on, as a platform tag, given the binaries in it.
import { basename } from "node:path";

const OFFICIAL_NODE = "Build the wheel with a Node from nodejs.org, as nvm installs, which needs none.";

/** The libraries that every system of a kind has. Windows keeps its own, and its Node links to no others. */
const SYSTEM_LIBRARY = {
  linux: (path) =>
    /^(linux-vdso|ld-linux[\w-]*|lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s|atomic))\.so/.test(basename(path)),
  darwin: (path) => /^\/(usr\/lib|System)\//.test(path),
  win32: () => true,
};

const ARCHITECTURES = {
  linux: { x64: "x86_64", arm64: "aarch64" },
  darwin: { x64: "x86_64", arm64: "arm64" },
  win32: { x64: "amd64", arm64: "arm64" },
};

/** By auditwheel's policies, the newest symbol versions that each tag allows: the last number of each prefix. */
const MANYLINUX = {
  manylinux_2_28: { "GLIBC_2.": 28, "GLIBCXX_3.4.": 24, "CXXABI_1.3.": 11 },
  manylinux_2_34: { "GLIBC_2.": 34, "GLIBCXX_3.4.": 29, "CXXABI_1.3.": 13 },
};

/** A binary names each symbol version that it needs in its table of strings. */
function newestVersion(binary, prefix) {
  let newest = 0;
  for (let at = binary.indexOf(prefix); at >= 0; at = binary.indexOf(prefix, at + 1)) {
    const start = at + prefix.length;
    newest = Math.max(newest, Number.parseInt(binary.toString("latin1", start, start + 3), 10) || 0);
  }
  return newest;
}

function manylinuxOf(binaries) {
  const allows = (limits) =>
    Object.entries(limits).every(([prefix, most]) =>
      binaries.every((binary) => newestVersion(binary, prefix) <= most),
    );
  const tag = Object.keys(MANYLINUX).find((name) => allows(MANYLINUX[name]));
  if (!tag) throw new Error(`The binaries need a newer C or C++ library than glibc 2.34's. ${OFFICIAL_NODE}`);
  return tag;
}

/**
 * `libraries` are the shared libraries that Node loads from outside the wheel, and `binaries` are the bytes of
 * those inside it. On macOS the tag names `macRelease`, this machine's, which the binaries are known to run on.
 */
export function platformTag({ platform, arch, libraries, binaries, macRelease }) {
  const architecture = ARCHITECTURES[platform]?.[arch];
  if (!architecture) throw new Error(`There is no wheel for ${platform} on ${arch}.`);
  if (libraries.some((path) => path.includes("ld-musl")))
    throw new Error("There is no wheel for musl. Install the command with npm, and the client with pip.");
  const foreign = libraries.filter((path) => !SYSTEM_LIBRARY[platform](path)).map((path) => basename(path));
  if (foreign.length > 0)
    throw new Error(
      `This Node needs libraries that other machines lack: ${foreign.join(", ")}. ${OFFICIAL_NODE}`,
    );
  if (platform === "linux") return `${manylinuxOf(binaries)}_${architecture}`;
  if (platform === "darwin") return `macosx_${Number.parseInt(macRelease, 10)}_0_${architecture}`;
  return `win_${architecture}`;
}
