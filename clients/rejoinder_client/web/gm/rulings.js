/** The GM's overrides that are not about one character. */

import { Refused } from "../core/connection.js";
import { h } from "../core/dom.js";
import { castOf, scenesOf } from "../core/lookup.js";
import { PROCEDURES } from "../procedures/index.js";
import { openDiceTray } from "../seat/talk.js";
import { cardFace } from "../stage/cards.js";
import { button, field, form, numberField, select, submit, textArea } from "../ui/controls.js";
import { openDialog } from "../ui/overlays.js";
import { dice, secret } from "../ui/pieces.js";
import { openCharacter } from "./cast.js";

/** @import {Table} from "../core/table.js" */
/** @import {Scene} from "../core/types.js" */

/** @type {[string, string][]} */
const CARD_KINDS = [
  ["clue", "A clue, for leverage"],
  ["debt", "A debt"],
  ["story", "Words for this scene"],
];

/** @param {Table} table */
export function rulingsPanel(table) {
  const disabled = scenesOf(table.view).length === 0;
  return [
    h(
      ".tools",
      button("Overrule", () => openOverrides(table), { disabled }),
      button("Cards", () => openCards(table)),
      button("End scene", () => openEnding(table), { disabled }),
      button("Hidden roll", () => openDiceTray(table, true)),
      button("Real dice", () => openPhysicalDice(table)),
      button("Recalculate", () => openRecalculation(table), { disabled: !table.view.undo }),
    ),
    waitingDice(table),
  ];
}

/** @param {Table} table */
function openOverrides(table) {
  openDialog("Overrule", () => [
    scenesOf(table.view).map((scene) =>
      h(
        "section.stack",
        { key: scene.id },
        h("h3", scene.title),
        PROCEDURES[scene.kind]?.rulings?.(scene, table),
      ),
    ),
    h("h3", "One character"),
    h("p.muted", "Set their numbers, give them the turn, or move them in or out of the scene."),
    h(
      ".row",
      castOf(table.view).map(({ id, name }) => button(name, () => openCharacter(table, id), { key: id })),
    ),
  ]);
}

/** @param {Table} table */
function openEnding(table) {
  openDialog("End the scene", (close) => scenesOf(table.view).map((scene) => ending(table, scene, close)));
}

/** @param {Table} table @param {Scene} scene @param {() => void} close */
function ending(table, scene, close) {
  return form(
    ({ line }) => table.send({ type: "end_scene", scene: scene.id }, line).then(close),
    [
      field("How it ended", { name: "line", hint: "Optional. The players will read it.", maxlength: 2000 }),
      submit(`End “${scene.title}”`),
    ],
    { key: scene.id },
  );
}

/** @param {Table} table */
function openCards(table) {
  openDialog("Cards", (close) => {
    const { view } = table;
    const subjects = castOf(view).map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
    const remover = (/** @type {string} */ card) =>
      button("Take off the table", () => table.send({ type: "discard_card", card }), { class: "small" });
    return [
      form(
        (values) => table.send({ type: "show_card", ...values }).then(close),
        [
          textArea("What it says", { name: "text", required: true, maxlength: 2000 }),
          h(
            ".columns",
            select("Kind", CARD_KINDS, { name: "kind" }),
            select("About", [["", "Nobody"], ...subjects], { name: "subject" }),
          ),
          submit("Put it on the table"),
        ],
      ),
      h(
        ".cards",
        Object.values(view.public.play.cards).map((card) => cardFace(view, card, remover(card.id))),
      ),
    ];
  });
}

/** @param {Table} table */
function openPhysicalDice(table) {
  openDialog("Real dice", () => [
    h("p", "Enter what was rolled by hand. The next roll of that size uses it, and the chronicle says so."),
    form(
      ({ sides, faces }) => table.send({ type: "enter_dice", sides: Number(sides), faces: facesIn(faces) }),
      [
        numberField("Sides", { name: "sides", value: 20, min: 2 }),
        field("Faces", { name: "faces", required: true, placeholder: "14", autofocus: true }),
        submit("Set aside"),
      ],
      { class: "inline" },
    ),
    h(
      "p.muted",
      "Enter one throw at a time, the attacker's first. For two dice thrown together, write both: 14 6.",
    ),
    waitingDice(table),
  ]);
}

/** @param {string} text */
function facesIn(text) {
  const words = text.split(/[\s,+]+/).filter(Boolean);
  const stray = words.find((word) => !/^\d{1,6}$/.test(word));
  if (stray) throw new Refused(`“${stray}” is not the face of a die.`);
  return words.map(Number);
}

/** @param {Table} table */
function waitingDice(table) {
  const throws = table.view.screen?.prep.waiting_dice ?? [];
  const clear = button("Clear", () => table.send({ type: "clear_dice" }), { class: "quiet small" });
  return (
    throws.length > 0 &&
    secret(
      "Waiting for the next rolls",
      h(
        ".row",
        throws.map((each) => dice(each)),
        clear,
      ),
    )
  );
}

/** @param {Table} table */
function openRecalculation(table) {
  openDialog("Recalculate", (close) => {
    const { undo } = table.view;
    if (!undo) return h("p", "There is nothing to take back.");
    const recalculate = () => table.send({ type: "undo", action: undo.action, keep_dice: true }).then(close);
    return [
      h(
        "p",
        "This takes back the last action and keeps its dice. Correct what was wrong, then have the roll made again.",
      ),
      h("p.story.callout", undo.label),
      button("Take it back and keep the dice", recalculate, { class: "primary" }),
    ];
  });
}
