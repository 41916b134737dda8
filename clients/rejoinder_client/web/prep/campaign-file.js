/** Uploading and downloading a campaign file. */

import { Refused } from "../core/connection.js";
import { h } from "../core/dom.js";
import { button, field } from "../ui/controls.js";
import { openDialog } from "../ui/overlays.js";
import { saveFile } from "../ui/sharing.js";
import { attempt } from "./editor.js";

/** @import {Table} from "../core/table.js" */
/** @typedef {{problem: string, source: string, loaded: boolean}} Upload */

const LARGEST_FILE = 1_000_000;

/** @param {Table} table */
export function openCampaignFile(table) {
  const picker = campaignPicker((text, source) => table.send({ type: "load_campaign", text, source }));
  openDialog("Campaign file", () => [
    h("h3", "Download"),
    h(
      "p.muted",
      "The characters, scenes and house rules as text, to keep or to take to another table. It holds all your secrets.",
    ),
    h(
      ".row",
      button("Download the campaign", () => download(table), { class: "primary" }),
    ),
    h(
      "section.stack.ruled",
      h("h3", "Upload"),
      h(
        "p.muted",
        "Characters and scenes of the same name are updated, and the rest are added. A file with a mistake changes nothing.",
      ),
      picker(),
    ),
  ]);
}

/** Gives a function that draws a file field and what came of it. @param {(text: string, source: string) => Promise<unknown>} load */
export function campaignPicker(load) {
  /** @type {Upload} */
  const upload = { problem: "", source: "", loaded: false };
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const [file] = target.files ?? [];
    // Otherwise the same file, once mended, could not be picked again.
    target.value = "";
    if (!file) return;
    Object.assign(upload, { source: file.name, loaded: false });
    return attempt(upload, async () => {
      await load(await textOf(file), file.name);
      upload.loaded = true;
    });
  };
  return () => [
    field("Campaign file", { type: "file", accept: ".toml,.txt", hint: "A TOML file.", onchange }),
    upload.loaded && h("p.callout", { role: "status" }, `${upload.source} is loaded.`),
    upload.problem && mistakes(upload),
  ];
}

/** @param {File} file */
async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Refused(`${file.name} is larger than 1 MB.`);
  const text = await file.text();
  if (!text.trim()) throw new Refused(`${file.name} is empty.`);
  if (text.includes("\uFFFD"))
    throw new Refused(`${file.name} is not UTF-8 text. Save it as UTF-8 and try again.`);
  return text;
}

/** The refusal is a summary, then `file:line: place: cause` for each mistake. @param {Upload} upload */
function mistakes({ problem }) {
  const [summary, ...lines] = problem.split("\n");
  const source = summary.slice(0, summary.lastIndexOf(" has "));
  const items = lines.map((line) => {
    const [, number, cause] = /^(?::(\d+))?(?:: )?(.*)$/.exec(line.replace(source, "")) ?? [];
    return h("li", number && h("b", `Line ${number}`), " ", cause);
  });
  return h(".problem.stack", { role: "alert" }, h("b", summary), h("ul.mistakes", items));
}

/** @param {Table} table */
async function download(table) {
  const text = await table.ask({ type: "read_campaign" });
  saveFile(new Blob([text]), `${table.view.public.standing.title || "Campaign"}.toml`);
}
