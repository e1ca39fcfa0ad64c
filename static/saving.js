// A student's form that loses nothing: it saves as they type, sends a file at once, and outlasts a lost connection.
/* global keepCopy, findCopy, mergeCopy, dropCopy */
/* exported SafeForm */

const SAVE_AFTER_MS = 1200;
const RETRY_AFTER_MS = 5000;
/** A request that has not moved for this long is given up, and tried again. */
const STALLED_MS = 60000;
/** These belong to one showing of the page, so a copy does not bring them back. */
const OF_THIS_PAGE = ["token", "page_id", "page_path"];

/** @param {XMLHttpRequest} reply */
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

/** Ends after a while, or as soon as the browser is back online. */
function pause() {
  return new Promise((resolve) => {
    setTimeout(resolve, RETRY_AFTER_MS);
    window.addEventListener("online", resolve, { once: true });
  });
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
    this.name = form.dataset.copy ?? "";
    this.status = /** @type {HTMLElement} */ (form.querySelector("[data-saved]"));
    this.words = this.status.dataset;
    this.bar = form.querySelector("progress");
    this.fileField = /** @type {HTMLInputElement | null} */ (form.querySelector("[type=file]"));
    this.savedFields = this.ownFields();
    this.edits = 0;
    this.savedEdits = 0;
    this.isSaving = false;
    this.isSending = false;
    /** Ends the upload that is under way. */
    this.uploading = new AbortController();
    /** Ends the autosaving, once the form is sent. */
    this.drafting = new AbortController();

    form.addEventListener("input", (event) => this.noteInput(event.target));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.isSending) this.send(event.submitter);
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

  /** All but its file. @returns {Record<string, string>} */
  fields() {
    return Object.fromEntries([...new FormData(this.form)].flatMap(([name, value]) => (value instanceof File ? [] : [[name, value]])));
  }

  /** Those that a copy has. */
  ownFields() {
    return Object.fromEntries(Object.entries(this.fields()).filter(([name]) => !OF_THIS_PAGE.includes(name)));
  }

  keep() {
    keepCopy(this.name, this.ownFields(), this.savedFields);
  }

  /** Brings back what never reached the server. Its hidden fields come too, so the server still sees what it overtakes. */
  restore() {
    const copy = findCopy(this.name);
    if (!copy) return;
    const boxes = [...this.form.querySelectorAll("textarea")];
    const controls = [...this.form.querySelectorAll("input"), ...boxes];
    const shown = this.ownFields();
    // The server itself notices a newer draft of an answer, by its revision, and shows both.
    const fields = "revision" in shown ? copy.fields : mergeCopy(copy, shown, boxes.map((box) => box.name));
    const typed = controls.filter((control) => control.type !== "hidden" && control.name in fields);
    if (typed.every((control) => fields[control.name] === shown[control.name])) return dropCopy(this.name);
    for (const control of controls.filter((it) => it.name in fields)) {
      const value = fields[control.name];
      if (control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type)) control.checked = control.value === value;
      else control.value = value;
      if (control instanceof HTMLTextAreaElement && value) control.closest("details")?.setAttribute("open", "");
    }
    this.say(this.words.restored, !this.form.dataset.autosave);
    this.noteInput(null);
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
      const [edits, sent] = [this.edits, this.ownFields()];
      const reply = await post(url, new URLSearchParams(this.fields()), { accept: "application/json", signal });
      if (signal.aborted) break;
      if (reply.status === 200) {
        this.savedFields = sent;
        this.noteSaved(edits, parseResult(reply).revision);
      } else {
        this.sayWhyNot(reply, this.words.offline);
        await pause();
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
    body.append("token", this.fields().token);
    body.append("file", file);
    problem?.replaceChildren();
    field.inert = true;
    let reply;
    do {
      if (reply) await pause();
      if (signal.aborted) return;
      this.say(this.words.uploading);
      reply = await post(this.form.dataset.upload ?? "", body, { accept: "application/json", signal, bar: this.bar });
      if (signal.aborted) return;
      if (mayWorkLater(reply)) this.say(this.words.offline, true);
    } while (mayWorkLater(reply));
    if (reply.status === 200) await this.listFiles();
    else problem?.replaceChildren(parseResult(reply).error ?? this.words.refused ?? "");
    if (signal.aborted) return;
    this.say(reply.status === 200 ? this.words.uploaded : "");
    Object.assign(field, { value: "", inert: false });
  }

  async listFiles() {
    const reply = await fetch(this.form.action).catch(() => null);
    const page = parsePage(reply?.ok ? await reply.text() : "");
    for (const ticked of this.form.querySelectorAll("#files :checked")) {
      page.querySelector(`[name=${ticked.getAttribute("name")}]`)?.setAttribute("checked", "");
    }
    for (const fresh of page.querySelectorAll("#files, #giveaway")) document.getElementById(fresh.id)?.replaceWith(fresh);
  }

  /**
   * Sends the form at once, even if its file is still on its way, because it is on time by when it sets out.
   * @param {HTMLElement | null} button
   */
  async send(button) {
    this.isSending = true;
    this.uploading.abort();
    this.drafting.abort();
    if (this.fileField) this.fileField.inert = true;
    const url = button?.getAttribute("formaction") ?? this.form.action;
    const options = { accept: "text/html", signal: new AbortController().signal, bar: this.bar };
    let reply;
    let edits;
    do {
      if (reply) await pause();
      edits = this.edits;
      const fields = { ...this.fields(), ...(button instanceof HTMLButtonElement && button.name ? { [button.name]: button.value } : {}) };
      const body = this.fileField?.files?.length ? new FormData(this.form, button) : new URLSearchParams(fields);
      if (!reply) this.say(this.words.sending);
      reply = await post(url, body, options);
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
