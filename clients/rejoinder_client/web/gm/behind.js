/** Behind the screen: the scene's notes, and each character's triggers, numbers and unfound clues. */

import { h } from "../core/dom.js";
import { castOf, nameOf, playsOf, scenesOf } from "../core/lookup.js";
import { signed } from "../core/words.js";
import { PROCEDURES } from "../procedures/index.js";
import { numbers } from "../seat/characters.js";
import { button, fold, select } from "../ui/controls.js";
import { tag } from "../ui/pieces.js";
import { planOf } from "./scenes.js";

/** @import {Table} from "../core/table.js" */
/** @import {Card, Dossier, Scene, Trigger, View} from "../core/types.js" */

const SIGNS = {
  "+": { sign: "+", meaning: "Moved by", look: "good" },
  "-": { sign: "−", meaning: "Hardened by", look: "bad" },
  desire: { sign: "♥", meaning: "Desires", look: "gold" },
};

/** @param {Table} table */
export function behindScreen(table) {
  const { view } = table;
  const scenes = scenesOf(view);
  const onStage = new Set(scenes.flatMap((scene) => PROCEDURES[scene.kind]?.cast(scene) ?? []));
  const ids = scenes.length ? [...onStage] : castOf(view).map((character) => character.id);
  const dossiers = ids.flatMap((id) => view.screen?.prep.dossiers[id] ?? []);
  if (!scenes.length && !dossiers.length) return h("p.muted", "Triggers, desires and notes appear here.");
  return [
    scenes.map((scene) => PROCEDURES[scene.kind]?.backstage?.(scene, table)),
    dossiers.map((dossier) => dossierFold(table, dossier, onStage.has(dossier.character.id))),
    scenes.map((scene) => sceneNotes(view, scene)),
  ];
}

/** @param {View} view @param {Scene} scene */
function sceneNotes(view, scene) {
  const notes = planOf(view, scene)?.notes;
  return notes && fold(`Notes on ${scene.title}`, h("p.story.notes", notes), { key: scene.id, open: true });
}

/** @param {Table} table @param {Dossier} dossier @param {boolean} open */
function dossierFold(table, { character }, open) {
  const content = [numbers(character.sheet.tactics, signed), dossierBody(table, character.id)];
  return fold(nameOf(table.view, character.id), content, { key: character.id, open });
}

/** What the GM has written of a character, if anything. @param {Table} table @param {string} id */
export function dossierBody(table, id) {
  const dossier = table.view.screen?.prep.dossiers[id];
  if (!dossier) return null;
  const triggers = dossier.triggers.filter((trigger) => !trigger.retired);
  const clues = Object.values(table.view.public.play.cards).filter(
    (card) => card.kind === "clue" && card.subject === id,
  );
  return [
    h(
      "ul.triggers",
      triggers.map((trigger) => triggerRow(table, id, trigger)),
    ),
    dossier.notes && h("p.story.notes", dossier.notes),
    dossier.chains.length > 0 && fold("Discoveries", chains(table.view, dossier), { key: "discoveries" }),
    clues.length > 0 &&
      triggers.length > 0 &&
      fold(
        "What their clues touch",
        clues.map((clue) => clueLink(table, clue, dossier)),
        { key: "links" },
      ),
  ];
}

/** Whether a trigger or a discovery is on a card that is still on the table. @param {View} view @param {string} source */
function isShown(view, source) {
  const cards = playsOf(view).flatMap(({ play }) => Object.keys(play.cards));
  return cards.some((card) => view.screen?.secrets.sources[card] === source);
}

/** @param {Table} table @param {string} character @param {Trigger} trigger */
function triggerRow(table, character, trigger) {
  const { sign, meaning, look } = SIGNS[trigger.kind];
  const scene = table.view.public.play.scene;
  const reveal = () => table.send({ type: "reveal_trigger", character, trigger: trigger.id });
  return h(
    "li",
    { key: trigger.id },
    h("span.sign", { class: look, role: "img", "aria-label": meaning, title: meaning }, sign),
    h("span.story", trigger.text),
    h(
      ".row",
      isShown(table.view, trigger.id) ? tag("revealed") : button("Reveal", reveal, { class: "quiet small" }),
      scene && PROCEDURES[scene.kind]?.triggerRulings?.(scene, trigger, table),
    ),
  );
}

/** @param {View} view @param {Dossier} dossier */
function chains(view, dossier) {
  return dossier.chains.map((chain) =>
    h(
      "ol.chain.story",
      chain.map(({ id, text }) => h("li", text, " ", isShown(view, id) && tag("found", "good"))),
    ),
  );
}

/** @param {Table} table @param {Card} clue @param {Dossier} dossier */
function clueLink(table, clue, { triggers, chains }) {
  const { screen } = table.view;
  const written = chains.flat().find((step) => step.id === screen?.secrets.sources[clue.id])?.trigger;
  const entries = triggers
    .filter((trigger) => !trigger.retired)
    .map(({ id, kind, text }) => /** @type {[string, string]} */ ([id, `${SIGNS[kind].sign} ${text}`]));
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    table.send({ type: "link_card", card: clue.id, trigger: target.value });
  const value = screen?.prep.links[clue.id] ?? written ?? "";
  return select(clue.text, [["", "No trigger"], ...entries], { value, onchange });
}
