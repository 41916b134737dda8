/** "Test this scene": bots play it many times, under the table's rules and any others beside them. */

import { h, redraw } from "../core/dom.js";
import { checkbox, fold, form, numberField, select, submit } from "../ui/controls.js";
import { openDialog } from "../ui/overlays.js";
import { charts } from "./charts.js";
import { TEMPERAMENTS } from "./handover.js";

/** @import {Table} from "../core/table.js" */
/** @import {Plan} from "../core/types.js" */
/** @import {Report} from "./charts.js" */
/** @typedef {{name: string, title: string, type?: string, enum?: string[], minimum?: number, maximum?: number, house?: boolean, default: any}} Rule */
/** @typedef {{running: boolean, changes: string[], report?: Report}} Trial */

/** @type {[string, string][]} */
const CASTINGS = [["mixed", "A mix"], ...TEMPERAMENTS, ["random", "At random"]];
/** @type {[string, string][]} */
const RUNS = [100, 1000, 5000, 10_000].map((runs) => [String(runs), runs.toLocaleString("en-GB")]);

/** @param {Table} table @param {Plan} plan */
export function testButton(table, plan) {
  const props = { type: "button", "aria-label": `Test ${plan.title}`, onclick: () => openTrial(table, plan) };
  return h("button.test-scene", props, "Test");
}

/** @param {Table} table @param {Plan} plan */
async function openTrial(table, plan) {
  const book = await table.ask({ type: "read_rule_book" });
  const rules = simpleRules(book.procedures[plan.kind].rules);
  /** @type {Trial} */
  const trial = { running: false, changes: [] };
  const draw = () => [
    settings(table, plan, rules, trial),
    progress(trial),
    trial.report && charts(trial.report, trial.changes),
  ];
  openDialog(`Test this scene: ${plan.title}`, draw, "wide");
}

/** The options and house values that one field can hold. @param {any} schema @returns {Rule[]} */
function simpleRules(schema) {
  const { properties } = schema.$defs[schema.$ref.split("/").at(-1)];
  return Object.entries(properties)
    .map(([name, rule]) => ({ name, ...rule }))
    .filter((rule) => rule.title && (rule.enum || ["boolean", "integer"].includes(rule.type)))
    .sort((one, other) => Number(one.type === "boolean") - Number(other.type === "boolean"));
}

/** @param {Table} table @param {Plan} plan @param {Rule[]} rules @param {Trial} trial */
function settings(table, plan, rules, trial) {
  const own = { kind: plan.kind, ...table.view.public.standing.rules[plan.kind] };
  const held = (/** @type {Rule} */ rule) => own[rule.name] ?? rule.default;
  const start = (/** @type {Record<string, string>} */ values, /** @type {HTMLFormElement} */ element) => {
    const changed = rules.filter((rule) => entered(rule, values) !== held(rule));
    const changes = Object.fromEntries(changed.map((rule) => [rule.name, entered(rule, values)]));
    const { runs, seed, players, gm } = values;
    const versus = changed.length > 0 ? { ...own, ...changes } : null;
    trial.changes = changed.map((rule) => `${rule.title}: ${spoken(changes[rule.name])}`);
    element.querySelector("details")?.removeAttribute("open");
    return run(table, trial, { plan: plan.id, runs: Number(runs), seed: Number(seed), players, gm, versus });
  };
  return form(start, [
    h("p.muted", "Bots play it from the characters as they stand. The table sees none of this."),
    h(
      ".trial-fields",
      select("Runs", RUNS, { name: "runs", value: "1000" }),
      select("The players are", CASTINGS, { name: "players" }),
      select("The GM is", CASTINGS, { name: "gm" }),
      numberField("Seed", { name: "seed", value: 0, min: 0 }),
    ),
    fold(
      "Compare with other house rules",
      h(
        ".trial-rules",
        rules.map((rule) => ruleField(rule, held(rule))),
      ),
    ),
    h(".row", submit(trial.report ? "Run it again" : "Run it", { disabled: trial.running })),
  ]);
}

/** @param {Rule} rule @param {any} value */
function ruleField(rule, value) {
  const [name, label] = [`rule.${rule.name}`, rule.house ? `${rule.title} (house)` : rule.title];
  if (rule.type === "boolean") return checkbox(label, { name, checked: value });
  if (!rule.enum) return numberField(label, { name, value, min: rule.minimum, max: rule.maximum });
  /** @type {[string, string][]} */
  const entries = rule.enum.map((each) => [each, spoken(each)]);
  return select(label, entries, { name, value });
}

/** @param {string | number | boolean} value */
function spoken(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value).replaceAll("_", " ");
}

/** @param {Rule} rule @param {Record<string, string>} values */
function entered(rule, values) {
  const value = values[`rule.${rule.name}`];
  if (rule.type === "boolean") return Boolean(value);
  return rule.enum ? value : Number(value);
}

/** @param {Table} table @param {Trial} trial @param {object} query */
async function run(table, trial, query) {
  Object.assign(trial, { running: true, report: undefined });
  try {
    await table.connection.ask({ type: "simulate", ...query }, (report) => {
      trial.report = report;
      redraw();
    });
  } finally {
    trial.running = false;
  }
}

/** @param {Trial} trial */
function progress({ running, report }) {
  const [runs, asked] = [report?.runs, report?.asked].map((number) => number?.toLocaleString("en-GB"));
  const cutShort = runs !== asked && ` of ${asked}: it was stopped early`;
  const status = running ? "Playing…" : report && [`${runs} runs`, cutShort, `, seed ${report.seed}.`];
  return h(
    ".trial-progress",
    h("p.muted", { role: "status" }, status),
    running &&
      h("progress", { max: 1, value: report ? report.runs / report.asked : 0, "aria-label": "Runs" }),
  );
}
