// The machine's own Firefox and WebKit, each behind its WebDriver server on 127.0.0.1.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { WebDriver } from "selenium-webdriver";
import http from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { onTestFinished } from "vitest";
import { scratch } from "../run-cli.js";

export const PATIENCE_MS = 120_000;

/** Left alone, Firefox sends telemetry, and asks for updates, settings, block lists and captive portals. */
const QUIET_FIREFOX = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // Whatever a later version adds can look up no host.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
};

function program(...names) {
  const folders = [resolve(".cache/geckodriver/bin"), ...process.env.PATH.split(delimiter)];
  const path = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`This needs ${names[0]} on the PATH. .ci/run shows how to install it.`);
  return path;
}

/** WebKit's browser cannot run without a screen. */
async function virtualScreen() {
  const server = spawn(program("Xvfb"), ["-displayfd", "1", "-nolisten", "tcp", "-noreset"]);
  onTestFinished(() => server.kill());
  server.stderr.resume();
  const [number] = await once(server.stdout, "data");
  return `:${Number(`${number}`)}`;
}

export const BROWSERS = {
  Firefox: async () => ({
    server: program("geckodriver"),
    capabilities: {
      "moz:firefoxOptions": {
        binary: program("firefox", "firefox-esr"),
        args: ["-headless"],
        prefs: QUIET_FIREFOX,
      },
    },
  }),
  WebKit: async () => ({
    server: program("WebKitWebDriver"),
    capabilities: {},
    env: { DISPLAY: await virtualScreen(), WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" },
  }),
};

/** A browser with a home of its own, for one test. */
export async function startBrowser(name) {
  const { server, capabilities, env } = await BROWSERS[name]();
  const [port, home] = [await findFreePort(), scratch()];
  const service = new DriverService(server, {
    hostname: "127.0.0.1",
    port,
    args: ["--host=127.0.0.1", `--port=${port}`],
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, ...env },
  });
  onTestFinished(() => service.kill());
  const executor = new http.Executor(new http.HttpClient(await service.start(PATIENCE_MS)));
  const driver = WebDriver.createSession(executor, capabilities);
  onTestFinished(() => driver.quit(), PATIENCE_MS);
  await driver.getSession();
  return driver;
}
