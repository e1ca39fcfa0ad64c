// What a student has typed and the server does not have yet. It is kept on their device, until it is sent or they sign out.
/* exported keepCopy, findCopy, dropCopy, forgetCopies, showCopy */

const COPY_KEPT_MS = 14 * 24 * 3600 * 1000;

/** @typedef {{at: number, fields: Record<string, string>}} Copy */

/**
 * A browser may refuse storage to a frame. The form then still stays on the page and tries again.
 * @template T
 * @param {(storage: Storage) => T} work
 */
function withStorage(work) {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {Record<string, string>} fields */
function keepCopy(name, fields) {
  withStorage((storage) => storage.setItem(name, JSON.stringify({ at: Date.now(), fields })));
}

/** @param {string} name @returns {Copy | undefined} */
function findCopy(name) {
  return withStorage((storage) => JSON.parse(storage.getItem(name) ?? ""));
}

/** @param {string} name */
function dropCopy(name) {
  withStorage((storage) => storage.removeItem(name));
}

/** @param {string} activity the start of the names of its copies */
function forgetCopies(activity) {
  withStorage(Object.keys)?.filter((name) => name.startsWith(activity)).forEach(dropCopy);
}

/**
 * Shows a note if there is a copy, with its text where the note has a place for that.
 * @param {HTMLElement} note
 */
function showCopy(note) {
  const copy = findCopy(note.dataset.copyOf ?? "");
  note.hidden = !copy;
  const texts = Object.entries(copy?.fields ?? {}).filter(([name]) => name.startsWith("text"));
  note.querySelector("[data-copy-text]")?.replaceChildren(texts.map(([, text]) => text).join("\n\n"));
}

withStorage(Object.keys)?.filter((name) => (findCopy(name)?.at ?? Infinity) < Date.now() - COPY_KEPT_MS).forEach(dropCopy);
