// node bench/app.mjs FILE SPEC
// Times the web app in Chromium, from the moment that the file is chosen until its answer is on screen.
import { existsSync, readFileSync, writeSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { max, sum } from "d3-array";
import { launchChromium } from "../scripts/chromium.mjs";

const [path, spec] = process.argv.slice(2);
const browser = await launchChromium();
const page = await browser.newPage({ offline: true });
page.setDefaultTimeout(600_000);
await page.goto(pathToFileURL("dist/app.html").href);
await page
  .getByLabel("Load its spec")
  .setInputFiles({ name: "spec.json", mimeType: "application/json", buffer: Buffer.from(spec) });
await page.getByText("The choices are from").waitFor();

const session = await browser.newBrowserCDPSession();
const processes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
const cpuSoFar = async () => sum(await processes(), ({ cpuTime }) => cpuTime);
/** Only Linux tells the peak memory of another process. */
const peakOf = ({ id }) =>
  existsSync(`/proc/${id}`) ? /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1] / 1024 : 0;
const [cpuBefore, start] = [await cpuSoFar(), performance.now()];
await page.getByLabel("Choose a file").setInputFiles(path);
// Playwright's own waiting looks only every half second.
const onScreen = (selector) =>
  page.waitForFunction((each) => document.querySelector(each), selector, { polling: 20 });
await onScreen(".preview");
await page.evaluate(() => document.querySelector(".onward .primary").click());
await onScreen(".answer");
const seconds = (performance.now() - start) / 1000;
const used = { seconds, cpu: (await cpuSoFar()) - cpuBefore, megabytes: max(await processes(), peakOf) };
writeSync(3, `${JSON.stringify(used)}\n`);
await browser.close();
