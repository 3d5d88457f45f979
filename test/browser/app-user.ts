// What a user does in the web app, and the command line's answer to hold it against.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runCli } from "../run-cli.js";
import { startChromium } from "./chromium.js";

export const exampleText = (name) => readFileSync(join("examples", name), "utf8");

export async function startApp() {
  const open = await startChromium();
  return async (options = {}) => userOf(await open(join(process.cwd(), "dist/app.html"), options));
}

function userOf(page) {
  page.setDefaultTimeout(60_000);
  const field = (label) => page.getByLabel(label, { exact: true });
  const user = {
    page,
    field,
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    follow: (name) => page.getByRole("link", { name, exact: true }).click(),
    unfold: (summary) => page.getByText(summary, { exact: true }).first().click(),
    pick: (label, value) => field(label).selectOption(value),
    tick: (label) => page.getByLabel(label).check(),
    mark: (value, mark) =>
      page.getByRole("radiogroup", { name: value, exact: true }).getByLabel(mark).check(),
    sees: (text) => page.getByText(text).first().waitFor(),
    isAt: (heading) => page.getByRole("heading", { level: 1, name: heading }).waitFor(),
    give: (path, button = /^Choose a(nother)? file/) => page.getByLabel(button).setInputFiles(path),
    /** From the first rows to the questions that a subject asks at once. */
    async audit(subject, question) {
      await user.press("Continue");
      await page.getByRole("radio", { name: subject }).check();
      if (question) await user.tick(question);
      await user.press("Continue");
      await user.isAt("Say what the columns are");
    },
    /** The same for no subject in particular, with every question unfolded. */
    async ask(question) {
      await user.audit("Something else", question);
      await user.unfoldQuestions();
    },
    async unfoldQuestions() {
      const folded = page.locator(".folded > details:not([open])");
      await folded.evaluateAll((all) => all.forEach((each) => void each.setAttribute("open", "")));
    },
    async finish(details = async () => {}) {
      await details();
      await user.press("Get the answer");
      await user.answered();
    },
    answered: () => page.locator(".answer:not(.stale)").waitFor(),
    /** Saves the download under its own name, and gives that name. */
    async save(button, folder) {
      const [download] = await Promise.all([page.waitForEvent("download"), user.press(button)]);
      await download.saveAs(join(folder, download.suggestedFilename()));
      return download.suggestedFilename();
    },
    async result(folder) {
      await user.answered();
      return settled(readFileSync(join(folder, await user.save("JSON", folder)), "utf8"));
    },
  };
  return user;
}

/** A result less its options. DuckDB adds weights as integers, so figures are compared to nine digits. */
function settled(json) {
  const { spec: _, ...result } = JSON.parse(json, (_, value) =>
    typeof value === "number" ? Number(value.toPrecision(9)) : value,
  );
  return result;
}

export function commandResult(words, folder) {
  const { status, stdout, stderr } = runCli(
    [...(Array.isArray(words) ? words : words.split(" ")), "--format", "json"],
    { cwd: folder },
  );
  expect(status, stderr).toBe(0);
  return settled(stdout);
}
