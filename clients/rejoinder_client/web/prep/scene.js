/** Preparing a scene of any procedure, and improvising one with a new NPC. */

import { Refused } from "../core/connection.js";
import { h } from "../core/dom.js";
import { randomId } from "../core/links.js";
import { castOf } from "../core/lookup.js";
import { capitalised } from "../core/words.js";
import { field, fold } from "../ui/controls.js";
import { characterDraft, finishedCharacter, newCharacter, sheetFields } from "./character.js";
import { drafted, finished } from "./drafts.js";
import { openEditor } from "./editor.js";
import { fields } from "./fields.js";
import { boundText, group, oneOf } from "./inputs.js";
import { fieldsOf, initial, mapValues, ruleBook } from "./rule-book.js";

/** @import {Table} from "../core/table.js" */
/** @import {Plan} from "../core/types.js" */
/** @import {Draft as CharacterDraft} from "./character.js" */
/** @import {RuleBook, Schema} from "./rule-book.js" */

/** A draft for each procedure, so that trying another loses nothing. @typedef {{kind: string, plans: Record<string, any>}} Draft */
/** @typedef {Draft & {newcomer: CharacterDraft}} Improvisation */

const USUAL_KIND = "manipulation";
/** The fields that every plan has. They follow a draft from one procedure to another. */
const WORDS = ["title", "stake", "notes"];

/** @param {Table} table @param {string} [id] Left out, a new scene. */
export async function editScene(table, id = "") {
  const book = await ruleBook(table);
  const current = () => table.view.screen?.prep.plans[id];
  const save = (/** @type {unknown} */ plan) => table.send({ type: "save_plan", plan });
  await openEditor(table, {
    key: `scene ${id}`,
    title: id ? `Edit ${current()?.title}` : "A new scene",
    current,
    toDraft: (plan) => sceneDraft(book, plan),
    fromDraft: (draft) => finishedPlan(book, draft),
    draw: (/** @type {Draft} */ draft) => [
      !id && kindPicker(draft),
      fields(book.procedures[draft.kind].plan, draft.plans[draft.kind], {
        view: table.view,
        cast: castOf(table.view),
      }),
    ],
    save,
    isSecret: () => true,
    aside: id
      ? { label: "Retire", run: () => save({ ...current(), retired: true }), closes: true }
      : undefined,
  });
}

/** @param {Table} table */
export async function improvise(table) {
  const book = await ruleBook(table);
  await openEditor(table, {
    key: "improvisation",
    title: "Improvise a scene",
    verb: "Start the scene",
    current: () => undefined,
    toDraft: () => {
      const newcomer = characterDraft(book, { ...newCharacter(book, "npc"), id: randomId() });
      return { ...sceneDraft(book), newcomer };
    },
    fromDraft: (draft) => finishedImprovisation(book, draft),
    draw: (draft) => improvisationFields(table, book, draft),
    save: (command) => table.send({ type: "improvise", ...command }),
  });
}

/** Start a prepared scene that no prompt offers. One in progress waits for it. @param {Table} table @param {Plan} plan */
export function interruptWith(table, plan) {
  const asked = table.connection.unanswered.some((request) => request.command?.type === "improvise");
  return asked ? undefined : table.send({ type: "improvise", plan });
}

/** @param {RuleBook} book @param {Plan} [plan] @returns {Draft} */
function sceneDraft(book, plan) {
  const plans = mapValues(book.procedures, (chapter, kind) =>
    drafted(chapter.plan, kind === plan?.kind ? plan : initial(chapter.plan)),
  );
  return { kind: plan?.kind ?? USUAL_KIND, plans };
}

/** @param {RuleBook} book @param {Draft} draft */
function finishedPlan(book, { kind, plans }) {
  return finished(book.procedures[kind].plan, plans[kind]);
}

/** @param {Draft} draft */
function kindPicker(draft) {
  const chips = Object.keys(draft.plans).map(
    (kind) => /** @type {[string, string]} */ ([kind, capitalised(kind)]),
  );
  const change = (/** @type {string} */ kind) => {
    for (const name of WORDS) draft.plans[kind][name] = draft.plans[draft.kind][name];
    draft.kind = kind;
  };
  return group("Kind of scene", undefined, oneOf("procedure", chips, draft.kind, change));
}

/** @param {Table} table @param {RuleBook} book @param {Improvisation} draft */
function improvisationFields(table, book, draft) {
  const { newcomer, kind, plans } = draft;
  const { view } = table;
  const named = newcomer.name.trim() !== "";
  const hint = "Or leave this empty, and pick from the cast.";
  return [
    field("A new NPC's name", { ...boundText(newcomer, "name"), maxlength: 80, autofocus: true, hint }),
    kindPicker(draft),
    fields(pared(book.procedures[kind].plan, named), plans[kind], { view, cast: castOf(view) }),
    named &&
      fold(`${newcomer.name}'s sheet`, h(".secret.stack", sheetFields(table, book, newcomer)), {
        key: "sheet",
      }),
  ];
}

/** A plan's form with all but the few fields that it cannot start without folded away. @param {Schema} schema @param {boolean} hasNewcomer @returns {Schema} */
function pared(schema, hasNewcomer) {
  const required = schema.required.filter((/** @type {string} */ name) => name !== "title");
  // An improvised scene is not kept, so there is nowhere for notes. A field for one is the newcomer's.
  const asked = fieldsOf(schema).filter(
    ([name, each]) => name !== "notes" && !(hasNewcomer && each.newcomer && !each.items),
  );
  const isNeeded = (/** @type {[string, Schema]} */ [name, each]) =>
    required.includes(name) || (each.newcomer && !hasNewcomer);
  const needed = asked.filter(isNeeded).map(([name, each]) => [name, { ...each, section: undefined }]);
  const rest = asked
    .filter((each) => !isNeeded(each))
    .map(([name, each]) => [name, { ...each, section: "Title, stake and options" }]);
  return { ...schema, required, properties: Object.fromEntries([...needed, ...rest]) };
}

/** @param {RuleBook} book @param {Improvisation} draft */
function finishedImprovisation(book, draft) {
  const plan = finishedPlan(book, draft);
  const name = draft.newcomer.name.trim();
  plan.title ||= name || `An improvised ${plan.kind}`;
  if (!name) return { plan };
  const { id } = draft.newcomer;
  const [place, schema] = fieldsOf(book.procedures[plan.kind].plan).find(([, each]) => each.newcomer) ?? [];
  if (!place) throw new Refused(`A new NPC has no place in this kind of scene.`);
  plan[place] = schema?.items ? [id, ...plan[place]] : id;
  return { plan, newcomers: [finishedCharacter(book, draft.newcomer)] };
}
