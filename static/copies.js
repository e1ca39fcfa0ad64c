// What a student has typed and the server does not have yet. It is kept on their device, until it is sent or they sign out.
/* exported keepCopy, findCopy, newestCopy, mergeCopy, dropCopy, forgetCopies, showCopy */

const COPY_KEPT_MS = 14 * 24 * 3600 * 1000;

/**
 * `saved` is what the server had when the copy was made.
 * @typedef {{at: number, fields: Record<string, string>, saved: Record<string, string>}} Copy
 */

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

/** @param {string} name @param {Record<string, string>} fields @param {Record<string, string>} saved */
function keepCopy(name, fields, saved) {
  withStorage((storage) => storage.setItem(name, JSON.stringify({ at: Date.now(), fields, saved })));
}

/** @param {string} name @returns {Copy | undefined} */
function findCopy(name) {
  return withStorage((storage) => JSON.parse(storage.getItem(name) ?? ""));
}

/**
 * Each showing of a form has a copy of its own, so that two tabs do not overwrite each other's.
 * @param {string} form the start of their names
 */
function newestCopy(form) {
  const names = withStorage(Object.keys)?.filter((name) => name.startsWith(`${form}#`)) ?? [];
  return names.sort((a, b) => (findCopy(a)?.at ?? 0) - (findCopy(b)?.at ?? 0)).pop() ?? "";
}

/**
 * The copy's fields, with what another device has saved since. A text that both have changed gets both versions.
 * @param {Omit<Copy, "at">} copy
 * @param {Record<string, string>} shown what the server has now
 * @param {string[]} texts the names of the text boxes
 */
function mergeCopy({ fields, saved }, shown, texts) {
  const merged = { ...fields };
  for (const [name, theirs] of Object.entries(shown).filter(([name, value]) => value !== saved[name])) {
    // A review's ratings stay tied to the version of the answer that they were given to.
    if (name === "read") continue;
    const isOwnText = texts.includes(name) && fields[name] !== saved[name];
    if (!isOwnText) merged[name] = theirs;
    else if (!fields[name]?.includes(theirs)) merged[name] = `${theirs}\n\n${fields[name]}`;
  }
  return merged;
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
  const copy = findCopy(newestCopy(note.dataset.copyOf ?? ""));
  note.hidden = !copy;
  const texts = Object.entries(copy?.fields ?? {}).filter(([name]) => name.startsWith("text"));
  note.querySelector("[data-copy-text]")?.replaceChildren(texts.map(([, text]) => text).join("\n\n"));
}

withStorage(Object.keys)?.filter((name) => (findCopy(name)?.at ?? Infinity) < Date.now() - COPY_KEPT_MS).forEach(dropCopy);
