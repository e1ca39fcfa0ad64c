// A Workshop on a real Moodle, with its students' submissions and assessments.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SITE, act, call, idIn, send } from "./site.js";

/** @typedef {import("../support.js").Page} Page */
/** @typedef {{id: number, token: string}} Student */

export const SERVICE_FUNCTIONS = [
  "get_workshops_by_courses", "get_workshop_access_information", "get_submissions", "get_submission",
  "get_submission_assessments", "get_assessment_form_definition", "evaluate_submission",
].map((name) => `mod_workshop_${name}`).concat("core_group_get_activity_groupmode", "core_group_get_activity_allowed_groups");

/** Each criterion's levels, as their points and their words. Only the first criterion's words start with a name. */
export const RUBRIC = {
  Argument: [
    { points: 0, words: "Missing: There is no position." },
    { points: 3, words: "Sound: The position has reasons & sources, and doubt < evidence." },
    { points: 8, words: `Strong: ${"It states each objection fairly, and answers it. ".repeat(12)}Nothing is left open.` },
  ],
  Writing: [
    { points: 1, words: "The reader has to guess what most of the sentences are meant to say." },
    { points: 2, words: "The reader can follow it, although a few of the terms are used loosely." },
    { points: 5, words: "The reader can follow it at once, and every one of the terms is exact.\nNo sentence is spare, naïve or “clever”." },
  ],
};

/** The fields of the assessment form, for each grading strategy. */
const FORMS = {
  accumulative: { "description__idx_0_editor[text]": "Accuracy", "description__idx_1_editor[text]": "Clarity" },
  rubric: Object.fromEntries(Object.entries(RUBRIC).flatMap(([name, levels], i) => [
    [`description__idx_${i}_editor[text]`, name],
    ...levels.flatMap(({ points, words }, j) => [[`grade__idx_${i}__idy_${j}`, points], [`definition__idx_${i}__idy_${j}`, words]]),
  ])),
};

/**
 * @param {Page} teacher
 * @param {number} module
 * @param {number} phase
 */
export const switchPhase = (teacher, module, phase) => act(teacher, `/mod/workshop/switchphase.php?cmid=${module}&phase=${phase}&confirm=1`);

/**
 * Makes one with two criteria of 10 points, or with `RUBRIC`, to which every student hands in. The first hands in only a DOCX file.
 * @param {Page} teacher
 * @param {number} course
 * @param {string} name
 * @param {Student[]} students
 * @param {keyof typeof FORMS} strategy
 */
export async function addWorkshop(teacher, course, name, students, strategy = "accumulative") {
  const task = { name, "instructauthorseditor[text]": "<p>Explain what a <b>keystone species</b> is.</p>", strategy };
  await send(teacher, `/course/modedit.php?add=workshop&course=${course}&section=1`, task, "submitbutton");
  const module = idIn(teacher.url());
  await send(teacher, `/mod/workshop/editform.php?cmid=${module}`, FORMS[strategy], "saveandclose");
  await switchPhase(teacher, module, 20);
  const { workshops } = await call(teacher, students[0].token, "mod_workshop_get_workshops_by_courses", { "courseids[0]": course });
  const { id } = workshops.find((/** @type {{coursemodule: number}} */ workshop) => workshop.coursemodule === module);
  const file = { name: "My name.docx", mimeType: "application/octet-stream", buffer: readFileSync(join(import.meta.dirname, "../../fixtures/documents/essay.docx")) };
  const [{ itemid }] = await (await teacher.request.post(`${SITE}/webservice/upload.php`, { multipart: { token: students[0].token, file } })).json();
  for (const [i, student] of students.entries()) {
    /** @type {Record<string, string | number>} */
    const work = i === 0 ? { attachmentsid: itemid } : { content: `<p>Essay ${i}: otters keep urchins down, so x &lt; y.</p>`, contentformat: 1 };
    await call(teacher, student.token, "mod_workshop_add_submission", { workshopid: id, title: `Essay ${i}`, ...work });
  }
  return { module, id, address: `${SITE}/mod/workshop/view.php?id=${module}` };
}

/**
 * Gives each submission three reviewers. Web services show the assessment form only after this.
 * @param {Page} teacher
 * @param {number} module
 */
export const allocate = (teacher, module) => send(teacher, `/mod/workshop/allocation.php?cmid=${module}&method=random`, { numofreviews: 3 }, "submitbutton");

/**
 * Has each student assess three others, except that nobody fills in their assessment of the last student's work.
 * @param {Page} teacher
 * @param {{module: number, id: number}} workshop
 * @param {Student[]} students
 */
export async function assess(teacher, { module, id }, students) {
  await allocate(teacher, module);
  await switchPhase(teacher, module, 30);
  const { submissions } = await call(teacher, students[students.length - 1].token, "mod_workshop_get_submissions", { workshopid: id });
  for (const [i, { token }] of students.entries()) {
    const { assessments } = await call(teacher, token, "mod_workshop_get_reviewer_assessments", { workshopid: id });
    for (const assessment of assessments.filter((/** @type {{submissionid: number}} */ it) => it.submissionid !== submissions[0].id)) {
      const { fields } = await call(teacher, token, "mod_workshop_get_assessment_form_definition", { assessmentid: assessment.id });
      /** @type {Record<string, string | number>} */
      const data = { nodims: 2, feedbackauthor: "<p>Add a source.</p>", feedbackauthorformat: 1 };
      for (const n of [0, 1]) {
        const dimension = fields.find((/** @type {{name: string}} */ field) => field.name === `dimensionid__idx_${n}`).value;
        const grade = 2 + ((assessment.submissionid * 2) % 5) + (i % 3) + n;
        Object.assign(data, { [`dimensionid__idx_${n}`]: dimension, [`gradeid__idx_${n}`]: 0, [`grade__idx_${n}`]: grade, [`peercomment__idx_${n}`]: "" });
      }
      const pairs = Object.entries(data).flatMap(([name, value], at) => [[`data[${at}][name]`, name], [`data[${at}][value]`, value]]);
      await call(teacher, token, "mod_workshop_update_assessment", { assessmentid: assessment.id, ...Object.fromEntries(pairs) });
    }
  }
}
