// The part of a manipulation that the load generator plays, with Rejoinder's dice, narration and choices.
// It leaves out what the generator never picks, and keeps no journal for undo.

import { createHmac, hash, randomBytes } from "node:crypto";

export const NPC = "npc";
export const PCS = ["pc1", "pc2", "pc3", "pc4", "pc5"];
export const nameOf = (id) => (id === NPC ? "The Tollkeeper" : `Player ${id[2]}`);

const PC_TACTICS = { strong: 2, imposing: 3, sneaky: 1, observant: 0 };
const NPC_TACTICS = { greed: 3, bluster: 2, patience: 2 };
const tacticsOf = (id) => Object.entries(id === NPC ? NPC_TACTICS : PC_TACTICS);
const titled = (word) => word[0].toUpperCase() + word.slice(1);
const arithmetic = (roll) => `${nameOf(roll.by)} [${roll.die}]+${roll.bonus} ${roll.tactic} = ${roll.total}`;

const FACES = Array.from({ length: 20 }, (_, index) => index + 1);
const chanceOf = (lead) => FACES.flatMap((a) => FACES.filter((d) => a + lead >= d)).length / 400;
const ODDS = new Map(FACES.map((face) => [face - 10, chanceOf(face - 10)]));

export class Referee {
  seed = randomBytes(32).toString("hex");
  rolls = 0;
  digest = "";
  beat = 0;
  step = { step: "between" };
  cast = {};

  /** Changes the referee's own state, and gives the events and their narration. */
  decide(id, who, command) {
    this.id = id;
    this.events = [];
    this.lines = [];
    this.beat += 1;
    this[command.type](command, who);
    return { events: this.events, lines: this.lines };
  }

  emit(event, text, tone) {
    this.events.push(event);
    if (text) this.lines.push({ text, tone });
  }

  await(step) {
    this.step = step;
    this.emit({ type: "awaited", step });
  }

  throw(sides, count) {
    this.rolls += 1;
    const faces = Array.from({ length: count }, (_, index) => {
      const bytes = createHmac("sha256", this.seed).update(`${this.rolls}:${this.id}:${index}`).digest();
      return (bytes.readUIntBE(0, 6) % sides) + 1;
    });
    this.digest = hash("sha256", `${this.digest}:${this.rolls}:d${sides}:${faces}`);
    return { sides, faces, number: this.rolls };
  }

  present = () => PCS.filter((pc) => this.cast[pc].status === "present");

  start_scene() {
    const pool = (id) => ({ composure: id === NPC ? 12 : 9, dominance: 0, status: "present" });
    this.cast = Object.fromEntries([...PCS, NPC].map((id) => [id, pool(id)]));
    this.emit(
      { type: "scene_opened", scene: { title: "At the gate", cast: this.cast } },
      "At the gate",
      "scene",
    );
    const dice = this.throw(10, 2);
    this.table = dice.faces[0] + dice.faces[1];
    const text = `The table starts with ${this.table} tokens (${dice.faces.join(" + ")}).`;
    this.emit({ type: "table_filled", tokens: this.table, throw: dice }, text, "roll");
    this.await({ step: "picking", who: "party" });
  }

  pick_next({ character }) {
    this.lastPc = character;
    this.step = { step: "acting", who: character };
    this.emit({ type: "turn_taken", by: character }, `${nameOf(character)} takes the turn.`);
  }

  attack({ by, tactic, target }) {
    if (by === NPC) this.await({ step: "defending", who: target, tactic });
    else this.roll(by, tactic, NPC, "greed");
  }

  defend({ tactic }, who) {
    this.roll(NPC, this.step.tactic, who, tactic);
  }

  roll(attacker, attackTactic, defender, defenceTactic) {
    const rolled = (by, tactic) => {
      const dice = this.throw(20, 1);
      const bonus = (by === NPC ? NPC_TACTICS : PC_TACTICS)[tactic];
      return { by, tactic, die: dice.faces[0], total: dice.faces[0] + bonus, throw: dice, bonus };
    };
    const [attack, defence] = [rolled(attacker, attackTactic), rolled(defender, defenceTactic)];
    [this.winner, this.loser] = attack.total >= defence.total ? [attack, defence] : [defence, attack];
    this.clash = { attack, defence, amount: Math.abs(attack.total - defence.total) || attack.die };
    const result = `${nameOf(this.winner.by)} wins by ${this.clash.amount}`;
    const text = `${arithmetic(attack)} against ${arithmetic(defence)}. ${result}.`;
    this.emit({ type: "rolled", clash: this.clash }, text, "roll");
    this.await({ step: this.winner.die === 20 ? "afflicting" : "taking", who: this.winner.by });
  }

  afflict(_, who) {
    if (who === this.winner.by) this.await({ step: "taking", who });
    else this.nextTurn();
  }

  take_tokens({ source, amount }, by) {
    const taken = Math.min(amount, this.cast[source].composure);
    this.cast[source].composure -= taken;
    const text = `${nameOf(by)} takes ${taken} from ${nameOf(source)}.`;
    this.emit({ type: "tokens_removed", by, source, amount: taken, wasted: amount - taken }, text);
    if (this.cast[source].composure === 0) this.await({ step: "pressing", who: by });
    else this.losersCondition();
  }

  nudge() {
    this.await({ step: "yielding", who: this.loser.by });
  }

  yield(_, target) {
    this.cast[target].status = "settled";
    const text = `${nameOf(this.winner.by)} nudges ${nameOf(target)}, who goes along with it.`;
    this.emit({ type: "nudged", by: this.winner.by, target }, text, "story");
    this.losersCondition();
  }

  losersCondition() {
    if (this.loser.die === 20) this.await({ step: "afflicting", who: this.loser.by });
    else this.nextTurn();
  }

  nextTurn() {
    const [attacker, defender] = [this.clash.attack.by, this.clash.defence.by];
    const won = this.winner.by === attacker;
    if (this.cast[NPC].status !== "present" || this.present().length === 0) {
      this.step = { step: "between" };
      this.emit({ type: "scene_closed" }, `${nameOf(this.loser.by)} gives way.`, "story");
    } else if (attacker !== NPC && won) {
      this.await({ step: "acting", who: attacker });
    } else if (attacker !== NPC) {
      const text = `${nameOf(NPC)} has a comeback for ${nameOf(attacker)}.`;
      this.emit({ type: "comeback_made", by: NPC, against: attacker }, text, "story");
      this.await({ step: "acting", who: NPC });
    } else if (!won) {
      this.pick_next({ character: defender });
    } else if (this.successors(this.lastPc).length === 1) {
      this.pick_next({ character: this.successors(this.lastPc)[0] });
    } else {
      this.await({ step: "picking", who: this.present().includes(this.lastPc) ? this.lastPc : "gm" });
    }
  }

  successors(picker) {
    const others = this.present().filter((pc) => pc !== picker);
    return others.length ? others : this.present();
  }

  prompt() {
    const { step, who = "gm" } = this.step;
    const about = `${who === "gm" || who === "party" ? "The table" : nameOf(who)} is ${step}`;
    const seat = who === NPC ? "gm" : who;
    return { id: `${this.beat}:${who}`, who, seat, about, choices: CHOICES[step](this, who) };
  }
}

function preparations(by, group) {
  const invoke = (label, against) => ({
    label,
    command: { type: "invoke", by, compulsion: "pride", against },
    group,
    minor: true,
  });
  return by === NPC
    ? []
    : [invoke("Act on “pride”: advantage"), invoke("Act against “pride”: disadvantage", true)];
}

function actions(referee, by) {
  const targets = by === NPC ? referee.present() : [NPC];
  const minor = (label, command, asks) => ({ label, command, group: "Or", minor: true, asks });
  return [
    ...targets.flatMap((target) =>
      tacticsOf(by).map(([tactic, bonus]) => ({
        label: `${titled(tactic)} +${bonus}`,
        command: { type: "attack", by, tactic, target },
        group: `${nameOf(by)} against ${nameOf(target)}`,
        odds: ODDS.get(bonus - 3),
      })),
    ),
    { label: "Change the narrative", command: { type: "change_narrative", by }, group: "Or" },
    ...preparations(by, "Or"),
    ...targets.map((to) =>
      minor(
        `Offer ${nameOf(to)} a bargain, at an easy price`,
        { type: "offer_bargain", by, to },
        "The terms",
      ),
    ),
    minor("Withdraw from the scene", { type: "withdraw", by }),
    ...(by === NPC
      ? []
      : referee.successors(by).map((to) => minor(`Pass to ${nameOf(to)}`, { type: "pass", to }))),
  ];
}

function takings({ clash: { amount }, loser, cast, table }) {
  const taking = (source, name, held) => ({
    label: `${name} ${held} → ${Math.max(0, held - amount)}${amount > held ? `, ${amount - held} wasted` : ""}`,
    command: { type: "take_tokens", source, amount },
  });
  return [taking(loser.by, nameOf(loser.by), cast[loser.by].composure), taking("table", "Table", table)];
}

const CHOICES = {
  between: () => [
    { label: "At the gate", command: { type: "start_scene", plan: "gate" }, group: "Play again" },
  ],
  picking: (referee, who) =>
    referee
      .successors(who)
      .map((pc) => ({ label: nameOf(pc), command: { type: "pick_next", character: pc } })),
  acting: actions,
  defending: (_, who) => [
    ...tacticsOf(who).map(([tactic, bonus]) => ({
      label: `${titled(tactic)} +${bonus}`,
      command: { type: "defend", tactic },
      group: "Defend with",
    })),
    ...preparations(who, "First"),
  ],
  afflicting: () => [
    ...["afraid", "ashamed", "flustered", "angry"].map((condition) => ({
      label: `${titled(condition)} (−1)`,
      command: { type: "afflict", condition },
      asks: "Another word for the condition",
    })),
    { label: "No condition", command: { type: "afflict" } },
  ],
  taking: takings,
  pressing: ({ loser }) => [
    { label: `Nudge ${nameOf(loser.by)}: settled if they agree`, command: { type: "nudge" } },
    { label: "Press on", command: { type: "spare" } },
  ],
  yielding: () => [
    { label: "Go along with it, and be settled", command: { type: "yield", yields: true }, grave: true },
    { label: "Hold firm", command: { type: "yield", yields: false } },
  ],
};
