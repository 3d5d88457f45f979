// Every screen by axe, at phone width and by keyboard, and the policy that keeps the data in.
import axe from "axe-core";
import { expect, test } from "vitest";
import { startApp } from "./app-user.js";

const start = await startApp();

async function findings({ page }) {
  const { violations, passes } = await page.evaluate(() =>
    globalThis.axe.run({ resultTypes: ["violations"] }),
  );
  expect(passes.map(({ id }) => id)).toContain("color-contrast");
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  return [
    ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...(overflow > 0 ? ["It scrolls sideways."] : []),
  ];
}

const unfoldAll = ({ page }) =>
  page
    .locator("details.more")
    .evaluateAll((all) => all.forEach((each) => void each.setAttribute("open", "")));

test.each([
  ["light", 1000],
  ["dark", 360],
])("no screen has a finding from axe, in %s at %i px", async (colorScheme, width) => {
  const user = await start({ colorScheme, width });
  await user.page.evaluate(axe.source);
  const found = { start: await findings(user) };
  await user.page.getByRole("button", { name: "Removed posts" }).click();
  await user.answered();
  found.answer = await findings(user);
  await user.press("Check rows");
  await user.sees("By this plan");
  found.planning = await findings(user);
  await user.press("Start checking");
  await user.page.locator(".record").waitFor();
  found.row = await findings(user);
  const headings = {
    Data: "posts.csv",
    Job: "What are you auditing?",
    Questions: "Say what",
  };
  for (const [step, heading] of Object.entries(headings)) {
    await user.follow(step);
    await user.isAt(heading);
    // Some folds hold others.
    await unfoldAll(user);
    await unfoldAll(user);
    found[step] = await findings(user);
  }
  expect(Object.entries(found).filter(([, list]) => list.length > 0)).toEqual([]);
});

test("the keyboard alone leads from a file to its report", async () => {
  const user = await start();
  const { page } = user;
  async function tabTo(words) {
    const focused = () =>
      page.evaluate(() => (document.activeElement.labels?.[0] ?? document.activeElement).textContent);
    const isThere = async () => (await focused()).startsWith(words);
    for (let presses = 0; presses < 60 && !(await isThere()); presses++) await page.keyboard.press("Tab");
    expect(await isThere()).toBe(true);
  }
  // The browser takes a moment to hand its choosers over, and a key pressed at once could open a real one.
  const chooser = page.waitForEvent("filechooser");
  await tabTo("Choose a file");
  await page.keyboard.press("Space");
  await (await chooser).setFiles("examples/loans.csv");
  await user.sees("Do the first rows look right?");
  for (const [button, next, key = "Enter"] of [
    ["Continue", "What are you auditing?"],
    ["Hiring", "What are you auditing?", "ArrowDown"],
    ["Continue", "Say what"],
    ["Get the answer", "approved"],
  ]) {
    await tabTo(button);
    await page.keyboard.press(key);
    await user.isAt(next);
  }
  await tabTo("Download the report");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  expect(download.suggestedFilename()).toBe("loans-audit.html");
});

// Every other test fails on any request. This one shows that the browser would refuse one, by asking for a text in memory.
test("the policy refuses requests from the page and from its worker", async () => {
  const user = await start({ expected: /Content Security Policy/ });
  await user.page.getByRole("button", { name: "Loan decisions" }).click();
  await user.answered();
  const request = () =>
    fetch("data:,text").then(
      () => "allowed",
      () => "refused",
    );
  const [worker] = user.page.workers();
  expect([await user.page.evaluate(request), await worker.evaluate(request)]).toEqual(["refused", "refused"]);
  const policy = await user.page.locator("meta[http-equiv]").getAttribute("content");
  expect(policy).toMatch(/^default-src 'none'; .*form-action 'none'/);
  expect(policy).not.toMatch(/https?:|\*|'self'/);
});
