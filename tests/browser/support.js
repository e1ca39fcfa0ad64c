// Starting the demo and Chromium, and checking a page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").Frame} Frame */
/** @typedef {import("playwright-core").Page} Page */

export const OUTPUT = join(import.meta.dirname, "output");
export const BINARY = process.env.PEERLOOM_BINARY ?? join(import.meta.dirname, "../../target/debug/peerloom");
mkdirSync(OUTPUT, { recursive: true });

/**
 * @param {...string} options
 * @returns {Promise<{url: string, stop: () => void}>}
 */
export async function startDemo(...options) {
  const demo = spawn(BINARY, ["demo", "--port", "0", ...options], { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(demo.stdout)) {
    const url = line.match(/http:\S+/)?.[0];
    if (url) return { url, stop: () => demo.kill("SIGINT") };
  }
  throw new Error("the demo stopped before it was ready");
}

/**
 * Chromium from CHROMIUM or the PATH, with third-party cookies blocked.
 * @param {...string} more its further options
 */
export function startBrowser(...more) {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  assert.ok(executablePath, "install chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--test-third-party-cookie-phaseout", "--disable-quic", ...more] });
}

/**
 * A person's own browser profile, about the size of Moodle's frame. Script errors and policy violations fail the test.
 * @param {Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function newPerson(browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 915, height: 730 }, timezoneId: "Europe/Madrid", ...options });
  context.setDefaultTimeout(20000);
  context.on("dialog", (dialog) => dialog.accept());
  context.on("weberror", (error) => assert.fail(error.error()));
  context.on("console", (message) => assert.doesNotMatch(message.text(), /Content Security Policy/));
  return context.newPage();
}

/**
 * Opens an activity as someone, from the stand-in's front page, and gives the tool's frame.
 * @param {Page} page
 * @param {string} site
 * @param {string} shortcut the text of a link on that page, or a query for view.php
 */
export async function launch(page, site, shortcut) {
  if (shortcut.startsWith("?")) {
    await page.goto(`${site}/mod/lti/view.php${shortcut}`);
  } else {
    await page.goto(site);
    await page.getByRole("link", { name: shortcut }).click();
  }
  await page.frameLocator("iframe").locator("main").waitFor();
  const frame = page.mainFrame().childFrames()[0];
  assert.notEqual(new URL(frame.url()).hostname, new URL(site).hostname, "the frame must be cross-site");
  return frame;
}

/**
 * Clicks a link or a button, and waits for the page that it leads to.
 * @param {Frame} frame
 * @param {string | RegExp} name
 */
export async function press(frame, name) {
  const target = frame.getByRole("button", { name }).or(frame.getByRole("link", { name })).first();
  await Promise.all([frame.waitForNavigation(), target.click()]);
}

/**
 * Fails on anything that axe finds and on sideways scrolling, and leaves a screenshot in output/.
 * @param {Frame} frame
 * @param {string} name
 */
export async function inspect(frame, name) {
  const size = frame.page().viewportSize() ?? { width: 0, height: 0 };
  // The frame follows the window's height, so a taller window shows the whole page.
  const height = await frame.evaluate(() => Math.min(document.documentElement.scrollHeight, 2600));
  await frame.page().setViewportSize({ width: size.width, height: height + 80 });
  await frame.waitForFunction((least) => innerHeight >= least, height - 100);
  await frame.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 50))));
  await frame.page().screenshot({ path: join(OUTPUT, `${name}.png`) });
  await frame.page().setViewportSize(size);
  await frame.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const results = await frame.evaluate("axe.run({ iframes: false, preload: false })");
  const faults = results.violations.map((fault) => `${fault.id}: ${fault.nodes.map((node) => node.html).join(" ")}`);
  assert.deepEqual(faults, [], `accessibility of ${name}`);
  const overflow = await frame.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  assert.equal(overflow, 0, `${name} scrolls sideways`);
}

/**
 * @param {Frame} frame
 * @param {string | RegExp} text
 */
export const see = (frame, text) => frame.getByText(text).first().waitFor();
