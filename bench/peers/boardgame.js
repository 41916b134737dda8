// The toy game on boardgame.io, in memory. A player view keeps the secrets.

import { createRequire } from "node:module";
import { decide, evolve, newGame } from "./toy.js";

// The package has no entry point for ES modules.
const { Server, SocketIO } = createRequire(import.meta.url)("boardgame.io/server");

function withoutSecrets(game) {
  const open = Object.entries(game.characters).map(([id, { secret: _, ...rest }]) => [id, rest]);
  return { ...game, characters: Object.fromEntries(open) };
}

function roll({ G: game, random, events }, stat) {
  const characterOf = (id) => game.characters[id];
  const happened = decide(game, characterOf, stat, () => random.D20());
  evolve(game, characterOf, happened);
  game.events = happened;
  events.endTurn();
}

const toy = {
  name: "toy",
  disableUndo: true,
  setup: () => ({ ...newGame(), events: [] }),
  playerView: ({ G: game, playerID }) => (playerID === "0" ? game : withoutSecrets(game)),
  turn: { order: { first: () => 1, next: ({ ctx }) => (ctx.playOrderPos % 5) + 1 } },
  moves: { roll: { client: false, move: roll } },
};

const transport = new SocketIO({ socketOpts: { pingInterval: 600_000 } });
// Its own run() would listen on every interface.
Server({ games: [toy], origins: false, transport }).app.listen(Number(process.env.PORT), "127.0.0.1");
process.on("SIGUSR2", () => globalThis.gc());
