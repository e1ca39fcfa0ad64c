// A teacher and students, from launch in a cross-site frame to the gradebook.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inspect, launch, newPerson, press, see, startBrowser, startDemo } from "./support.js";

const [demo, browser] = await Promise.all([startDemo(), startBrowser()]);
after(async () => {
  await browser.close();
  demo.stop();
});

/**
 * Gives every criterion its last level, and the overall mark if there is one.
 * @param {import("./support.js").Frame} frame
 * @param {number} [overall]
 */
async function rate(frame, overall) {
  for (const group of await frame.locator("fieldset:not(.overall)").all()) await group.getByRole("radio").last().check();
  if (overall === undefined) return;
  await frame.getByRole("group", { name: "Overall mark" }).getByRole("radio", { name: `${overall}`, exact: true }).check();
}

test("a new activity goes from set-up to the gradebook", async () => {
  const teacherPage = await newPerson(browser);
  const teacher = await launch(teacherPage, demo.url, "Set up a new activity");
  await see(teacher, "Set up this activity");
  await inspect(teacher, "start");
  await press(teacher, /^Explain a concept/);
  await teacher.getByLabel("Question").fill("What is opportunity cost? Give an example.");
  await teacher.getByLabel("Reviews by each student").fill("2");
  assert.equal(await teacher.getByLabel("Time zone").inputValue(), "Europe/Madrid");
  await inspect(teacher, "settings");
  await press(teacher, "Add a criterion");
  await teacher.getByRole("textbox", { name: "Criterion 5" }).fill("Originality");
  await inspect(teacher, "settings-criteria");
  await press(teacher, "Save and open to students");
  await see(teacher, "Students are answering");
  await press(teacher, "See it as a student");
  await inspect(teacher, "preview");

  const marks = { "the best thing you give up": 9, "what something costs in money": 3, "a choice that you did not make": 6 };
  const students = [];
  for (const [i, idea] of Object.keys(marks).entries()) {
    // The third student has no JavaScript, so they post the stand-in's launch forms by hand.
    const page = await newPerson(browser, { javaScriptEnabled: i < 2 });
    if (i === 2) {
      await page.goto(`${demo.url}/mod/lti/launch.php?id=1&user=${3 + i}`);
      await press(page.mainFrame(), "Continue");
      await press(page.mainFrame(), "Continue");
    }
    const student = i === 2 ? page.mainFrame() : await launch(page, demo.url, `?id=1&user=${3 + i}`);
    await press(student, "Start writing");
    await student.getByLabel("Your text").fill(`It is ${idea}. <b>x<y</b>`);
    if (i === 0) {
      await see(student, "Draft saved");
      await inspect(student, "answer");
      await student.goto(student.url());
      assert.match(await student.getByLabel("Your text").inputValue(), /best thing you give up\. <b>x<y<\/b>/);
    }
    await press(student, "Hand in");
    await see(student, /Receipt/);
    students.push(student);
  }
  await inspect(students[0], "tasks");

  await press(teacher, "Overview");
  await teacher.getByText("End answering…").click();
  await see(teacher, "3 of 64 students have handed in");
  await inspect(teacher, "end-answering");
  await press(teacher, "End answering now");
  for (const student of students) {
    await student.goto(student.url());
    for (const button of ["Start reviewing", "Review the next answer"]) {
      await press(student, button);
      const text = await student.locator(".answer").innerText();
      await rate(student, Object.entries(marks).find(([idea]) => text.includes(idea))?.[1] ?? NaN);
      await student.getByLabel("Comment for the author").fill("Add a number to the example.");
      await press(student, "Send review");
    }
    await see(student, "You have done 2 reviews");
  }

  await press(teacher, "Go to grading");
  await press(teacher, "Run grading");
  await see(teacher, "Every review so far is counted");
  await press(teacher, "Bao Fischer");
  await teacher.getByRole("spinbutton", { name: "Overall mark" }).fill("4.5");
  await teacher.getByLabel("Comment for the student").fill("Cost is more than money.");
  await press(teacher, "Save grade");
  await press(teacher, "All grades");
  await press(teacher, "Release…");
  await press(teacher, "Release 3 grades");
  await see(teacher, "3 of 3 released grades have been read back");

  await students[1].goto(students[1].url());
  assert.equal(await students[1].locator(".grade b").innerText(), "4.5");
  await see(students[1], "Add a number to the example.");
  await teacherPage.getByRole("link", { name: "Moodle's gradebook" }).click();
  const row = await teacherPage.getByRole("row", { name: "Bao Fischer" }).innerText();
  assert.match(row, /\t45\t[^]*Your teacher wrote: Cost is more than money\./);
  assert.equal(await teacherPage.locator("tbody tr").count(), 3);
});

for (const [device, viewport] of Object.entries({ frame: { width: 915, height: 730 }, phone: { width: 375, height: 740 } })) {
  test(`the sample course's pages fit a ${device}`, async (context) => {
    const own = await startDemo();
    context.after(own.stop);
    const student = await launch(await newPerson(browser, { viewport }), own.url, "Review classmates' answers");
    await inspect(student, `${device}-tasks`);
    await press(student, "Review the next answer");
    await rate(student);
    await see(student, "Draft saved");
    await inspect(student, `${device}-review`);
    await press(student, "Send review");

    const teacher = await launch(await newPerson(browser, { viewport }), own.url, "Grade a class");
    await inspect(teacher, `${device}-overview`);
    await press(teacher, /^Class$/);
    await see(teacher, "From Moodle");
    await inspect(teacher, `${device}-class`);
    await press(teacher, /^Grades$/);
    await press(teacher, "Run grading");
    await see(teacher, "Every review so far is counted");
    await inspect(teacher, `${device}-grades`);
    await press(teacher, "Start grading");
    await inspect(teacher, `${device}-check`);
    for (const grade of [55, 25, 80, 35, 70, 15, 90, 40, 60, 30]) {
      await teacher.getByRole("spinbutton", { name: "Or a total of your own" }).fill(`${grade}`);
      await press(teacher, "Save and go on");
    }
    await see(teacher, "Should you grade more?");
    await inspect(teacher, `${device}-checked`);
    await press(teacher, "See what changed");
    await inspect(teacher, `${device}-results`);
    await press(teacher, /^More$/);
    await inspect(teacher, `${device}-results-more`);
    await press(teacher, /^Grades$/);
    await press(teacher, "Amira Adeyemi");
    await inspect(teacher, `${device}-marking`);
    await press(teacher, "Their reviewing");
    await inspect(teacher, `${device}-reviewer`);
    await press(teacher, "All grades");
    await press(teacher, "Release…");
    await inspect(teacher, `${device}-release`);
    await press(teacher, "Release 60 grades");
    await see(teacher, "120 of 120 released grades");
    await inspect(teacher, `${device}-gradebook`);
    await press(teacher, "Settings");
    await inspect(teacher, `${device}-settings`);
    await student.goto(student.url().replace(/\?.*/, ""));
    await inspect(student, `${device}-result`);
  });
}

test("a frame that keeps no cookies offers a new window, which works", async () => {
  const page = await newPerson(browser);
  // Chromium always keeps partitioned cookies, so the frame's probe is answered as if it had been dropped.
  await page.route("**/lti/login", async (route) => {
    const reply = await fetch(route.request().url(), { method: "POST", body: route.request().postData(), redirect: "manual" });
    await route.fulfill({ status: 303, headers: { location: reply.headers.get("location") ?? "" } });
  });
  const frame = await launch(page, demo.url, "Hand in a late answer");
  await see(frame, "Continue in a new window");
  await inspect(frame, "new-window");
  const [window] = await Promise.all([page.context().waitForEvent("page"), frame.getByRole("link", { name: "Open in a new window" }).click()]);
  await see(window.mainFrame(), "You can still hand it in, marked as late");
});

test("two activities work in two tabs", async () => {
  const first = await newPerson(browser);
  const second = await first.context().newPage();
  const [essay, other] = await Promise.all([launch(first, demo.url, "?id=0&user=10"), launch(second, demo.url, "?id=1&user=10")]);
  for (const [frame, title] of /** @type {const} */ ([[essay, "Essay: rent control"], [other, "Your own activity"]])) {
    await frame.goto(frame.url());
    assert.equal(await frame.locator("header .name").innerText(), title);
  }
});
