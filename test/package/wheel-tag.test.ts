// .ci/python builds the real wheel, and has auditwheel check its tag. These are the machines that CI lacks.
import { expect, test } from "vitest";
import { platformTag } from "../../scripts/wheel/platform.mjs";

const linux = (versions, libraries = ["/lib64/libc.so.6", "/lib64/libstdc++.so.6"]) => ({
  platform: "linux",
  arch: "arm64",
  libraries,
  binaries: versions.map((names) => Buffer.from(`\0${names.replaceAll(" ", "\0")}\0`)),
});
const mac = (library) => ({ platform: "darwin", arch: "arm64", libraries: [library], macRelease: "14.5\n" });

test.each([
  [linux(["GLIBC_2.2.5 GLIBC_2.28", "GLIBCXX_3.4.22"]), "manylinux_2_28_aarch64"],
  [linux(["GLIBC_2.17", "GLIBC_2.29 GLIBC_2.4"]), "manylinux_2_34_aarch64"],
  [linux(["GLIBC_2.17 GLIBCXX_3.4.26"]), "manylinux_2_34_aarch64"],
  [mac("/usr/lib/libc++.1.dylib"), "macosx_14_0_arm64"],
  [{ platform: "win32", arch: "x64", libraries: ["C:\\Windows\\System32\\ntdll.dll"] }, "win_amd64"],
])("the tag covers what every binary needs (%#)", (machine, tag) => expect(platformTag(machine)).toBe(tag));

test.each([
  [
    linux([], ["/lib/libc.so.6", "/lib/libnode.so.108", "/lib/libcares.so.2"]),
    /libnode.so.108, libcares.*nodejs.org/,
  ],
  [mac("/opt/homebrew/opt/libuv/lib/libuv.1.dylib"), /libuv.1.dylib.*nodejs.org/],
  [linux([], ["/lib/ld-musl-aarch64.so.1"]), /musl/],
  [linux(["GLIBC_2.38"]), /newer C/],
])("a Node that other machines could not run is refused (%#)", (machine, cause) =>
  expect(() => platformTag(machine)).toThrow(cause),
);
