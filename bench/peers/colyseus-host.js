// What both Colyseus rooms share: Redis, the server, and the settings that suit them best.

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import Redis from "ioredis";

const AN_HOUR = 3_600_000;

export const redis = new Redis({
  host: "127.0.0.1",
  port: Number(process.env.REDIS_PORT),
  enableAutoPipelining: true,
});

/** Tuned, a command's events ride inside the state patch, so each socket gets one frame and not two. */
export const isTuned = process.argv.includes("--tuned");

export class PatchedByHand extends Room {
  onCreate() {
    // A null rate would start a 60 Hz clock in every room.
    this.patchRate = AN_HOUR;
    this.key = `table:${this.roomId}`;
    this.length = 0;
  }

  store(json) {
    this.length += 1;
    return redis.xadd(this.key, `${this.length}-0`, "commit", json);
  }
}

export async function serve(room) {
  const transport = new WebSocketTransport({ pingInterval: AN_HOUR });
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define("table", room);
  await server.listen(Number(process.env.PORT), "127.0.0.1");
  process.on("SIGUSR2", () => globalThis.gc());
}
