// A class of 400 in Spanish, whose words are longer, with students who are late, absent and appealing.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inspect, launch, newPerson, press, see, startBrowser, startDemo } from "./support.js";

const [demo, browser] = await Promise.all([startDemo("--students", "400"), startBrowser()]);
after(async () => {
  await browser.close();
  demo.stop();
});

const PHONE = { viewport: { width: 375, height: 730 } };

test("a class of 400 is graded, released and appealed in Spanish", async () => {
  const teacher = await launch(await newPerson(browser), demo.url, "?id=0&user=1&lang=es");
  await inspect(teacher, "es-overview");
  const late = await launch(await newPerson(browser, PHONE), demo.url, "?id=0&user=403&lang=es");
  await press(late, "Empezar a escribir");
  await late.getByLabel("Tu texto").fill("Baja la oferta.");
  await see(late, "3 palabras");
  await see(late, /Borrador guardado a las \d/);
  await inspect(late, "es-answer");
  await late.getByText("Entregar con retraso…").click();
  await press(late, "Entregar mi respuesta definitiva");
  await inspect(late, "es-home");
  await press(late, "Empezar a revisar");
  await inspect(late, "es-review");

  await press(teacher, /^Clase$/);
  await press(teacher, /^Sin respuesta/);
  await teacher.getByLabel("Toda esta lista (3)").check();
  await teacher.getByLabel("Qué hacer").selectOption("excuse");
  await press(teacher, "Aplicar");
  await press(teacher, /^Todos/);
  await press(teacher, "Siguiente");
  await see(teacher, "Página 2 de 9");
  await inspect(teacher, "es-class");
  await press(teacher, /^Notas$/);
  await press(teacher, "Calcular las notas");
  await see(teacher, "Cuentan todas las revisiones");
  await inspect(teacher, "es-grades");
  await press(teacher, /^Necesitan tu nota/);
  await Promise.all([teacher.waitForNavigation(), teacher.locator("tbody a").first().click()]);
  await teacher.getByLabel("O tu propio total").fill("20");
  await press(teacher, "Guardar la nota");
  await inspect(teacher, "es-graded");
  for (const tab of ["Resultados", "Ajustes"]) {
    await press(teacher, tab);
    await inspect(teacher, `es-${tab.toLowerCase()}`);
  }
  await press(teacher, /^Notas$/);
  await press(teacher, "Publicar…");
  await see(teacher, "3 estudiantes tienen exención");
  await inspect(teacher, "es-release");
  await press(teacher, "Publicar 401 notas");
  await teacher.getByText(/comprobado (\d+) de \1 notas/).waitFor({ timeout: 90000 });

  await press(late, "Essay: rent control");
  assert.equal(await late.locator(".grade b").innerText(), "20");
  await late.getByText(/^Reclamar, hasta/).click();
  await late.getByLabel("¿Qué se valoró mal?").fill("Era breve, pero cierto.");
  await inspect(late, "es-result");
  await press(late, "Enviar la reclamación");
  await teacher.page().setViewportSize(PHONE.viewport);
  await inspect(teacher, "es-gradebook");
  await press(teacher, "Resumen");
  await press(teacher, "Te esperan: 1 reclamación");
  await teacher.getByLabel("Tu contestación").fill("Falta el porqué.");
  await inspect(teacher, "es-requests");
  await press(teacher, "Mantener la nota publicada");

  const gradebook = await teacher.page().context().newPage();
  await gradebook.goto(`${demo.url}/grades`);
  assert.equal(await gradebook.getByText(/^Your grade is/).count(), 400);
  assert.equal(await gradebook.getByText(/^Tu nota es/).count(), 1);
});

test("short answers are marked in Spanish on a phone", async () => {
  const teacher = await launch(await newPerson(browser, PHONE), demo.url, "?id=2&user=1&lang=es");
  await inspect(teacher, "es-quiz");
  await press(teacher, "Corregir la pregunta 1");
  await press(teacher, /^Correcta/);
  await inspect(teacher, "es-mark");
  for (const link of ["Grupos", "Ajustes"]) {
    await press(teacher, link);
    await inspect(teacher, `es-quiz-${link.toLowerCase()}`);
  }
});
