// A student on a phone whose connection comes and goes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { OUTPUT, inspect, launch, newPerson, press, see, startBrowser, startDemo } from "./support.js";

// This replaces Playwright's own list, which takes away the storage that Chrome gives a frame.
const [demo, browser] = await Promise.all([startDemo(), startBrowser("--disable-features=Translate")]);
after(async () => {
  await browser.close();
  demo.stop();
});

const PHONE = { viewport: { width: 375, height: 730 } };
const ESSAY = join(import.meta.dirname, "../fixtures/documents/essay.pdf");

/**
 * Cuts the line to the tool, and gives the function that mends it.
 * @param {import("./support.js").Frame} frame
 */
async function disconnect(frame) {
  const context = frame.page().context();
  await context.route("**/a/**", (route) => route.abort("internetdisconnected"));
  return () => context.unrouteAll();
}

/** @param {import("./support.js").Frame} frame */
const copies = (frame) => frame.evaluate(() => localStorage.length);

test("nothing that is typed or attached is lost", async () => {
  const teacher = await launch(await newPerson(browser), demo.url, "Set up a new activity");
  await press(teacher, /^Explain a concept/);
  await teacher.getByLabel("Question").fill("What is a keystone species?");
  await press(teacher, "Save and open to students");

  const page = await newPerson(browser, PHONE);
  let student = await launch(page, demo.url, "Answer the new activity");
  await press(student, "Start writing");
  await student.getByLabel("Your text").fill("Before the tunnel.");
  await see(student, "Draft saved");
  assert.equal(await copies(student), 0);

  let reconnect = await disconnect(student);
  await student.getByLabel("Your text").fill("Before the tunnel. In the tunnel.");
  await see(student, "Not saved yet");
  const warning = await student.getByText("Not saved yet").boundingBox();
  assert.ok(warning && warning.y >= 0 && warning.y + warning.height <= PHONE.viewport.height, "the warning is on the screen");
  await page.screenshot({ path: join(OUTPUT, "offline-typing.png") });

  // The page is closed before the connection is back.
  await page.goto("about:blank");
  await reconnect();
  student = await launch(page, demo.url, "Answer the new activity");
  await see(student, "only on this device");
  await inspect(student, "offline-home");
  await press(student, "Open your answer");
  assert.equal(await student.getByLabel("Your text").inputValue(), "Before the tunnel. In the tunnel.");
  await see(student, "Draft saved");

  // A file goes as soon as it is chosen, and Enter on its box hands nothing in.
  await student.getByLabel("Add a file").setInputFiles(ESSAY);
  await see(student, "The file is saved");
  await inspect(student, "offline-file");
  await Promise.all([student.waitForNavigation(), student.getByLabel("Remove").press("Enter")]);
  await see(student, "Not handed in yet");

  reconnect = await disconnect(student);
  await student.getByLabel("Your text").fill("All of it.");
  await student.getByRole("button", { name: "Save draft" }).click();
  await see(student, "Not sent yet");
  await student.getByRole("button", { name: "Hand in" }).click();
  await page.screenshot({ path: join(OUTPUT, "offline-hand-in.png") });
  await Promise.all([student.waitForNavigation(), reconnect()]);
  await see(student, "3 words of typed text");
  await student.getByRole("link", { name: "essay.pdf" }).waitFor();
  await inspect(student, "offline-receipt");
  assert.equal(await copies(student), 0);
});

test("changes to a review wait on the device until they are sent, or the student signs out", async () => {
  const student = await launch(await newPerson(browser, PHONE), demo.url, "Review classmates' answers");
  const comment = student.getByLabel("Comment for the author");
  await press(student, /^Review 1/);
  await comment.fill("On second thoughts, the example is good.");
  await press(student, "Back to");
  await press(student, /^Review 1/);
  await see(student, "have not been sent yet");
  assert.equal(await comment.inputValue(), "On second thoughts, the example is good.");

  const reconnect = await disconnect(student);
  await student.getByRole("button", { name: "Send changes" }).click();
  await see(student, "Not sent yet");
  const laptop = await launch(await newPerson(browser), demo.url, "Review classmates' answers");
  await press(laptop, /^Review 1/);
  await laptop.getByLabel("Comment for the author").fill("Written on the laptop meanwhile.");
  await press(laptop, "Send changes");
  await Promise.all([student.waitForNavigation(), reconnect()]);
  await press(student, /^Review 1/);
  assert.equal(await comment.inputValue(), "Written on the laptop meanwhile.\n\nOn second thoughts, the example is good.");
  assert.equal(await copies(student), 0);

  await comment.fill("Private words.");
  assert.equal(await copies(student), 1);
  await press(student, "Sign out");
  assert.equal(await copies(student), 0);
});

test("a late answer is confirmed first", async () => {
  const student = await launch(await newPerson(browser, PHONE), demo.url, "Hand in a late answer");
  await press(student, "Start writing");
  await student.getByLabel("Your text").fill("Sorry that this is late.");
  await student.getByText("Hand in late…").click();
  await inspect(student, "late-answer");
  await press(student, "Hand in my final answer");
  await see(student, "Receipt");
});
