import { defineConfig } from "vitest/config";
import { generatedForVite } from "./scripts/generated.mjs";

// Each of these needs more than Node, or more time than `npm test` has.
const separate = ["manual", "browser", "trino", "postgres", "package"];
const project = (name, files) => ({ extends: true, test: { name, ...files } });

export default defineConfig({
  plugins: [generatedForVite],
  test: {
    // By default one core is left free, which on two cores halves the speed.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      project("unit", {
        include: ["test/**/*.test.ts"],
        // Loading the source afresh for each file would take longer than most files' tests.
        isolate: false,
        restoreMocks: true,
        unstubEnvs: true,
        exclude: separate.map((name) => `test/${name}/**`),
        globalSetup: "scripts/build-for-tests.mjs",
      }),
      ...separate.map((name) =>
        project(name, { include: [`test/${name}/**/*.test.ts`], globalSetup: "scripts/build-for-tests.mjs" }),
      ),
    ],
  },
});
