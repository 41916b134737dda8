/** Clues, debts and the other words that play has put on the table. */

import { h } from "../core/dom.js";
import { nameOf, playsOf } from "../core/lookup.js";
import { button } from "../ui/controls.js";
import { paperCard } from "../ui/pieces.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Table} from "../core/table.js" */
/** @import {Card, Play, View} from "../core/types.js" */

const HEADINGS = { clue: "Clue", debt: "Debt", trigger: "Revealed", terms: "Terms", story: "" };
const LASTING = ["debt", "clue", "trigger"];

/** @param {View} view @param {Card} card @param {Content} [actions] */
export function cardFace(view, card, actions) {
  const heading = [HEADINGS[card.kind], card.subject && nameOf(view, card.subject)]
    .filter(Boolean)
    .join(" · ");
  return paperCard({ ...card, heading }, actions);
}

/** The cards that belong to one scene and go when the next begins. @param {View} view @param {Play} play @param {string} scene */
export function sceneCards(view, play, scene) {
  const cards = Object.values(play.cards).filter(
    (card) => card.scene === scene && !LASTING.includes(card.kind),
  );
  return spread(cards.slice(-3).map((card) => cardFace(view, card)));
}

/** The cards that outlast a scene, newest first. @param {View} view @param {Table} [table] */
export function cardsOnTable(view, table) {
  const cards = playsOf(view).flatMap(({ play }) => Object.values(play.cards));
  const lasting = cards.filter((card) => LASTING.includes(card.kind)).toReversed();
  return spread(
    lasting.map((card) => cardFace(view, card, table?.me.role === "gm" && settling(card, table))),
  );
}

/** @param {Card} card @param {Table} table */
function settling(card, table) {
  const settle = () => table.send({ type: "discard_card", card: card.id });
  return card.kind === "debt" && button("Mark as paid", settle, { class: "small" });
}

/** @param {Content[]} faces */
function spread(faces) {
  return faces.length > 0 && h(".cards", faces);
}
