// Installation, Workshops, copies and backups on a real Moodle. It changes the site's settings: use a test site.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { BINARY, OUTPUT, inspect, press, see, startBrowser } from "../support.js";
import { ADMIN, RUN, SITE, act, addUser, call, configure, enableWebServices, enrol, gradeOf, idIn, runCron, send, signIn, visit } from "./site.js";
import { RUBRIC, SERVICE_FUNCTIONS, addWorkshop, allocate, assess, switchPhase } from "./workshop.js";

/** @typedef {import("../support.js").Page} Page */

const folder = mkdtempSync(join(tmpdir(), "peerloom-journey-"));
const env = { ...process.env, PEERLOOM_BIND: process.env.PEERLOOM_BIND ?? "127.0.0.1:0", PEERLOOM_DATA_DIR: folder, PEERLOOM_DATABASE_URL: "" };
const server = spawn(BINARY, ["serve"], { env, stdio: ["ignore", "pipe", "inherit"] });
const TOOL = String(await once(server.stdout, "data")).trim().split(" ").pop()?.replace(/\/$/, "");
const browser = await startBrowser();
/** @type {(() => Promise<unknown>)[]} */
const undo = [];
after(async () => {
  server.kill("SIGINT");
  /** @type {unknown[]} */
  const faults = [];
  for (const step of undo.reverse()) await step().catch((fault) => faults.push(fault));
  await browser.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(faults, [], "some of the site's settings could not be restored");
});

/**
 * What a command prints, whether it fails or not.
 * @param {...string} words
 * @returns {Promise<string>}
 */
const peerloom = (...words) => new Promise((done) => execFile(BINARY, words, { env }, (_, output) => done(output)));

/**
 * Opens an activity in its Moodle page, and gives the tool's frame.
 * @param {Page} page
 * @param {number} module
 */
async function open(page, module) {
  await page.goto(`${SITE}/mod/lti/view.php?id=${module}`);
  await page.frameLocator("#contentframe").locator("footer.foot").waitFor();
  const frame = await (await page.locator("#contentframe").elementHandle())?.contentFrame();
  assert.ok(frame);
  return frame;
}

/**
 * Moodle's frame is shorter than the window by the page's heading, and `inspect` needs it as tall as the window.
 * @param {import("../support.js").Frame} frame
 * @param {string} name
 */
async function inspectInMoodle(frame, name) {
  await frame.page().addStyleTag({ content: "#contentframe { height: calc(100vh - 80px) !important; scroll-margin-top: 70px }" });
  await frame.page().locator("#contentframe").evaluate((element) => element.scrollIntoView({ behavior: "instant" }));
  await inspect(frame, name);
}

/**
 * Runs one step of the journey, unless an earlier one has failed.
 * @param {string} name
 * @param {() => Promise<void>} work
 */
const step = (name, work) =>
  test(name, async () => {
    assert.ok(!failed, "an earlier step failed");
    failed = true;
    await work().catch(async (error) => {
      await Promise.all(browser.contexts().map((context, i) => context.pages()[0].screenshot({ path: join(OUTPUT, `moodle-failure-${i}.png`) })));
      throw error;
    });
    failed = false;
  });
let failed = false;

const [admin, adminInBrowser] = [await signIn(browser, ADMIN, false), await signIn(browser, ADMIN, true)];
undo.push(await enableWebServices(admin));
const tessa = await addUser(admin, "Tessa");
/** @type {(typeof tessa)[]} */
const students = [];
for (const name of ["Amal", "Bea", "Chen", "Dara", "Emil"]) students.push(await addUser(admin, name));
await send(admin, "/course/edit.php?category=1", { fullname: `Ecology ${RUN}`, shortname: RUN }, "saveanddisplay");
const course = idIn(admin.url());
await enrol(admin, course, 3, [tessa]);
await enrol(admin, course, 5, students);
const [forms, teacher] = [await signIn(browser, tessa, false), await signIn(browser, tessa, true)];
let [tool, token, graded, reviewed, weighted] = [0, "", 0, 0, 0];

/**
 * Adds an activity by deep linking, and gives its id.
 * @param {string} name
 * @param {string} start
 */
async function addActivity(name, start, type = tool) {
  await visit(teacher, `/course/modedit.php?add=lti&course=${course}&section=1&typeid=${type}`);
  await teacher.getByRole("button", { name: "Select content" }).click();
  const choice = teacher.frameLocator("#contentitem-page-iframe").getByRole("button", { name: start }).first();
  await choice.waitFor();
  await teacher.screenshot({ path: join(OUTPUT, "moodle-choose.png") });
  await choice.click();
  await teacher.locator("#contentitem-page-iframe").waitFor({ state: "hidden" });
  await teacher.locator("#id_name").fill(name);
  await Promise.all([teacher.waitForURL(/lti\/view.php/), teacher.getByRole("button", { name: "Save and display" }).click()]);
  return idIn(teacher.url());
}

/**
 * @param {number} module
 * @param {string} address
 * @param {string} where
 */
async function connect(module, address, where) {
  const frame = await open(teacher, module);
  await frame.getByLabel("The Workshop's address").fill(address);
  await frame.getByLabel(where).check();
  await frame.getByLabel("Web service token").fill(token);
  await press(frame, /^Connect$/);
  await frame.getByRole("button", { name: "Read it again" }).waitFor();
  await see(frame, "5 submissions");
  assert.equal(await frame.getByLabel("The link for students").inputValue(), `${SITE}/mod/lti/view.php?id=${module}`);
  return frame;
}

/** @param {import("../support.js").Frame} frame */
async function gradeByMean(frame) {
  await press(frame, /^(Grades|Go to grading)$/);
  if (!(await frame.getByLabel("Method").isVisible())) await frame.getByText("More", { exact: true }).click();
  await frame.getByLabel("Method").selectOption("mean");
  await press(frame, /^Run grading/);
  await see(frame, "Every review so far is counted");
}

step("an admin installs Peerloom by pasting one link", async () => {
  await visit(adminInBrowser, "/mod/lti/toolconfigure.php");
  await adminInBrowser.locator("#tool-url").fill((await peerloom("platform", "invite")).trim());
  await adminInBrowser.getByRole("button", { name: "Add LTI Advantage" }).click();
  const frame = adminInBrowser.frameLocator("#external-registration-template-container iframe");
  await frame.getByText("Peerloom is registered").waitFor();
  await adminInBrowser.screenshot({ path: join(OUTPUT, "moodle-registered.png") });
  await frame.getByRole("button", { name: "Close" }).click();
  await adminInBrowser.locator("#tool-url").waitFor();
  tool = Number((await peerloom("platform", "list")).split("\n")[4].split("|")[4]);
  undo.push(() => act(admin, `/mod/lti/typessettings.php?action=delete&id=${tool}`));
  await visit(adminInBrowser, "/mod/lti/toolconfigure.php");
  const activate = adminInBrowser.locator(`.tool-card[data-type-id="${tool}"]`).getByRole("link", { name: "Activate" });
  await Promise.all([adminInBrowser.waitForResponse(/mod_lti_update_tool_type/), activate.click()]);
  await act(admin, `/mod/lti/typessettings.php?action=update&id=${tool}`);
  await send(admin, null, { lti_coursevisible: 2 }, "submitbutton");
});

step("the diagnostics find a key set that Moodle may not fetch", async () => {
  const host = new URL(TOOL ?? "").hostname;
  undo.push(await configure(admin, "httpsecurity", { curlsecurityblockedhosts: host, curlsecurityallowedport: "" }));
  assert.match(await peerloom("diagnose"), /FAILED {2}Peerloom's key: Moodle cannot fetch/);
  await configure(admin, "httpsecurity", { curlsecurityblockedhosts: "" });
  assert.doesNotMatch(await peerloom("diagnose"), /FAILED/);
});

step("the admin makes the smallest service, and a token for the teacher", async () => {
  await send(admin, "/admin/webservice/service.php?id=0", { name: `Peerloom ${RUN}`, enabled: true, downloadfiles: true }, "submitbutton");
  const service = idIn(admin.url());
  undo.push(() => act(admin, `/admin/webservice/service.php?id=${service}&action=delete&confirm=1`));
  await act(admin, `/admin/webservice/service_functions.php?id=${service}&action=add`);
  const ids = SERVICE_FUNCTIONS.map(async (name) => `${await admin.locator("#id_fids option", { hasText: `${name}:` }).getAttribute("value")}`);
  await send(admin, null, { "fids[]": await Promise.all(ids) }, "submitbutton");
  await send(admin, "/admin/webservice/tokens.php?action=create", { service, user: tessa.id }, "submitbutton");
  token = (await admin.locator("#copytoclipboardtoken").innerText()).trim();
});

step("Peerloom replaces a Workshop's averaging, and writes the grades back", async () => {
  const workshop = await addWorkshop(forms, course, "Essay one", students);
  await assess(forms, workshop, students);
  graded = await addActivity("Fair grades", "Connect a Workshop");
  const frame = await connect(graded, workshop.address, "In the Workshop.");
  await frame.getByLabel("Into the Workshop").check();
  await press(frame, /^Save$/);
  await inspectInMoodle(frame, "moodle-workshop");
  await gradeByMean(frame);
  await press(frame, "Release…");
  await see(frame, "in its assessment phase");

  await switchPhase(forms, workshop.module, 40);
  await send(forms, `/mod/workshop/view.php?id=${workshop.module}`, { comparison: 5 }, "submit");
  const list = async () => (await call(forms, tessa.token, "mod_workshop_get_submissions", { workshopid: workshop.id })).submissions;
  const before = await list();
  const own = (/** @type {{authorid: number}[]} */ all, /** @type {number} */ i) => /** @type {any} */ (all.find((it) => it.authorid === students[i].id));
  await call(forms, tessa.token, "mod_workshop_evaluate_submission", { submissionid: own(before, 1).id, feedbacktext: "<p>Well <em>argued</em>.</p>", feedbackformat: 1, published: 1 });
  await call(forms, tessa.token, "mod_workshop_evaluate_submission", { submissionid: own(before, 2).id, gradeover: 61, published: 0 });
  await press(frame, "Read the Workshop again");
  await see(frame, `closing the Workshop gives these students 0: ${students[4].name}`);
  await press(frame, "Release 4 grades");
  await see(frame, "4 of 4 released grades have been read back from the Workshop");
  const written = await list();
  assert.deepEqual([0, 1, 2].map((i) => own(written, i).published), [false, true, false]);

  await switchPhase(forms, workshop.module, 50);
  for (const i of [0, 1, 2, 3]) {
    const { grade, feedback } = await gradeOf(forms, course, students[i], "Essay one (submission)");
    assert.ok(Math.abs(grade - (i === 2 ? 61 : own(before, i).grade * 0.8)) < 0.011, `${grade} for ${JSON.stringify(own(before, i))}`);
    assert.match(feedback, i === 1 ? /Well argued\.\s+Peerloom\s+Your grade is/ : /Your grade is/);
    assert.ok(Number.isNaN((await gradeOf(forms, course, students[i], "Fair grades")).grade), "it counts twice");
  }
});

step("students hand in to a Workshop and review in Peerloom", async () => {
  const workshop = await addWorkshop(forms, course, "Essay two", students);
  reviewed = await addActivity("Peer review", "Connect a Workshop");
  const frame = await connect(reviewed, workshop.address, "In Peerloom");
  await press(frame, "Check the rubric and dates");
  await frame.getByLabel("Reviews by each student").fill("1");
  await press(frame, "Save settings");
  await frame.getByText("End answering…").click();
  await press(frame, "End answering now");
  await press(frame, /^Workshop$/);
  await frame.getByRole("button", { name: "Read it again" }).waitFor();
  let downloads = 0;
  for (const login of students) {
    const student = await open(await signIn(browser, login, true), reviewed);
    await press(student, "Start reviewing");
    for (const link of await student.getByRole("link", { name: "Download file" }).all()) {
      await see(student, "Wolves & elk");
      const [download] = await Promise.all([student.page().waitForEvent("download"), link.click()]);
      assert.equal(download.suggestedFilename(), "file-1.docx");
      downloads += 1;
    }
    // With no assessment allocated, the rubric is the starter for essays, in which "Good" is 3 of 4 points.
    for (const level of await student.getByRole("radio", { name: /^Good/ }).all()) await level.check();
    await press(student, "Send review");
    await student.page().context().close();
  }
  await gradeByMean(frame);
  await press(frame, "Release…");
  await frame.getByLabel("The Workshop's columns are out of the course total").check();
  await inspectInMoodle(frame, "moodle-release");
  await press(frame, /^Release \d/);
  await see(frame, /(\d) of \1 released grades/);
  const results = [];
  for (const student of students) results.push((await gradeOf(forms, course, student, "Peer review")).grade);
  // The last reviewer may be left with only their own answer unreviewed.
  assert.ok(results.filter((grade) => grade === 75).length >= 4 && downloads === Number(results[0] === 75), `${results}`);
});

step("the gradebook's grade analysis opens that student's answer", async () => {
  const { row } = await gradeOf(forms, course, students[1], "Peer review");
  await teacher.goto((await row.locator("a[href*='lti/grade.php']").last().getAttribute("href")) ?? "");
  await teacher.frameLocator("#contentframe").getByRole("heading", { name: students[1].name }).waitFor();
});

/**
 * A copy of a connected activity asks for its own Workshop. This takes only the settings.
 * @param {import("../support.js").Frame} frame
 */
async function copyWithoutWorkshop(frame) {
  assert.ok(await frame.getByRole("radio", { name: "In Peerloom" }).isChecked());
  await press(frame, "Cancel");
  await press(frame, /^Peer review Peer review in/);
  await see(frame, "Copied from");
}

step("pages follow the language and the time zone that someone has in Moodle", async () => {
  await send(admin, `/user/editadvanced.php?id=${tessa.id}`, { timezone: "Asia/Tokyo" }, "submitbutton");
  const page = await signIn(browser, tessa, true);
  await page.goto(`${SITE}/my/?lang=es`);
  const frame = await open(page, reviewed);
  await see(frame, "Horas: Asia/Tokyo");
  await press(frame, /^Clase$/);
  await inspectInMoodle(frame, "moodle-spanish");
});

step("a duplicate and a course copy have the rubric and no students", async () => {
  await act(forms, `/course/mod.php?duplicate=${reviewed}`);
  await send(admin, `/backup/copy.php?id=${course}`, { fullname: `Copy ${RUN}`, shortname: `copy${RUN}`, visible: 1, userdata: 0 }, "submitdisplay");
  await runCron(admin);
  await admin.goto(`${SITE}/course/view.php?name=copy${RUN}`);
  const [copy, successor] = [Number((await admin.locator("body").getAttribute("class"))?.match(/course-(\d+)/)?.[1]), await addUser(admin, "Noor")];
  await enrol(admin, copy, 3, [successor]);
  for (const [page, id, name] of /** @type {const} */ ([[await signIn(browser, successor, true), copy, "Peer review"], [teacher, course, "Peer review (copy)"]])) {
    await admin.goto(`${SITE}/course/view.php?id=${id}`);
    const frame = await open(page, idIn(await admin.locator(`[data-activityname="${name}"] a.aalink`).getAttribute("href")));
    await copyWithoutWorkshop(frame);
    assert.match(await frame.getByLabel("Question").inputValue(), /keystone species/);
    await press(frame, "Save and open to students");
    assert.match(await frame.getByRole("link", { name: /^Answers/ }).innerText(), /Answers\s+0 of/);
  }
});

step("a backup of the whole course is graded", async () => {
  await send(admin, `/backup/backup.php?id=${course}`, { setting_root_users: true }, "oneclickbackup");
  const context = (await admin.locator("body").getAttribute("class"))?.match(/context-(\d+)/)?.[1];
  await runCron(admin);
  await admin.goto(`${SITE}/backup/restorefile.php?contextid=${context}`);
  const [download] = await Promise.all([admin.waitForEvent("download"), admin.locator("a[href*='/backup/course/']").first().click()]);
  await download.saveAs(join(folder, "course.mbz"));
  const frame = await open(teacher, await addActivity("From a backup", "Upload a Workshop backup"));
  await frame.getByLabel(".mbz file").setInputFiles(join(folder, "course.mbz"));
  await press(frame, /^Upload$/);
  await see(frame, "Nothing in it has been assessed");
  await press(frame, "Grade its 5 submissions");
  await see(frame, "read from a backup");
  await gradeByMean(frame);
  assert.match(await frame.getByRole("row", { name: students[2].name }).innerText(), /76\.25\s+76\.25/);
  await forms.goto(`${SITE}/course/view.php?id=${course}`);
  const module = idIn(await forms.locator('[data-activityname="Essay one"] a.aalink').getAttribute("href"));
  await peerloom("import", join(folder, "course.mbz"), "--out", join(folder, "class"), "--workshop", `${module}`);
  assert.match(readFileSync(join(folder, "class/answers.csv"), "utf8"), /Wolves & elk/);
});

step("separate groups that the course forces keep reviewers apart", async () => {
  await send(admin, `/course/edit.php?id=${course}`, { groupmode: 1, groupmodeforce: 1 }, "saveanddisplay");
  for (const [name, members] of Object.entries({ Otters: students.slice(0, 3), Wolves: students.slice(3) })) {
    await send(admin, `/group/group.php?courseid=${course}`, { name }, "submitbutton");
    await send(admin, `/group/members.php?group=${idIn(admin.url(), "group")}`, { "addselect[]": members.map((it) => `${it.id}`) }, "add");
  }
  const workshop = await addWorkshop(forms, course, "Essay three", students);
  const activity = await addActivity("In groups", "Connect a Workshop");
  const frame = await connect(activity, workshop.address, "In Peerloom");
  await see(frame, "review only within their own");
  await press(frame, "Overview");
  await frame.getByText("End answering…").click();
  await press(frame, "End answering now");
  await press(frame, /^Workshop$/);
  await frame.getByRole("button", { name: "Read it again" }).waitFor();
  const student = await open(await signIn(browser, students[3], true), activity);
  await press(student, "Start reviewing");
  await see(student, "Essay 4");
  for (const group of await student.locator("fieldset").all()) await group.getByRole("radio").last().check();
  await press(student, "Send review");
  await see(student, "No other answer is waiting");
  await send(admin, `/course/edit.php?id=${course}`, { groupmode: 0, groupmodeforce: 0 }, "saveanddisplay");
});

step("a Workshop's rubric arrives with its points and whole descriptors", async () => {
  const workshop = await addWorkshop(forms, course, "Essay four", students, "rubric");
  await allocate(forms, workshop.module);
  weighted = await addActivity("Out of twenty", "Connect a Workshop");
  const frame = await connect(weighted, workshop.address, "In Peerloom");
  await press(frame, "Check the rubric and dates");
  const value = (/** @type {string} */ name) => frame.locator(`[name=${name}]`).inputValue();
  assert.equal(await frame.locator("fieldset.criterion[id]").count(), 2);
  for (const [i, [criterion, levels]] of Object.entries(RUBRIC).entries()) {
    assert.equal(await value(`criterion${i}-name`), criterion);
    assert.equal(await frame.locator(`#criterion${i} .cells fieldset`).count(), levels.length);
    for (const [j, level] of levels.entries()) {
      const [name, descriptor, points] = await Promise.all(["name", "descriptor", "points"].map((part) => value(`criterion${i}-level${j}-${part}`)));
      assert.equal(Number(points), level.points);
      // Moodle shows a level's words as HTML, in which a line break is a space.
      assert.equal(i === 0 ? `${name}: ${descriptor}` : descriptor, level.words);
    }
  }
  await inspectInMoodle(frame, "moodle-rubric");
});

// No later step depends on this one.
test("a highest grade of 20 keeps its share of a column out of 100", async () => {
  assert.ok(!failed, "an earlier step failed");
  // Students with other grades in the course have empty entries here, which Moodle would turn into 0 if the maximum changed.
  assert.equal((await gradeOf(forms, course, students[1], "Out of twenty")).range, "0–100");
  const frame = await open(teacher, weighted);
  await press(frame, /^Settings$/);
  await frame.getByLabel("Reviews by each student").fill("2");
  await frame.getByLabel("Highest grade (optional)").fill("20");
  await press(frame, "Save settings");
  await frame.getByText("End answering…").click();
  await press(frame, "End answering now");
  await press(frame, /^Workshop$/);
  await frame.getByRole("button", { name: "Read it again" }).waitFor();
  for (const login of students) {
    const student = await open(await signIn(browser, login, true), weighted);
    for (const button of ["Start reviewing", "Review the next answer"]) {
      await press(student, button);
      await see(student, "Nothing is left open.");
      const isBest = await student.getByText("Essay 1: otters").count();
      await student.getByRole("group", { name: "Argument" }).getByRole("radio", { name: isBest ? /^Strong/ : /^Sound/ }).check();
      await student.getByRole("group", { name: "Writing" }).getByRole("radio", { name: "used loosely" }).check();
      await press(student, "Send review");
    }
    await student.page().context().close();
  }
  await gradeByMean(frame);
  await press(frame, "Release…");
  await frame.getByLabel("The Workshop's columns are out of the course total").check();
  await press(frame, "Release 5 grades");
  await see(frame, /5 of 5 released grades have been read back|needs? your attention/);
  assert.equal(await frame.getByText("Held", { exact: true }).count(), 0, "nobody has changed these entries in Moodle");

  // As in a Workshop, points count from the lowest levels, which leaves 12: 8 + 1 of them is 15 of 20, and 3 + 1 is 6.67.
  for (const [i, student] of students.entries()) {
    const { grade, range } = await gradeOf(forms, course, student, "Out of twenty");
    assert.deepEqual({ grade, range }, { grade: i === 1 ? 75 : 33.35, range: "0–100" });
  }
  const result = await open(await signIn(browser, students[1], true), weighted);
  assert.match(await result.locator(".result .grade").innerText(), /\s15\s+out of 20$/);
  await inspectInMoodle(result, "moodle-result");
  await result.page().context().close();
});

step("a teacher's own course tool works with a pasted key, through a rotation", async () => {
  await configure(admin, "httpsecurity", { curlsecurityblockedhosts: new URL(TOOL ?? "").hostname });
  const launch = `${TOOL}/lti/launch`;
  await send(forms, `/mod/lti/coursetooledit.php?course=${course}`, {
    lti_typename: "Own Peerloom", lti_toolurl: launch, lti_ltiversion: "1.3.0", lti_keytype: "RSA_KEY", lti_publickey: await peerloom("key", "show"),
    lti_initiatelogin: `${TOOL}/lti/login`, lti_redirectionuris: launch, lti_contentitem: true, ltiservice_gradesynchronization: 2, ltiservice_memberships: 1,
  }, "submitbutton");
  const edit = await forms.locator("a[href*='coursetooledit.php'][href*=typeid]").first().getAttribute("href");
  await forms.goto(edit ?? "");
  await peerloom("platform", "add", "--issuer", SITE, "--client-id", await forms.locator("[name=lti_clientid]").inputValue());
  await peerloom("key", "rotate");
  const frame = await open(teacher, await addActivity("Quiz", "Write questions", idIn(edit, "typeid")));
  await see(frame, "Set up short answers");
  await press(frame, "Diagnostics");
  await press(frame, "Try the connection");
  await see(frame, "Moodle accepts only an older one");
  await inspectInMoodle(frame, "moodle-diagnostics");
  assert.equal(await frame.getByText("Fails").count(), 1);
  await configure(admin, "httpsecurity", { curlsecurityblockedhosts: "" });
  await peerloom("key", "retire");
  assert.doesNotMatch(await peerloom("diagnose", "1"), /FAILED/);
});

step("after a course reset, a new cohort starts", async () => {
  await send(admin, `/course/reset.php?id=${course}`, { "unenrol_users[]": ["5"], reset_gradebook_grades: true }, "submitbutton");
  const frame = await open(teacher, graded);
  await press(frame, /^Class$/);
  await press(frame, "Refresh the list");
  await see(frame, "Left the course");
  await press(frame, "Overview");
  await press(frame, "start a new cohort");
  await press(frame, "Start a new cohort");
  assert.ok(await frame.getByRole("radio", { name: "In the Workshop." }).isChecked());
  await press(frame, "Cancel");
  await see(frame, "new cohort");
});
