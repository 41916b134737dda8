/** The menu's items, in order. */

import { h } from "../core/dom.js";
import { openTableSettings } from "../gm/settings.js";
import { openCampaignFile } from "../prep/campaign-file.js";
import { openHouseRules } from "../prep/house-rules.js";
import { openExport } from "../replay/files.js";
import { openRecapOf, openReplay } from "../replay/live.js";
import { cardsOnTable } from "../stage/cards.js";
import { notify, openDialog } from "../ui/overlays.js";
import { openMyCharacters } from "./characters.js";
import { openDevice } from "./device.js";
import { openPeople } from "./people.js";
import { openBoundaries } from "./safety.js";
import { openDiceTray } from "./talk.js";

/** @import {Table} from "../core/table.js" */
/** @import {Role} from "../core/types.js" */

/** @type {{label: string, roles: Role[], run: (table: Table) => unknown}[]} */
export const MENU = [
  { label: "My characters", roles: ["player"], run: openMyCharacters },
  { label: "Clues and debts", roles: ["player", "spectator"], run: openCards },
  { label: "Roll dice", roles: ["gm", "player"], run: openDiceTray },
  { label: "Ask for an undo", roles: ["player"], run: askForUndo },
  { label: "Replay", roles: ["gm", "player", "spectator"], run: (table) => openReplay(table) },
  { label: "Recap", roles: ["gm", "player", "spectator"], run: openRecapOf },
  { label: "Lines and veils", roles: ["gm", "player", "spectator"], run: openBoundaries },
  { label: "Who is here", roles: ["player", "spectator"], run: openPeople },
  { label: "House rules", roles: ["gm", "player", "spectator"], run: openHouseRules },
  { label: "Campaign file", roles: ["gm"], run: openCampaignFile },
  { label: "Table and sessions", roles: ["gm"], run: openTableSettings },
  { label: "Export", roles: ["gm", "player", "spectator"], run: openExport },
  { label: "This device, and others", roles: ["gm", "player"], run: openDevice },
];

/** @param {Table} table */
async function askForUndo(table) {
  await table.send({ type: "ask_for_undo" });
  notify("The GM has been asked.");
}

/** @param {Table} table */
function openCards(table) {
  openDialog(
    "Clues and debts",
    () => cardsOnTable(table.view) || h("p.muted", "There are none yet."),
    "wide",
  );
}
