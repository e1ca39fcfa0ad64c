// Deep linking, a connected Workshop, a backup, the diagnostics and cohorts, on the stand-in.

import { join } from "node:path";
import { after, test } from "node:test";
import { inspect, launch, newPerson, press, see, startBrowser, startDemo } from "./support.js";

const [demo, browser] = await Promise.all([startDemo(), startBrowser()]);
after(async () => {
  await browser.close();
  demo.stop();
});

test("a Workshop is connected, graded and written back", async () => {
  const page = await newPerson(browser);
  await page.goto(`${demo.url}/mod/lti/launch.php?id=0&user=1&choose=true`);
  const teacher = page.mainFrame();
  await see(teacher, "What should this activity be?");
  await inspect(teacher, "choose");
  await page.getByRole("button", { name: "Connect a Workshop" }).click();
  await teacher.getByLabel("The Workshop's address").fill(`${demo.url}/mod/workshop/view.php?id=100`);
  await inspect(teacher, "workshop-connect");
  await press(teacher, /^Connect$/);
  await teacher.getByRole("button", { name: "Read it again" }).waitFor();
  await teacher.getByLabel("Into the Workshop").check();
  await press(teacher, /^Save$/);
  await inspect(teacher, "workshop");
  await press(teacher, "Go to grading");
  await press(teacher, "Run grading");
  await see(teacher, "Every review so far is counted");
  await inspect(teacher, "workshop-grades");
  await press(teacher, "Release…");
  await inspect(teacher, "workshop-release");
  await press(teacher, "Release 60 grades");
  await see(teacher, "60 of 60 released grades have been read back from the Workshop");
  await press(teacher, "Overview");
  await inspect(teacher, "workshop-overview");
  await press(teacher, "Diagnostics");
  await press(teacher, "Try the connection");
  await see(teacher, "It reaches Moodle");
  await inspect(teacher, "diagnostics");
  await press(teacher, "Settings");
  await press(teacher, "Cohorts");
  await inspect(teacher, "cohorts");
});

test("another site's backup gives its form", async () => {
  const teacher = await launch(await newPerson(browser, { viewport: { width: 375, height: 740 } }), demo.url, "Set up a new activity");
  await press(teacher, "Upload a Workshop backup");
  await teacher.getByLabel(".mbz file").setInputFiles(join(import.meta.dirname, "../fixtures/workshops/numerrors.mbz"));
  await press(teacher, /^Upload$/);
  await see(teacher, "made on another site");
  await inspect(teacher, "phone-backup");
  await press(teacher, "Use its form");
  await press(teacher, "Save and open to students");
  await see(teacher, "Explain what a keystone species is");
});
