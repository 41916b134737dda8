/** The dialog around every form of prep. Nothing typed is lost to a refusal, a closed dialog or a reload. */

import { Refused } from "../core/connection.js";
import { h } from "../core/dom.js";
import { button, form, submit } from "../ui/controls.js";
import { openDialog } from "../ui/overlays.js";
import { secretHeading } from "../ui/pieces.js";
import { merged } from "./merge.js";
import { dropWork, isChanged, keepWork, unsavedWork } from "./unsaved.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Table} from "../core/table.js" */
/** @import {Work} from "./unsaved.js" */

/**
 * @typedef {object} Editor
 * @property {string} key Names what is edited, so that its unsaved draft is found again.
 * @property {string} title
 * @property {() => any} current The value as the table holds it now, or a new one.
 * @property {(value: any) => any} toDraft The draft must be plain JSON.
 * @property {(draft: any) => any} fromDraft It may throw `Refused`.
 * @property {(draft: any) => Content} draw
 * @property {(value: any) => Promise<unknown>} save
 * @property {string} [verb] The label of the button that saves.
 * @property {(draft: any) => boolean} [isSecret]
 * @property {{label: string, run: (draft: any) => unknown, closes?: boolean}} [aside] A lesser button.
 */

/** @param {Table} table @param {Editor} editor */
export async function openEditor(table, editor) {
  const { key, title } = editor;
  const work = unsavedWork(table, key) ?? begun(editor);
  if (work.close) return;
  const done = () => {
    dropWork(table, key);
    work.close?.();
  };
  // A draft outlasts a reload but not its tab, and the page cannot tell which is about to happen.
  const warn = (/** @type {Event} */ event) => isChanged(work) && event.preventDefault();
  addEventListener("beforeunload", warn);
  await openDialog(title, (close) => {
    // Every change to a draft is followed by a redraw.
    keepWork(table, key, Object.assign(work, { close }));
    return editorForm(editor, work, done);
  });
  removeEventListener("beforeunload", warn);
  Object.assign(work, { close: undefined, resumed: true });
  if (!isChanged(work)) dropWork(table, key);
}

/** @param {Editor} editor @returns {Work} */
function begun({ current, toDraft }) {
  const base = current();
  const draft = toDraft(structuredClone(base));
  return { base, draft, pristine: structuredClone(draft), problem: "", resumed: false };
}

/** @param {Editor} editor @param {Work} work @param {() => void} done */
function editorForm(editor, work, done) {
  const save = async () => {
    await editor.save(merged(work.base, editor.fromDraft(work.draft), editor.current()));
    done();
  };
  const secret = editor.isSecret?.(work.draft);
  const content = [
    work.resumed && resumption(editor, work),
    h(".stack", { class: { secret } }, secret && secretHeading("Behind the screen"), editor.draw(work.draft)),
    footer(editor, work, done),
  ];
  return form(() => once(work, save), content, { class: "editor" });
}

/** @param {Editor} editor @param {Work} work @param {() => void} done */
function footer({ aside, verb = "Save" }, work, done) {
  const runAside = async () => {
    await aside?.run(work.draft);
    if (aside?.closes) done();
  };
  const buttons = [
    aside && button(aside.label, () => once(work, runAside), { class: "quiet" }),
    submit(work.saving ? "Saving…" : verb, { "aria-disabled": Boolean(work.saving) }),
  ];
  return h(
    ".editor-foot.stack",
    work.problem && h("p.problem", { role: "alert" }, work.problem),
    h(".row", buttons),
  );
}

/** A save waits out a lost connection, and is not sent again even if the dialog is reopened. @param {Work} work @param {() => Promise<unknown>} action */
async function once(work, action) {
  if (work.saving) return;
  work.saving = true;
  await attempt(work, action).finally(() => Object.assign(work, { saving: false }));
}

/** @param {Editor} editor @param {Work} work */
function resumption(editor, work) {
  const discard = () => Object.assign(work, begun(editor));
  return h(
    ".callout.row.apart",
    "Your unsaved changes are still here.",
    button("Discard them", discard, { class: "small" }),
  );
}

/** Keep a refusal on show beside what caused it. @param {{problem: string}} work @param {() => Promise<unknown>} action */
export async function attempt(work, action) {
  work.problem = "";
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    work.problem = error.message;
  }
}
