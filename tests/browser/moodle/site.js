// Driving a real Moodle through its own forms, as its admin and its users would.

import assert from "node:assert/strict";
import { newPerson } from "../support.js";

/** @typedef {import("../support.js").Page} Page */
/** @typedef {Record<string, string | number | boolean | string[]>} Values */

/** @param {string} name */
function required(name) {
  const value = process.env[name];
  assert.ok(value, `set ${name}; docs/architecture.md describes this suite`);
  return value;
}

export const SITE = required("MOODLE_URL").replace(/\/$/, "");
export const ADMIN = { username: process.env.MOODLE_ADMIN ?? "admin", password: required("MOODLE_PASSWORD") };
/** Keeps each run's users and courses apart. */
export const RUN = Date.now().toString(36);

/**
 * A signed-in browser. Without scripts, Moodle's forms are plain HTML, which differs least between versions.
 * @param {import("../support.js").Browser} browser
 * @param {{username: string, password: string}} login
 * @param {boolean} scripts
 */
export async function signIn(browser, login, scripts) {
  const page = await newPerson(browser, { javaScriptEnabled: scripts, viewport: { width: 1280, height: 900 } });
  page.context().removeAllListeners("weberror");
  page.context().setDefaultTimeout(30000);
  await send(page, "/login/index.php", { username: login.username, password: login.password });
  assert.doesNotMatch(page.url(), /login\/index/, `${login.username} could not sign in`);
  return page;
}

/**
 * Opens a page, and waits until Moodle's scripts have made its controls work.
 * @param {Page} page
 * @param {string} path
 */
export async function visit(page, path) {
  await page.goto(SITE + path);
  await page.waitForFunction("M.util.complete_js.includes('init') && M.util.pending_js.length === 0");
}

/**
 * Fills in the form that has the first of `values`, and sends it.
 * @param {Page} page
 * @param {string | null} path nothing for the page that is open
 * @param {Values} values
 * @param {string} [button] the name of the button to press
 */
export async function send(page, path, values, button) {
  if (path) await page.goto(SITE + path);
  const fill = (/** @type {[Values, string | undefined]} */ [values, button]) => {
    const form = [...document.forms].findLast((form) => form.elements.namedItem(Object.keys(values)[0]));
    if (!form) throw new Error(`no field ${Object.keys(values)[0]} in: ${document.querySelector("[role=main]")?.textContent}`);
    const add = (/** @type {string} */ name, /** @type {unknown} */ value) =>
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value: String(value) }));
    for (const [name, value] of Object.entries(values)) {
      form.querySelectorAll(`[name="${name}"]`).forEach((field) => field.remove());
      for (const one of Array.isArray(value) ? value : [value]) add(name, typeof one === "boolean" ? Number(one) : one);
    }
    if (button) add(button, "1");
    HTMLFormElement.prototype.submit.call(form);
  };
  await Promise.all([page.waitForNavigation(), page.evaluate(fill, /** @type {[Values, string | undefined]} */ ([values, button]))]);
  await expectNoError(page);
}

/** @param {Page} page */
async function expectNoError(page) {
  const errors = await page.locator(".errormessage, .invalid-feedback:visible").allInnerTexts();
  assert.deepEqual(errors.filter((text) => text.trim()), [], `Moodle refused ${page.url()}`);
}

/**
 * Follows a link that changes something, and so needs the session's key.
 * @param {Page} page
 * @param {string} path
 */
export async function act(page, path) {
  const key = (await (await page.request.get(`${SITE}/user/preferences.php`)).text()).match(/"sesskey":"(\w+)"/)?.[1];
  await page.goto(`${SITE}${path}&sesskey=${key}`);
  await expectNoError(page);
}

/**
 * A number in the open page's address, or in a link's.
 * @param {string | null} address
 * @param {string} name
 */
export const idIn = (address, name = "id") => Number(new URL(address ?? "", SITE).searchParams.get(name));

/**
 * @param {Page} admin
 * @param {string} first
 */
export async function addUser(admin, first) {
  const login = { username: `${first.toLowerCase()}${RUN}`, password: `Pw-${crypto.randomUUID()}` };
  const about = { firstname: first, lastname: RUN, email: `${login.username}@example.com` };
  await send(admin, "/user/editadvanced.php?id=-1", { ...about, username: login.username, newpassword: login.password });
  const reply = await admin.request.post(`${SITE}/login/token.php`, { form: { ...login, service: "moodle_mobile_app" } });
  const { token } = await reply.json();
  const { userid: id } = await call(admin, token, "core_webservice_get_site_info", {});
  return { ...login, name: `${first} ${RUN}`, id, token };
}

/**
 * @param {Page} admin
 * @param {number} course
 * @param {number} role Moodle's number for it: 3 for a teacher, and 5 for a student
 * @param {{id: number}[]} users
 */
export async function enrol(admin, course, role, users) {
  await admin.goto(`${SITE}/enrol/instances.php?id=${course}`);
  const manual = idIn(await admin.locator("a[href*='manual/manage.php']").first().getAttribute("href"), "enrolid");
  await send(admin, `/enrol/manual/manage.php?enrolid=${manual}`, { "addselect[]": users.map((user) => `${user.id}`), roleid: role }, "add");
}

/**
 * Calls a web service, as the mobile app does for a student.
 * @param {Page} page
 * @param {string} wstoken
 * @param {string} wsfunction
 * @param {Record<string, string | number>} parameters
 */
export async function call(page, wstoken, wsfunction, parameters) {
  const form = { wstoken, wsfunction, moodlewsrestformat: "json", ...parameters };
  const reply = await (await page.request.post(`${SITE}/webservice/rest/server.php`, { form })).json();
  assert.ok(!reply.exception && reply.status !== false, `${wsfunction}: ${JSON.stringify(reply)}`);
  return reply;
}

/**
 * Changes settings, and gives a function that changes them back.
 * @param {Page} admin
 * @param {string} section
 * @param {Record<string, string | boolean>} values by the setting's name
 */
export async function configure(admin, section, values) {
  const [path, fields] = [`/admin/settings.php?section=${section}`, Object.keys(values).map((name) => `s__${name}`)];
  await admin.goto(SITE + path);
  /** @type {Values} */
  const before = {};
  for (const name of fields) {
    const field = admin.locator(`[name=${name}]:not([type=hidden])`);
    before[name] = (await field.getAttribute("type")) === "checkbox" ? await field.isChecked() : await field.inputValue();
  }
  await send(admin, null, Object.fromEntries(Object.values(values).map((value, i) => [fields[i], value])));
  return () => send(admin, path, before);
}

/**
 * Switches the mobile app's service on, and gives a function that changes everything back.
 * Moodle also enables REST and lets every user call it, and undoes neither when the service is switched off.
 * @param {Page} admin
 */
export async function enableWebServices(admin) {
  const [everyone, capability] = ["/admin/roles/define.php?action=edit&roleid=7", "webservice/rest:use"];
  await admin.goto(SITE + everyone);
  const allowed = await admin.locator(`input[name="${capability}"][value="1"]`).isChecked();
  await admin.goto(`${SITE}/admin/settings.php?section=webserviceprotocols`);
  const enabled = await admin.locator("a[href*='action=disable'][href*='webservice=rest']").count();
  const restore = await configure(admin, "optionalsubsystems", { enablewebservices: true, enablemobilewebservice: true });
  return async () => {
    await restore();
    if (!enabled) await act(admin, "/admin/webservice/protocols.php?action=disable&webservice=rest");
    if (!allowed) await send(admin, everyone, { [capability]: 0 }, "savechanges");
  };
}

/**
 * Runs Moodle's background tasks, which make backups and course copies.
 * @param {Page} admin
 */
export async function runCron(admin) {
  const restore = await configure(admin, "sitepolicies", { cronclionly: false });
  await admin.request.get(`${SITE}/admin/cron.php`, { timeout: 600000 }).finally(restore);
}

/**
 * A student's row for one column of the gradebook, with its range and feedback.
 * @param {Page} teacher
 * @param {number} course
 * @param {{id: number}} student
 * @param {string} column
 */
export async function gradeOf(teacher, course, student, column) {
  await teacher.goto(`${SITE}/grade/report/user/index.php?id=${course}&userid=${student.id}`);
  const row = teacher.locator("table.user-grade tr").filter({ has: teacher.getByRole("link", { name: column }) }).first();
  const [grade, range, feedback] = await Promise.all(["grade", "range", "feedback"].map((name) => row.locator(`.column-${name}`).innerText()));
  return { grade: parseFloat(grade), range, feedback, row };
}
