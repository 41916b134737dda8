/**
 * Forms that were typed in and not saved. Each is kept for one seat, in the storage of its tab. Prep is
 * secret, so it goes no further than the tab whose history holds the GM's link anyway.
 */

import { recall, remember } from "../core/links.js";
import { same } from "./merge.js";

/** @import {Table} from "../core/table.js" */

/**
 * @typedef {object} Work
 * @property {any} base The value that the draft began from.
 * @property {any} pristine The draft before anything was typed.
 * @property {any} draft
 * @property {boolean} resumed
 * @property {string} problem
 * @property {boolean} [saving]
 * @property {() => void} [close] Set while its dialog is open.
 */

/** @type {WeakMap<Table, Map<string, Work>>} */
const worksAt = new WeakMap();

/** @param {Work} work */
export function isChanged({ draft, pristine }) {
  return !same(draft, pristine);
}

/** @param {Table} table @param {string} key @returns {Work | undefined} */
export function unsavedWork(table, key) {
  const stored = recall(nameFor(table, key), "sessionStorage");
  const reloaded = stored ? { ...JSON.parse(stored), resumed: true, problem: "" } : undefined;
  return worksAt.get(table)?.get(key) ?? reloaded;
}

/** @param {Table} table @param {string} key @param {Work} work */
export function keepWork(table, key, work) {
  const { base, pristine, draft } = work;
  worksAt.set(table, (worksAt.get(table) ?? new Map()).set(key, work));
  const stored = isChanged(work) ? JSON.stringify({ base, pristine, draft }) : "";
  remember(nameFor(table, key), stored, "sessionStorage");
}

/** @param {Table} table @param {string} key */
export function dropWork(table, key) {
  worksAt.get(table)?.delete(key);
  remember(nameFor(table, key), "", "sessionStorage");
}

/** @param {Table} table @param {string} key */
function nameFor({ link, me }, key) {
  return `unsaved.${link.table}.${me.seat}.${key}`;
}
