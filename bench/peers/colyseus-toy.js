// The toy game on Colyseus: one XADD, then a patch. A StateView keeps the secrets.

import { StateView, schema, t } from "@colyseus/schema";
import { isTuned, PatchedByHand, serve } from "./colyseus-host.js";
import { decide, evolve, newGame, STATS } from "./toy.js";

const Stats = schema(Object.fromEntries(STATS.map((stat) => [stat, t.int8()])), "Stats");
const Character = schema(
  {
    name: t.string(),
    kind: t.string(),
    concept: t.string(),
    stats: Stats,
    tokens: t.int16(),
    conditions: t.array("string"),
    secret: t.string().view(),
  },
  "Character",
);
const Scene = schema({ title: t.string(), text: t.string() }, "Scene");
const Turn = schema({ current: t.string(), round: t.uint32() }, "Turn");
const Pool = schema({ tokens: t.int16() }, "Pool");
const Roll = schema({ actor: t.string(), first: t.uint8(), second: t.uint8(), total: t.uint8() }, "Roll");
const Game = schema(
  { scene: Scene, turn: Turn, pool: Pool, roll: Roll, characters: t.map(Character), events: t.string() },
  "Game",
);

class Table extends PatchedByHand {
  onCreate() {
    super.onCreate();
    const { scene, turn, pool, roll, characters } = newGame();
    this.state = new Game({
      scene: new Scene(scene),
      turn: new Turn(turn),
      pool: new Pool(pool),
      roll: new Roll(roll),
    });
    for (const [id, each] of Object.entries(characters)) {
      this.state.characters.set(id, new Character({ ...each, stats: new Stats(each.stats) }));
    }
    this.characterOf = (id) => this.state.characters.get(id);
    this.onMessage("roll", (client, command) => this.roll(client, command));
  }

  onJoin(client, { seat }) {
    client.userData = `c${seat}`;
    // Players have no view, so that they share one encoding.
    if (seat > 0) return;
    client.view = new StateView();
    for (const each of this.state.characters.values()) if (each.secret) client.view.add(each);
  }

  async roll(client, { stat }) {
    if (client.userData !== this.state.turn.current) return;
    const events = decide(this.state, this.characterOf, stat);
    const json = JSON.stringify(events);
    await this.store(json);
    evolve(this.state, this.characterOf, events);
    if (isTuned) this.state.events = json;
    else this.broadcast("events", events);
    this.broadcastPatch();
  }
}

await serve(Table);
