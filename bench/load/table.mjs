// One table of six sockets. A command is done when all six hold its update.

const SEATS = 6;
const SECRET = Buffer.from("SECRET");

export const secrets = { watching: true, gm: 0, players: 0 };

export class Table {
  commands = 0;
  awaited = 0;
  sockets = [];
  onDone = () => {};

  constructor(id, dialect, framesEach) {
    this.id = id;
    this.dialect = dialect;
    this.frames = SEATS * framesEach;
  }

  async seatEveryone() {
    for (let seat = 0; seat < SEATS; seat++) {
      const socket = await this.dialect.join(this, seat);
      socket.onMessage = (payload) => this.#receive(seat, payload);
      this.sockets.push(socket);
    }
  }

  overhear(seat, payload) {
    if (secrets.watching && payload.includes(SECRET)) secrets[seat ? "players" : "gm"] += 1;
    if (seat === 0) this.dialect.hear?.(this, payload);
  }

  play() {
    const [seat, message] = this.dialect.move(this);
    this.awaited = this.frames;
    this.commands += 1;
    this.sockets[seat].send(message);
  }

  #receive(seat, payload) {
    this.overhear(seat, payload);
    if (this.awaited === 0 || this.dialect.counts?.(payload) === false) return;
    this.awaited -= 1;
    if (this.awaited === 0) this.onDone();
  }
}
