/** Each procedure's module, by the `kind` of its scenes. */

import { contest } from "./contest.js";
import { investigation } from "./investigation.js";
import { manipulation } from "./manipulation.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Table} from "../core/table.js" */
/** @import {Character, Trigger} from "../core/types.js" */
/** @import {Scope} from "../stage/stage.js" */

/**
 * @typedef {object} Procedure
 * @property {(scene: any, scope: Scope) => Content} stage What lies on the felt, under the scene's title.
 * @property {(scene: any) => string[]} cast Whose dossiers the GM needs at hand.
 * @property {(scene: any) => string[]} [cardsDrawn] The cards that `stage` shows in its own way.
 * @property {(scene: any, table: Table) => Content} [backstage] The scene's secrets, shown behind the screen.
 * @property {(scene: any, table: Table) => Content} [rulings] The GM's overrides for the whole scene.
 * @property {(scene: any, character: string, table: Table) => Content} [characterRulings] Those for one character.
 * @property {(character: Character, table: Table) => Content} [characterRecord] What it keeps on a character between scenes.
 * @property {(scene: any, trigger: Trigger, table: Table) => Content} [triggerRulings] Buttons beside a trigger.
 */

/** @type {Record<string, Procedure | undefined>} */
export const PROCEDURES = {
  contest,
  investigation,
  manipulation,
};
