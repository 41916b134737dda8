// The toy game of the plain peers: five players in turn roll two dice and move a token. The GM sees secrets.

export const STATS = ["might", "grace", "wits", "heart", "lore", "shadow"];

const PLAYERS = 5;
const NPCS = 3;

function character(index) {
  const isPlayer = index <= PLAYERS;
  return {
    name: `Character ${index}`,
    kind: isPlayer ? "pc" : "npc",
    concept: "Has come a long way, and owes somebody money",
    stats: Object.fromEntries(STATS.map((stat, place) => [stat, (index + place) % 4])),
    tokens: 3,
    conditions: index % 2 ? ["winded", "marked"] : ["winded"],
    ...(isPlayer ? {} : { secret: "SECRET: takes the other side's coin" }),
  };
}

export function newGame() {
  const indexes = Array.from({ length: PLAYERS + NPCS }, (_, index) => index + 1);
  return {
    scene: {
      title: "The toll house",
      text: "The rain has set in, and the keeper has shut the gate for the night.",
    },
    turn: { current: "c1", round: 1 },
    pool: { tokens: 20 },
    roll: { actor: "c1", first: 1, second: 1, total: 2 },
    characters: Object.fromEntries(indexes.map((index) => [`c${index}`, character(index)])),
  };
}

export function decide(game, characterOf, stat, d20 = () => 1 + Math.floor(Math.random() * 20)) {
  const actor = game.turn.current;
  const { name, stats, tokens } = characterOf(actor);
  const [first, second] = [d20(), d20()];
  const total = Math.max(first, second) + stats[stat];
  const next = `c${(Number(actor[1]) % PLAYERS) + 1}`;
  const round = game.turn.round + (next === "c1" ? 1 : 0);
  return [
    {
      type: "rolled",
      actor,
      stat,
      first,
      second,
      total,
      text: `${name} rolls ${first} and ${second}: ${total}.`,
    },
    { type: "tokens_moved", actor, amount: tokens > 3 ? -1 : 1, text: `${name} moves a token.` },
    { type: "turn_passed", next, round, text: `${characterOf(next).name} is next.` },
  ];
}

export function evolve(game, characterOf, [rolled, moved, passed]) {
  const { roll, pool, turn } = game;
  roll.actor = rolled.actor;
  roll.first = rolled.first;
  roll.second = rolled.second;
  roll.total = rolled.total;
  characterOf(moved.actor).tokens += moved.amount;
  pool.tokens -= moved.amount;
  turn.current = passed.next;
  turn.round = passed.round;
}
