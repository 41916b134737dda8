/** The panels beside the GM's table, from top to bottom. */

import { ignoredResults } from "../procedures/contest-records.js";
import { behindScreen } from "./behind.js";
import { castActions, castList } from "./cast.js";
import { rulingsPanel } from "./rulings.js";
import { sceneActions, sceneList } from "./scenes.js";
import { seatList } from "./seats.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Table} from "../core/table.js" */

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {"left" | "right"} side
 * @property {boolean} [secret] Gives it the look of what only the GM sees.
 * @property {(table: Table) => Content} body With none, the panel is left out.
 * @property {(table: Table) => Content} [actions] Small buttons beside the title.
 */

/** @type {Panel[]} */
export const PANELS = [
  { title: "Scenes", side: "left", secret: true, body: sceneList, actions: sceneActions },
  { title: "Cast", side: "left", body: castList, actions: castActions },
  { title: "Seats", side: "left", body: seatList },
  { title: "Rulings", side: "right", body: rulingsPanel },
  { title: "Behind the screen", side: "right", secret: true, body: behindScreen },
  { title: "Ignored results", side: "right", secret: true, body: ignoredResults },
];
