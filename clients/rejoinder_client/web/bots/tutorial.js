/** The tutorial's way in, and its hints. The server words them and knows when they apply. */

import { Refused } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { fragment } from "../core/links.js";
import { button } from "../ui/controls.js";
import { announce } from "../ui/overlays.js";

/** @import {Table} from "../core/table.js" */
/** @typedef {{title: string, text: string}} Hint */
/** @typedef {{moment: string, due: Hint[], given: Set<string>}} Lessons */

/** @type {WeakMap<Table, Lessons>} */
const lessonsAt = new WeakMap();

export const TUTORIAL = {
  title: "Learn by playing",
  about: "Play one scene alone against the machine, with a hint at each new rule. About five minutes.",
  run: async (/** @type {Table} */ host) => {
    location.hash = fragment(await host.ask({ type: "new_tutorial" }));
  },
};

/** Each lesson is given once, and goes when the table moves on. @param {Table} table */
export function hint(table) {
  if (!table.view.public.standing.show_hints || table.me.role !== "player") return null;
  const lessons = lessonsAt.get(table) ?? { moment: "", due: [], given: new Set() };
  lessonsAt.set(table, lessons);
  const moment = table.view.prompts.map((prompt) => prompt.id).join();
  if (lessons.moment !== moment) fetchHints(table, lessons, moment);
  const [current, next] = lessons.due;
  return (
    current &&
    h(
      "aside.lesson",
      { key: current.title, "aria-label": "Hint" },
      h("p", h("b", current.title), " ", current.text),
      button(next ? "Next" : "Got it", () => give(lessons, lessons.due.slice(1)), { class: "small" }),
    )
  );
}

/** @param {Table} table @param {Lessons} lessons @param {string} moment */
async function fetchHints(table, lessons, moment) {
  Object.assign(lessons, { moment, due: [] });
  try {
    /** @type {Hint[]} */
    const hints = await table.ask({ type: "read_hints" });
    const fresh = hints.filter(({ title }) => !lessons.given.has(title));
    if (lessons.moment === moment) give(lessons, fresh);
  } catch (error) {
    // A hint that was lost with the connection comes when its rule next matters.
    if (!(error instanceof Refused)) throw error;
  }
}

/** @param {Lessons} lessons @param {Hint[]} due */
function give(lessons, due) {
  lessons.due = due;
  for (const { title, text } of due.slice(0, 1)) {
    lessons.given.add(title);
    announce(`Hint. ${title}. ${text}`);
  }
  redraw();
}
