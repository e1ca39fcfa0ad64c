// Conveniences only: every page works without this script.
/* global SafeForm, forgetCopies, showCopy */

const POLL_MS = 1000;

/**
 * Asks before the page is left with changes that were not sent.
 * @param {HTMLFormElement} form
 */
function guard(form) {
  // A form that has come back edited or refused is not saved either.
  let changed = form.dataset.guard === "unsaved" || form.querySelector(".problem") !== null;
  form.addEventListener("input", () => (changed = true));
  form.addEventListener("submit", () => (changed = false));
  window.addEventListener("beforeunload", (event) => changed && event.preventDefault());
}

/**
 * Keeps a count of the words in a text box.
 * @param {HTMLElement} counter
 */
function countWords(counter) {
  const box = document.getElementById(counter.dataset.words ?? "");
  if (!(box instanceof HTMLTextAreaElement)) return;
  const segmenter = new Intl.Segmenter([], { granularity: "word" });
  const update = () => {
    let words = 0;
    for (const piece of segmenter.segment(box.value)) words += Number(piece.isWordLike);
    counter.textContent = `${words} ${counter.dataset[words === 1 ? "one" : "other"]}`;
  };
  box.addEventListener("input", update);
  update();
}

/**
 * Shows what the chosen levels add up to, once every criterion that counts has one.
 * @param {HTMLElement} line
 */
function addUpLevels(line) {
  const form = line.closest("form");
  const inputs = [...(form?.querySelectorAll("input") ?? [])].filter((input) => input.dataset.earns);
  /** @param {HTMLInputElement} input */
  const earns = (input) => {
    const [least, most = least] = (input.dataset.earns ?? "").split(" ").map(Number);
    const share = input.type === "radio" ? 0 : (input.valueAsNumber - Number(input.min)) / (Number(input.max) - Number(input.min));
    return least + share * (most - least);
  };
  const update = () => {
    const given = inputs.filter((input) => (input.type === "radio" ? input.checked : input.value !== ""));
    line.hidden = given.length < new Set(inputs.map((input) => input.name)).size;
    line.querySelector("output")?.replaceChildren(`${sum(given.map(earns))}%`);
  };
  form?.addEventListener("input", update);
  update();
}

/**
 * Keeps the sum of the criteria's weights up to date.
 * @param {HTMLElement} line
 */
function addUpWeights(line) {
  const form = line.closest("form");
  form?.addEventListener("input", () => {
    const shown = [...form.querySelectorAll("input")].filter((input) => input.name.endsWith("-weight") && input.offsetParent);
    line.querySelector("output")?.replaceChildren(`${sum(shown.map((input) => input.valueAsNumber || 0))}`);
  });
}

/** @param {number[]} numbers */
function sum(numbers) {
  return Math.round(100 * numbers.reduce((total, number) => total + number, 0)) / 100;
}

/**
 * Puts another page's main part in the place of this one's.
 * @param {Element} fresh
 */
function redraw(fresh) {
  document.querySelector("main")?.replaceWith(fresh);
  enhance(fresh);
}

/** Redraws the page while it shows work in progress, but never under someone's hands. */
async function poll() {
  for (let wait = POLL_MS / 4; document.querySelector("[data-poll]"); wait = Math.min(wait * 1.5, 5 * POLL_MS)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const reply = await fetch(location.href).catch(() => null);
    if (reply?.status === 401) return;
    const page = reply?.ok ? new DOMParser().parseFromString(await reply.text(), "text/html") : null;
    const [fresh, header] = [page?.querySelector("main"), page?.querySelector("header")];
    const main = document.querySelector("main");
    if (fresh && main && !main.querySelector(":focus-visible")) {
      // The work may have set the activity up, which gives it tabs.
      if (header && !document.querySelector("header .tabs")) document.querySelector("header")?.replaceWith(header);
      redraw(fresh);
    }
  }
}

/**
 * Lets one key press a button, while the focus is in its box and nobody is typing.
 * @param {HTMLElement} box
 */
function shortcuts(box) {
  let sent = false;
  // A second key before the next answer has come would grade the same one again.
  box.addEventListener("submit", (event) => (sent ? event.preventDefault() : (sent = true)));
  window.addEventListener("pageshow", () => (sent = false));
  box.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLTextAreaElement) return;
    [...box.querySelectorAll("button")].find((button) => button.getAttribute("aria-keyshortcuts") === event.key.toLowerCase())?.click();
  });
  box.focus({ preventScroll: true });
}

/**
 * Shows that a slow link or button has been pressed.
 * @param {HTMLElement} control
 */
function showBusy(control) {
  const [target, event] = control instanceof HTMLButtonElement ? [control.form, "submit"] : [control, "click"];
  target?.addEventListener(event, () => {
    control.setAttribute("aria-busy", "true");
    control.textContent = control.dataset.busy ?? "";
  });
}

/** @param {HTMLSelectElement} select */
function proposeZone(select) {
  /** @param {string} timeZone */
  const canonical = (timeZone) => {
    try {
      return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    } catch {
      return "";
    }
  };
  // Browsers report some zones by an older name, such as Asia/Calcutta for Asia/Kolkata.
  const own = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const options = [...select.options];
  const match = options.find((option) => option.value === own) ?? options.find((option) => canonical(option.value) === own);
  if (match) match.selected = true;
}

/**
 * Refuses a file that is too large before it is sent.
 * @param {HTMLInputElement} input
 */
function limitSize(input) {
  const limit = Number(input.dataset.megabytes);
  input.addEventListener("change", () => {
    input.setCustomValidity((input.files?.[0]?.size ?? 0) > limit * 2 ** 20 ? (input.dataset.tooLarge ?? "") : "");
    input.reportValidity();
  });
}

/** @param {ParentNode} root */
function enhance(root) {
  root.querySelectorAll("form").forEach((form) => form.dataset.copy && new SafeForm(form, redraw));
  root.querySelectorAll("[data-copy-of]").forEach((note) => note instanceof HTMLElement && showCopy(note));
  root.querySelectorAll("form").forEach((form) => "guard" in form.dataset && guard(form));
  root.querySelectorAll("input").forEach((input) => input.dataset.megabytes && limitSize(input));
  root.querySelectorAll("span").forEach((span) => span.dataset.words && countWords(span));
  root.querySelectorAll("p").forEach((line) => "total" in line.dataset && addUpLevels(line));
  root.querySelectorAll("p").forEach((line) => "weights" in line.dataset && addUpWeights(line));
  root.querySelectorAll("select").forEach((select) => "browserZone" in select.dataset && proposeZone(select));
  root.querySelectorAll("section").forEach((section) => "keys" in section.dataset && shortcuts(section));
  root.querySelectorAll("form").forEach((form) => "send" in form.dataset && form.submit());
  // Dynamic registration ends with this message to the platform's page.
  root.querySelector("[data-close]")?.addEventListener("click", () => (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*"));
  root.querySelectorAll("[data-busy]").forEach((control) => control instanceof HTMLElement && showBusy(control));
}

// Pages show dates in this zone, unless Moodle gives one.
document.cookie = `zone=${new Intl.DateTimeFormat().resolvedOptions().timeZone}; Path=/a/; Secure; SameSite=None; Partitioned`;
document.querySelectorAll("form").forEach((form) => form.dataset.forget && form.addEventListener("submit", () => forgetCopies(form.dataset.forget ?? "")));
enhance(document);
poll();
