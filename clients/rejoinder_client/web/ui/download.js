/** Handing the user a file. */

const KEEP_URL_MS = 60_000;

/** @param {Blob} content @param {string} name The browser makes it fit for the file system. */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
