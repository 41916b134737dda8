/** The dialog around every form of prep. Nothing typed is lost to a refusal, an event or a closed dialog. */

import { Refused } from "../core/connection.js";
import { h } from "../core/dom.js";
import { button, form, submit } from "../ui/controls.js";
import { openDialog } from "../ui/overlays.js";
import { secretHeading } from "../ui/pieces.js";
import { merged, same } from "./merge.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Table} from "../core/table.js" */

/**
 * @typedef {object} Editor
 * @property {string} key Names what is edited, so that its unsaved draft is found again.
 * @property {string} title
 * @property {() => any} current The value as the table holds it now, or a new one.
 * @property {(value: any) => any} toDraft
 * @property {(draft: any) => any} fromDraft It may throw `Refused`, and may be async.
 * @property {(draft: any) => Content} draw
 * @property {(value: any) => Promise<unknown>} save
 * @property {string} [verb] The label of the button that saves.
 * @property {(draft: any) => boolean} [isSecret]
 * @property {{label: string, run: (draft: any) => unknown, closes?: boolean}} [aside] A lesser button.
 */

/** @typedef {{base: any, pristine: any, draft: any, problem: string, open: boolean, resumed: boolean}} Work */

/** @type {WeakMap<Table, Map<string, Work>>} */
const unsavedAt = new WeakMap();

/** @param {Table} table @param {Editor} editor */
export async function openEditor(table, editor) {
  const unsaved = unsavedAt.get(table) ?? new Map();
  unsavedAt.set(table, unsaved);
  /** @type {Work} */
  const work = unsaved.get(editor.key) ?? begun(editor);
  if (work.open) return;
  unsaved.set(editor.key, Object.assign(work, { open: true }));
  await openDialog(editor.title, (close) =>
    editorForm(editor, work, () => {
      unsaved.delete(editor.key);
      close();
    }),
  );
  Object.assign(work, { open: false, resumed: true });
  if (same(work.draft, work.pristine)) unsaved.delete(editor.key);
}

/** @param {Editor} editor @returns {Work} */
function begun({ current, toDraft }) {
  const base = current();
  const draft = toDraft(structuredClone(base));
  return { base, draft, pristine: structuredClone(draft), problem: "", open: false, resumed: false };
}

/** @param {Editor} editor @param {Work} work @param {() => void} done */
function editorForm(editor, work, done) {
  const { aside } = editor;
  const content = editor.draw(work.draft);
  const save = async () => {
    const mine = await editor.fromDraft(work.draft);
    await editor.save(merged(work.base, mine, editor.current()));
    done();
  };
  const runAside = async () => {
    await aside?.run(work.draft);
    if (aside?.closes) done();
  };
  const footer = h(
    ".editor-foot.stack",
    work.problem && h("p.problem", { role: "alert" }, work.problem),
    h(
      ".row",
      aside && button(aside.label, () => attempt(work, runAside), { class: "quiet" }),
      submit(editor.verb ?? "Save"),
    ),
  );
  const secret = editor.isSecret?.(work.draft);
  const body = h(".stack", { class: { secret } }, secret && secretHeading("Behind the screen"), content);
  return form(() => attempt(work, save), [work.resumed && resumption(editor, work), body, footer], {
    class: "editor",
  });
}

/** @param {Editor} editor @param {Work} work */
function resumption(editor, work) {
  const discard = () => Object.assign(work, begun(editor), { open: true });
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
