// Teams, files, practice, extensions, reports and appeals.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { OUTPUT, inspect, launch, newPerson, press, see, startBrowser, startDemo } from "./support.js";

const [demo, browser] = await Promise.all([startDemo(), startBrowser()]);
after(async () => {
  await browser.close();
  demo.stop();
});

/**
 * Gives every label its last level.
 * @param {import("./support.js").Frame} frame
 */
async function rate(frame) {
  for (const group of await frame.locator("fieldset.rate").all()) await group.getByRole("radio").last().check();
}

test("a term's exceptions", async () => {
  const teacher = await launch(await newPerson(browser), demo.url, "Set up a new activity");
  await press(teacher, /^Explain a concept/);
  await teacher.getByLabel("Question").fill("What is opportunity cost?");
  await teacher.getByLabel("Reviews by each student").fill("1");
  await teacher.getByLabel("assess their own answer").check();
  await teacher.getByText("Late work, appeals and teams").click();
  await teacher.getByLabel("Largest team").fill("2");
  await teacher.getByLabel("Late penalty").fill("10");
  await inspect(teacher, "rules");
  await press(teacher, "Save and open to students");
  await press(teacher, "Settings");
  await press(teacher, "Import or export");
  await inspect(teacher, "rubric-file");
  await press(teacher, "Settings");
  await press(teacher, "Practice examples");
  await teacher.getByLabel("The answer").fill("It is the **next best** thing.");
  await rate(teacher);
  await press(teacher, "Add this example");
  await inspect(teacher, "examples");

  const phone = { viewport: { width: 375, height: 730 }, timezoneId: "Asia/Tokyo" };
  const [ana, ben, cai] = await Promise.all([phone, {}, {}].map(async (it, i) => launch(await newPerson(browser, it), demo.url, `?id=1&user=${3 + i}`)));
  await inspect(ana, "team-choice-phone");
  await ana.getByLabel("Name of a new team").fill("Owls");
  await press(ana, "Start it");
  await see(ana, /JST/);
  await ben.getByLabel("Code from a teammate").fill(await ana.locator("code").innerText());
  await press(ben, "Join");
  await inspect(ben, "team");
  await press(ben, "Start writing");
  await ben.getByLabel("Your text").fill("# Cost\n\nIt is **what you give up**:\n2*3*4 pounds.\n\n- time\n- money\n\nتكلفة الفرصة البديلة.\n\n机会成本是放弃的最高价值。");
  await ben.getByLabel("Add a file").setInputFiles(join(import.meta.dirname, "../fixtures/documents/locked.pdf"));
  await see(ben, "locked with a password");
  assert.match(await ben.getByLabel("Your text").inputValue(), /what you give up/);
  await ben.getByLabel("Add a file").setInputFiles(join(import.meta.dirname, "../fixtures/documents/essay.pdf"));
  await press(ben, "Save draft");
  await ben.getByText("Formatting, and how").click();
  await inspect(ben, "answer-files");
  await press(ben, "Hand in");
  await press(cai, "Start writing");
  await cai.getByLabel("Your text").fill("It is the price.");
  await press(cai, "Hand in");

  await press(teacher, "Overview");
  await teacher.getByText("End answering…").click();
  await press(teacher, "End answering now");
  await press(teacher, "Class");
  await press(teacher, /^Needs attention/);
  await teacher.locator("tbody input").first().check();
  await teacher.getByLabel("What to do").selectOption("answers");
  await teacher.getByLabel("until").fill("2099-01-01T12:00");
  await inspect(teacher, "class-bulk");
  await teacher.evaluate(() => scrollTo(0, 0));
  await teacher.page().locator("iframe").screenshot({ path: join(OUTPUT, "class-top.png") });
  await press(teacher, "Apply");
  await press(teacher, "Teams");
  await inspect(teacher, "teams");

  for (const student of [ben, cai]) {
    await student.goto(student.url());
    await press(student, "Practise, then review");
    await rate(student);
    await press(student, "Compare with your teacher");
    await inspect(student, "practice");
    await press(student, "Go on");
    await student.getByText("Report this answer").click();
    await inspect(student, "review-formatted");
    await rate(student);
    await student.getByLabel("Comment for the author").fill("Nonsense.");
    await press(student, "Send review");
  }
  await press(cai, "Assess it");
  await rate(cai);
  await inspect(cai, "self-assessment");
  await press(cai, "Save");

  await press(teacher, "Class");
  await press(teacher, "Teams");
  await Promise.all([teacher.waitForNavigation(), teacher.locator("tbody a").first().click()]);
  const adjusted = await teacher.locator("h1").innerText();
  await teacher.getByLabel("Add points").fill("-1");
  await press(teacher, "Save exceptions");
  await see(teacher, "Give a reason");
  await teacher.getByLabel("Reason, which").fill("You wrote none of it.");
  await inspect(teacher, "student-refused");
  await press(teacher, "Save exceptions");
  await press(teacher, "Class");
  await press(teacher, /^No answer/);
  await Promise.all([teacher.waitForNavigation(), teacher.locator("tbody a").first().click()]);
  for (const part of ["Hand in for this student", "Their personal data"]) await teacher.getByText(part).click();
  await inspect(teacher, "student");
  await press(teacher, "Grades");
  await teacher.getByText("More", { exact: true }).click();
  await teacher.getByLabel("Method").selectOption("mean");
  await press(teacher, "Run grading");
  await press(teacher, "Release…");
  await inspect(teacher, "release-exceptions");
  await press(teacher, /^Release \d/);

  await ana.goto(ana.url().split("?")[0]);
  assert.equal(await ana.locator("footer bdi").innerText(), adjusted);
  await see(ana, "Your teacher took off 1: You wrote none of it.");
  assert.equal(await ana.locator(".grade b").innerText(), "9");
  await press(ana, "Not helpful");
  await ana.getByText("Report review 1").click();
  await ana.getByLabel("What is wrong with it?").fill("It is rude.");
  await press(ana, "Report it");
  await ana.getByText(/^Appeal, until/).click();
  await ana.getByLabel("What was misjudged?").fill("I wrote the second half.");
  await inspect(ana, "appeal-phone");
  await press(ana, "Send appeal");
  await press(ana, "Who sees what");
  await inspect(ana, "privacy-phone");

  await press(teacher, "Overview");
  await press(teacher, /^Waiting for you/);
  await press(teacher, adjusted);
  await teacher.getByLabel("Add points").fill("");
  await press(teacher, "Save exceptions");
  await press(teacher, "Overview");
  await press(teacher, /^Waiting for you/);
  await teacher.getByLabel("Your reply").fill("Agreed.");
  await inspect(teacher, "requests");
  await press(teacher, "Release the change, and reply");
  await press(teacher, "Hide its comment");
  await press(teacher, "The class");
  await teacher.page().setViewportSize(phone.viewport);
  await inspect(teacher, "class-phone");
  await press(teacher, "Log of decisions");
  await inspect(teacher, "log-phone");
  await press(ana, "Back to the activity");
  await see(ana, "Your teacher changed the grade");
});
