// A department's rubric, from a pasted spreadsheet to the gradebook.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { inspect, launch, newPerson, press, see, startBrowser, startDemo } from "./support.js";

const [demo, browser] = await Promise.all([startDemo(), startBrowser()]);
after(async () => {
  await browser.close();
  demo.stop();
});

const SHEET = readFileSync(join(import.meta.dirname, "../fixtures/rubric.tsv"), "utf8");
const CRITERIA = ["Argument", "Evidence", "Analysis", "Structure", "Referencing"];
const PHONE = { width: 375, height: 740 };
const COPIED = "Rent control keeps the price below the level at which the market clears, so that more people look for a flat than there are flats to let.";

test("a pasted rubric of 30, 25, 20, 15 and 10 gives the grade that is worked out by hand", async () => {
  const teacherPage = await newPerson(browser);
  const teacher = await launch(teacherPage, demo.url, "Set up a new activity");
  await press(teacher, /^Your own rubric/);
  await teacher.getByLabel("Question").fill("Should the city cap rents?");
  await teacher.getByLabel("Paste the cells here").fill(SHEET);
  await inspect(teacher, "rubric-paste");
  await press(teacher, "Fill in the rubric");
  await see(teacher, "5 criteria were read from your sheet");
  await teacher.getByLabel("Reviews by each student").fill("2");
  await teacher.getByLabel("Highest grade (optional)").fill("20");
  await teacher.getByLabel("Round grades to").selectOption("tenths");
  await inspect(teacher, "rubric-grid");
  await press(teacher, "Save as a draft and preview");
  await inspect(teacher, "rubric-preview");
  await press(teacher, "Settings");
  await press(teacher, "Save and open to students");

  const students = [];
  for (const [i, text] of ["My own view.", COPIED, `I agree. ${COPIED}`].entries()) {
    const student = await launch(await newPerson(browser, i === 1 ? { viewport: PHONE } : {}), demo.url, `?id=1&user=${3 + i}`);
    await press(student, "Start writing");
    await student.getByText("See the rubric").click();
    await see(student, "claims no more than has been shown");
    await inspect(student, `rubric-writing-${i}`);
    await student.getByLabel("Your text").fill(text);
    await press(student, "Hand in");
    students.push(student);
  }
  await teacher.getByText("End answering…").click();
  await press(teacher, "End answering now");

  // 30 + 18.75 + 10 + 15 + 0 is 73.75, and 22.5 + 18.75 + 10 + 7.5 + 5 is 63.75.
  const given = [[], ["Distinction", "Merit", "Pass", "Distinction", "Fail"], ["Merit", "Merit", "Pass", "Pass", "Pass"]];
  for (const [i, student] of students.entries()) {
    await student.goto(student.url());
    for (const button of ["Start reviewing", "Review the next answer"]) {
      await press(student, button);
      const isFirst = (await student.locator(".answer").innerText()).includes("My own view");
      for (const [at, name] of CRITERIA.entries()) {
        await student.getByRole("group", { name }).getByRole("radio", { name: new RegExp(`^${isFirst ? given[i][at] : "Pass"}`) }).check();
      }
      if (isFirst) {
        assert.match(await student.locator("[data-total] output").innerText(), i === 1 ? /73\.75/ : /63\.75/);
        await inspect(student, `rubric-review-${i}`);
      }
      await press(student, "Send review");
    }
  }

  await press(teacher, "Go to grading");
  await teacher.getByText("More", { exact: true }).click();
  await teacher.getByLabel("Method").selectOption("mean");
  await press(teacher, "Run grading");
  await see(teacher, "Every review so far is counted");
  await press(teacher, "Bao Fischer");
  await press(teacher, "Compare them side by side");
  await inspect(teacher, "rubric-copy");
  await press(teacher, /^Grades$/);
  await press(teacher, "Release…");
  await press(teacher, "Release 3 grades");
  await see(teacher, "3 of 3 released grades have been read back");
  await students[0].goto(students[0].url());
  await inspect(students[0], "rubric-result");

  // Their mean is 68.75%, which is 13.75 of 20.
  await teacherPage.getByRole("link", { name: "Moodle's gradebook" }).click();
  assert.match(await teacherPage.getByRole("row", { name: "Amira Adeyemi" }).innerText(), /\t69\t[^]*13\.8 out of 20/);
});

test("leaving a rubric that is not saved asks first", async () => {
  const page = await newPerson(browser);
  const teacher = await launch(page, demo.url, "Grade a class");
  await press(teacher, "Settings");
  await teacher.getByText("Paste or upload a rubric").click();
  await teacher.getByLabel("Paste the cells here").fill(SHEET);
  await press(teacher, "Fill in the rubric");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), press(teacher, "Overview")]);
  assert.equal(dialog.type(), "beforeunload");
});
