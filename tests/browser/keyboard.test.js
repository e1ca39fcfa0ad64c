// A whole activity with the keyboard alone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, newPerson, see, startBrowser, startDemo } from "./support.js";

/** @typedef {import("./support.js").Frame} Frame */

const [demo, browser] = await Promise.all([startDemo(), startBrowser()]);
after(async () => {
  await browser.close();
  demo.stop();
});

/** The focused control's name, and whether its focus can be seen. It runs in the page. */
function focused() {
  const control = document.activeElement;
  if (!document.hasFocus() || !(control instanceof HTMLElement) || control === document.body) return { name: "", shown: true };
  const label = "labels" in control ? /** @type {HTMLInputElement} */ (control).labels?.[0] : null;
  const legend = control.matches("[type=radio]") ? control.closest("fieldset")?.querySelector("legend") : null;
  const outlined = [control, control.nextElementSibling].some((it) => it && getComputedStyle(it).outlineStyle !== "none");
  return { name: control.ariaLabel ?? (legend ?? label ?? control).innerText.trim(), shown: outlined || control.matches("[type=datetime-local]") };
}

/**
 * Tabs to a control, through others whose focus must be visible, and presses keys there.
 * @param {Frame} frame
 * @param {string} name how its name starts
 * @param {...string} keys
 */
async function use(frame, name, ...keys) {
  const keyboard = frame.page().keyboard;
  for (let tabs = 0; ; tabs++) {
    assert.ok(tabs < 300, `Tab never reaches "${name}"`);
    await keyboard.press("Tab");
    const control = await frame.evaluate(focused);
    assert.ok(control.shown, `the focus on "${control.name}" cannot be seen`);
    if (control.name.startsWith(name)) break;
  }
  for (const key of keys) await (key.includes(" ") ? keyboard.type(key) : keyboard.press(key));
}

/** @param {Frame} frame @param {string} name */
async function follow(frame, name) {
  await use(frame, name);
  await Promise.all([frame.waitForNavigation(), frame.page().keyboard.press("Enter")]);
}

test("an activity goes from set-up to a decided appeal by keyboard", async () => {
  const teacher = await launch(await newPerson(browser), demo.url, "?id=1&user=1");
  await see(teacher, "Set up this activity");
  await follow(teacher, "Explain a concept");
  await use(teacher, "Question", "What is a price?");
  await follow(teacher, "Save and open to students");

  const students = await Promise.all([3, 4].map(async (user) => launch(await newPerson(browser), demo.url, `?id=1&user=${user}`)));
  for (const student of students) {
    await follow(student, "Start writing");
    await use(student, "Your text", "What you pay.");
    await follow(student, "Hand in");
  }
  await use(teacher, "End answering…", "Enter");
  await follow(teacher, "End answering now");
  for (const student of students) {
    await student.goto(student.url());
    await follow(student, "Start reviewing");
    for (const label of ["Accuracy", "Gives a fitting", "Confuses it", "Quality of", "Overall mark"]) await use(student, label, "Space", "ArrowRight");
    await follow(student, "Send review");
    await see(student, "Your review has been sent");
  }

  await follow(teacher, "Class");
  await use(teacher, "Carmen ", "Space");
  await use(teacher, "What to do", "End");
  await follow(teacher, "Apply");
  await see(teacher, "Excused 1");
  await follow(teacher, "Grades");
  await use(teacher, "More", "Enter");
  await use(teacher, "Method", "End");
  await follow(teacher, "Run grading");
  await see(teacher, "Every review so far is counted");
  await follow(teacher, "Release…");
  await follow(teacher, "Release 2 grades");

  await students[0].goto(students[0].url());
  assert.equal(await students[0].locator(".grade b").innerText(), "1");
  await use(students[0], "Appeal, until", "Enter");
  await use(students[0], "What was misjudged?", "All of it.");
  await follow(students[0], "Send appeal");
  await follow(teacher, "Overview");
  await follow(teacher, "Waiting for you");
  await use(teacher, "Your reply", "It stands.");
  await follow(teacher, "Keep the released grade");
  await see(teacher, "Grade kept");
});
