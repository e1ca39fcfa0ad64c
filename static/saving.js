// A student's form that loses nothing: it saves as they type, sends a file at once, and outlasts a lost connection.
/* global keepCopy, findCopy, newestCopy, mergeCopy, dropCopy */
/* exported SafeForm */

const SAVE_AFTER_MS = 1200;
const RETRY_AFTER_MS = 5000;
/** A request that has not moved for this long is given up, and tried again. */
const STALLED_MS = 60000;
/** These belong to one showing of the page, so a copy does not bring them back. */
const OF_THIS_PAGE = ["token", "page_id", "page_path"];

/** @param {{status: number}} reply */
const mayWorkLater = (reply) => reply.status === 0 || reply.status >= 502;

/** @param {string} html */
const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * Gives the request once it has ended, with status 0 if it got no answer.
 * @param {string} url
 * @param {FormData | URLSearchParams} body
 * @param {{accept: string, signal: AbortSignal, bar?: HTMLProgressElement | null}} options
 * @returns {Promise<XMLHttpRequest>}
 */
function post(url, body, { accept, signal, bar }) {
  const request = new XMLHttpRequest();
  const abort = () => request.abort();
  let watchdog = window.setTimeout(abort, STALLED_MS);
  request.upload.addEventListener("progress", (event) => {
    clearTimeout(watchdog);
    watchdog = window.setTimeout(abort, STALLED_MS);
    if (bar) Object.assign(bar, { max: event.total, value: event.loaded, hidden: false });
  });
  signal.addEventListener("abort", abort);
  request.open("POST", url);
  request.setRequestHeader("Accept", accept);
  return new Promise((resolve) => {
    request.addEventListener("loadend", () => {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", abort);
      if (bar) bar.hidden = true;
      resolve(request);
    });
    request.send(body);
  });
}

/** Ends after a while, or as soon as the browser is back online. @param {AbortSignal} signal ends it too */
function pause(signal) {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(null);
    signal.addEventListener("abort", resolve, { once: true });
    setTimeout(resolve, RETRY_AFTER_MS);
    window.addEventListener("online", resolve, { once: true });
  });
}

/** @param {HTMLFormElement} form @returns {Record<string, string>} all but its file */
function fieldsOf(form) {
  return Object.fromEntries([...new FormData(form)].flatMap(([name, value]) => (value instanceof File ? [] : [[name, value]])));
}

/** @param {HTMLFormElement} form @returns {Record<string, string>} those that a copy has */
function ownFieldsOf(form) {
  return Object.fromEntries(Object.entries(fieldsOf(form)).filter(([name]) => !OF_THIS_PAGE.includes(name)));
}

/** @param {XMLHttpRequest} reply @returns {{revision?: number, error?: string}} */
function parseResult(reply) {
  return reply.getResponseHeader("Content-Type")?.includes("json") ? JSON.parse(reply.responseText) : {};
}

class SafeForm {
  /**
   * @param {HTMLFormElement} form
   * @param {(main: Element) => void} redraw shows the page that a refusal comes back with
   */
  constructor(form, redraw) {
    this.form = form;
    this.redraw = redraw;
    this.name = `${form.dataset.copy}#${Math.random()}`;
    this.status = /** @type {HTMLElement} */ (form.querySelector("[data-saved]"));
    this.words = this.status.dataset;
    this.bar = form.querySelector("progress");
    this.fileField = /** @type {HTMLInputElement | null} */ (form.querySelector("[type=file]"));
    this.savedFields = ownFieldsOf(this.form);
    this.edits = 0;
    this.savedEdits = 0;
    this.isSaving = false;
    this.isSending = false;
    /** Ends the upload that is under way. */
    this.uploading = new AbortController();
    /** Ends the autosaving, once the form is sent. */
    this.drafting = new AbortController();
    /** Ends one attempt at sending it. */
    this.attempt = new AbortController();
    /** @type {HTMLElement | null} The button that it is being sent with. */
    this.button = null;

    form.addEventListener("input", (event) => this.noteInput(event.target));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.press(event.submitter);
    });
    this.fileField?.addEventListener("change", () => this.upload());
    window.addEventListener("beforeunload", (event) => form.isConnected && this.hasUnsaved() && event.preventDefault());
    this.restore();
    // A refused form may hold words that the server could not keep.
    if (document.querySelector("[role=alert]")) {
      this.edits += 1;
      this.keep();
    }
  }

  hasUnsaved() {
    return this.edits !== this.savedEdits || this.isSending || Boolean(this.fileField?.files?.length);
  }

  /** @param {string | undefined} text @param {boolean} failed */
  say(text, failed = false) {
    this.status.replaceChildren(text ?? "");
    this.status.classList.toggle("failed", failed);
  }

  /** @param {XMLHttpRequest} reply @param {string | undefined} offline what to say if it may work later */
  sayWhyNot(reply, offline) {
    if (mayWorkLater(reply)) this.say(offline, true);
    else if (reply.status === 401) this.say(this.words.ended, true);
    else this.say(`${this.words.refused} ${parseResult(reply).error ?? ""}`, true);
  }

  keep() {
    keepCopy(this.name, ownFieldsOf(this.form), this.savedFields);
  }

  /** Brings back what never reached the server. Its hidden fields come too, so the server still sees what it overtakes. */
  restore() {
    const earlier = newestCopy(this.form.dataset.copy ?? "");
    const copy = findCopy(earlier);
    if (!copy) return;
    const shown = ownFieldsOf(this.form);
    const fields = this.merged(copy, shown);
    const isTyped = (/** @type {string} */ name) => this.form.querySelector(`[name="${name}"]:not([type=hidden])`);
    if (Object.keys(fields).some((name) => isTyped(name) && fields[name] !== shown[name])) {
      this.fill(fields);
      this.say(this.words.restored, !this.form.dataset.autosave);
      this.noteInput(null);
    }
    dropCopy(earlier);
  }

  /**
   * The server itself notices a newer draft of an answer, by its revision, and shows both. A review's are merged here.
   * @param {Omit<Copy, "at">} copy
   * @param {Record<string, string>} stored what the server has now
   */
  merged(copy, stored) {
    const texts = [...this.form.querySelectorAll("textarea")].map((box) => box.name);
    return "revision" in stored ? copy.fields : mergeCopy(copy, stored, texts);
  }

  /** @param {Record<string, string>} fields */
  fill(fields) {
    const controls = [...this.form.querySelectorAll("input"), ...this.form.querySelectorAll("textarea")];
    for (const control of controls.filter((it) => it.name in fields)) {
      const value = fields[control.name];
      if (control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type)) control.checked = control.value === value;
      else if (control.value !== value) control.value = value;
      if (control instanceof HTMLTextAreaElement && value) control.closest("details")?.setAttribute("open", "");
    }
  }

  /**
   * The form's page as the server has it now, however long the connection takes to come back.
   * @param {AbortSignal} signal gives up
   */
  async reload(signal) {
    while (!signal.aborted) {
      const reply = await fetch(this.form.action, { signal: AbortSignal.any([signal, AbortSignal.timeout(STALLED_MS)]) }).catch(() => null);
      const html = reply && !mayWorkLater(reply) ? await reply.text().catch(() => null) : null;
      if (html !== null) return parsePage(html);
      await pause(signal);
    }
    return null;
  }

  /** Waits before another try, and takes in what another device has saved of a review meanwhile. @param {AbortSignal} signal */
  async catchUp(signal) {
    await pause(signal);
    if ("revision" in this.savedFields) return;
    const theirs = (await this.reload(signal))?.querySelector("form[data-copy]");
    if (!(theirs instanceof HTMLFormElement)) return;
    const stored = ownFieldsOf(theirs);
    this.fill(this.merged({ fields: ownFieldsOf(this.form), saved: this.savedFields }, stored));
    this.savedFields = stored;
  }

  /** @param {EventTarget | null} control */
  noteInput(control) {
    if (control instanceof HTMLInputElement && ["file", "checkbox"].includes(control.type)) return;
    this.edits += 1;
    this.keep();
    if (this.form.dataset.autosave && !this.isSaving) this.autosave(this.form.dataset.autosave);
  }

  /** @param {string} url */
  async autosave(url) {
    this.isSaving = true;
    const signal = this.drafting.signal;
    while (this.edits !== this.savedEdits) {
      await new Promise((resolve) => setTimeout(resolve, SAVE_AFTER_MS));
      if (signal.aborted) break;
      const [edits, sent] = [this.edits, ownFieldsOf(this.form)];
      const reply = await post(url, new URLSearchParams(fieldsOf(this.form)), { accept: "application/json", signal });
      if (signal.aborted) break;
      if (reply.status === 200) {
        this.savedFields = sent;
        this.noteSaved(edits, parseResult(reply).revision);
      } else {
        this.sayWhyNot(reply, this.words.offline);
        await this.catchUp(signal);
      }
    }
    this.isSaving = false;
  }

  /** @param {number} edits how many the server has @param {number | undefined} revision */
  noteSaved(edits, revision) {
    this.savedEdits = edits;
    const field = this.form.elements.namedItem("revision");
    if (field instanceof HTMLInputElement) field.value = `${revision}`;
    if (edits === this.edits) dropCopy(this.name);
    else this.keep();
    // A file that is still on its way has the status to itself.
    if (this.fileField?.files?.length) return;
    this.say(`${this.words.saved} ${new Date().toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" })}`);
  }

  /** Until the file is stored it stays in its field, so sending the form takes it along. No other can be chosen meanwhile. */
  async upload() {
    const { signal } = (this.uploading = new AbortController());
    const field = this.fileField;
    const file = field?.files?.[0];
    if (!field || !file || file.size > Number(field.dataset.megabytes) * 2 ** 20) return;
    const problem = this.form.querySelector("[data-file-problem]");
    const body = new FormData();
    body.append("token", fieldsOf(this.form).token);
    body.append("file", file);
    problem?.replaceChildren();
    field.inert = true;
    let reply;
    do {
      if (reply) await pause(signal);
      if (signal.aborted) return;
      this.say(this.words.uploading);
      reply = await post(this.form.dataset.upload ?? "", body, { accept: "application/json", signal, bar: this.bar });
      if (signal.aborted) return;
      if (mayWorkLater(reply)) this.say(this.words.offline, true);
    } while (mayWorkLater(reply));
    if (reply.status === 200) await this.listFiles(signal);
    else problem?.replaceChildren(parseResult(reply).error ?? this.words.refused ?? "");
    if (signal.aborted) return;
    this.say(reply.status === 200 ? this.words.uploaded : "");
    Object.assign(field, { value: "", inert: false });
  }

  /** @param {AbortSignal} signal */
  async listFiles(signal) {
    const page = await this.reload(signal);
    if (!page) return;
    for (const ticked of this.form.querySelectorAll("#files :checked")) {
      page.querySelector(`[name=${ticked.getAttribute("name")}]`)?.setAttribute("checked", "");
    }
    for (const fresh of page.querySelectorAll("#files, #giveaway")) document.getElementById(fresh.id)?.replaceWith(fresh);
  }

  /** Handing in takes the place of a draft that is still on its way. @param {HTMLElement | null} button */
  press(button) {
    const isDraft = (/** @type {HTMLElement | null} */ it) => it?.hasAttribute("formaction");
    if (!this.isSending) {
      this.button = button;
      this.send();
    } else if (isDraft(this.button) && !isDraft(button)) {
      this.button = button;
      this.attempt.abort();
    }
  }

  /** Sends the form at once, even if its file is still on its way, because it is on time by when it sets out. */
  async send() {
    this.isSending = true;
    this.uploading.abort();
    this.drafting.abort();
    if (this.fileField) this.fileField.inert = true;
    let reply;
    let edits;
    do {
      if (reply) await this.catchUp(this.attempt.signal);
      this.attempt = new AbortController();
      edits = this.edits;
      const button = this.button;
      const url = button?.getAttribute("formaction") ?? this.form.action;
      const fields = { ...fieldsOf(this.form), ...(button instanceof HTMLButtonElement && button.name ? { [button.name]: button.value } : {}) };
      const body = this.fileField?.files?.length ? new FormData(this.form, button) : new URLSearchParams(fields);
      if (!reply) this.say(this.words.sending);
      reply = await post(url, body, { accept: "text/html", signal: this.attempt.signal, bar: this.bar });
      if (reply.status >= 400 || reply.status === 0) this.sayWhyNot(reply, this.words.unsent);
    } while (mayWorkLater(reply));
    this.isSending = false;
    this.showReply(reply, edits === this.edits);
  }

  /** @param {XMLHttpRequest} reply @param {boolean} hasAll false if more was typed while the form was on its way */
  showReply(reply, hasAll) {
    const main = parsePage(reply.responseText).querySelector("main");
    if (reply.status === 200 || reply.status === 202) {
      if (hasAll) dropCopy(this.name);
      this.savedEdits = this.edits;
      if (this.fileField) this.fileField.value = "";
      location.assign(reply.responseURL);
    } else if (main && [409, 422].includes(reply.status) && !("message" in main.dataset)) {
      // The page comes back with what was sent.
      if (hasAll) dropCopy(this.name);
      this.redraw(main);
      document.querySelector("[role=alert]")?.scrollIntoView();
    } else {
      if (reply.status !== 401) this.say(`${this.words.refused} ${main?.querySelector("p")?.textContent ?? ""}`, true);
      this.drafting = new AbortController();
      if (this.fileField) this.fileField.inert = false;
    }
  }
}
