// Short answers: writing questions, marking by keyboard, the audit, and an upload.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { inspect, launch, newPerson, press, see, startBrowser, startDemo } from "./support.js";

const browser = await startBrowser();
after(() => browser.close());

/** @param {import("node:test").TestContext} context */
async function ownDemo(context) {
  const demo = await startDemo();
  context.after(demo.stop);
  return demo.url;
}

/**
 * Presses a key with no click before it, and waits for the next page.
 * @param {import("./support.js").Frame} frame
 * @param {string} key
 */
async function type(frame, key) {
  await frame.locator("[data-keys]:focus").waitFor();
  await Promise.all([frame.waitForNavigation(), frame.page().keyboard.press(key)]);
}

/**
 * Grades the sample course's answers as a teacher would, up to `most` of them.
 * @param {import("./support.js").Frame} frame
 * @param {number} most
 */
async function mark(frame, most) {
  for (let i = 0; i < most && (await frame.locator(".answer.large").count()) > 0; i++) {
    const text = await frame.locator(".answer.large").innerText();
    await type(frame, /best/i.test(text) ? "2" : /a surplus|excess supply|more supply|unsold|oversupply|give up|miss out/i.test(text) ? "1" : "0");
  }
}

for (const [device, viewport] of Object.entries({ frame: { width: 915, height: 730 }, phone: { width: 375, height: 740 } })) {
  test(`short answers are marked by keyboard, audited and released on a ${device}`, async (context) => {
    const site = await ownDemo(context);
    const teacher = await launch(await newPerson(browser, { viewport }), site, "Mark short answers");
    await inspect(teacher, `${device}-quiz-overview`);
    await press(teacher, "Mark question 1");
    const first = await teacher.locator(".answer").innerText();
    await type(teacher, "0");
    await type(teacher, "u");
    assert.equal(await teacher.locator(".answer").innerText(), first);
    await teacher.getByText("Add a comment").click();
    await teacher.getByRole("textbox").pressSequentially("See unit 1.");
    await see(teacher, "You have graded 0 texts");
    await press(teacher, /^Mark$/);
    await mark(teacher, 14);
    await inspect(teacher, `${device}-quiz-mark`);
    await press(teacher, "Groups");
    await inspect(teacher, `${device}-quiz-groups`);
    await Promise.all([teacher.waitForNavigation(), teacher.locator("tbody a").first().click()]);
    await teacher.getByLabel("Comment for everyone").fill("Yes: sellers offer more than buyers want.");
    await press(teacher, "Save");
    await inspect(teacher, `${device}-quiz-group`);
    await press(teacher, "Method");
    await press(teacher, "Show the choices");
    await inspect(teacher, `${device}-quiz-clusters`);
    await press(teacher, /^Mark$/);
    await press(teacher, /^2$/);
    await mark(teacher, 20);
    await press(teacher, /^Audit$/);
    await press(teacher, /^Begin the audit/);
    await mark(teacher, 1);
    await inspect(teacher, `${device}-quiz-audit`);
    await mark(teacher, 20);
    await inspect(teacher, `${device}-quiz-audited`);
    await press(teacher, /^Grades$/);
    await inspect(teacher, `${device}-quiz-grades`);
    await press(teacher, "Amira Adeyemi");
    await teacher.getByText("Grade this student's answer alone").first().click();
    await inspect(teacher, `${device}-quiz-student`);
    await press(teacher, "All grades");
    await press(teacher, "Release…");
    await inspect(teacher, `${device}-quiz-release`);
    for (const acceptance of await teacher.getByRole("checkbox").all()) await acceptance.check();
    await press(teacher, "Release 60 grades");
    await see(teacher, "60 of 60 released grades");
    await press(teacher, "Marking");
    await inspect(teacher, `${device}-quiz-mark-released`);
    const student = await launch(await newPerson(browser, { viewport }), site, "See a short-answer result");
    await see(student, "out of 3");
    await inspect(student, `${device}-quiz-result`);
  });
}

test("questions are written and answered, and a Quiz's responses join them", async (context) => {
  const site = await ownDemo(context);
  const teacher = await launch(await newPerson(browser), site, "Set up a new activity");
  await press(teacher, "Write questions");
  await teacher.getByRole("textbox", { name: "Question 1" }).fill("What is 2 - 7?");
  await press(teacher, "Add a question");
  await teacher.getByRole("textbox", { name: "Question 2" }).fill("Which is smaller, if y exceeds x?");
  await inspect(teacher, "quiz-settings");
  await press(teacher, "Save and open to students");

  const student = await launch(await newPerson(browser), site, "?id=1&user=9");
  await inspect(student, "quiz-tasks");
  await press(student, "Start writing");
  await student.getByLabel("Which is smaller").fill("x<y");
  await see(student, "Draft saved");
  await student.goto(student.url());
  assert.equal(await student.getByLabel("Which is smaller").inputValue(), "x<y");
  await inspect(student, "quiz-answer");
  await press(student, "Hand in");

  await press(teacher, "Upload a Quiz's responses");
  await inspect(teacher, "quiz-upload");
  await teacher.getByLabel("The file").setInputFiles(join(import.meta.dirname, "../fixtures/responses/moodle-5.0.xlsx"));
  await press(teacher, "Upload");
  await inspect(teacher, "quiz-import");
  await press(teacher, /^Import/);
  await teacher.getByRole("link", { name: "Handed in 4 of" }).waitFor();
});
