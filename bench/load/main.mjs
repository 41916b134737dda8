// The load generator. It reads its job as JSON on standard input, and prints its findings as JSON.

import { readFileSync } from "node:fs";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { DIALECTS } from "./dialects.mjs";
import { kilobytesOf, startMeter } from "./meter.mjs";
import { received } from "./socket.mjs";
import { secrets, Table } from "./table.mjs";

const job = JSON.parse(readFileSync(0, "utf8"));
const dialect = DIALECTS[job.dialect](job);
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

let tablesSeated = 0;

async function seat(count) {
  const tables = Array.from({ length: count }, () => new Table(tablesSeated++, dialect, job.frames));
  for (let first = 0; first < count; first += 10) {
    await Promise.all(tables.slice(first, first + 10).map((table) => table.seatEveryone()));
  }
  await sleep(300);
  return tables;
}

async function finish(tables) {
  for (const table of tables) table.onDone = () => {};
  while (tables.some((table) => table.awaited > 0)) await sleep(5);
}

/** Closed loop: each table plays its next command as soon as the last is done. */
async function saturate(tables, seconds) {
  let done = 0;
  for (const table of tables) {
    table.onDone = () => {
      done += 1;
      table.play();
    };
    table.play();
  }
  await sleep(200);
  const [stop, doneBefore] = [startMeter(job.pids), done];
  await sleep(seconds * 1000);
  const result = stop(done - doneBefore);
  await finish(tables);
  return result;
}

/** Open loop, with seeded Poisson arrivals. Latency counts from when a command was due. */
async function pace(tables, rate, seconds) {
  const latencies = [];
  const queues = tables.map((table) => {
    const queue = [];
    table.onDone = () => {
      latencies.push(performance.now() - queue.shift());
      if (queue.length > 0) table.play();
    };
    return queue;
  });
  const [stop, end] = [startMeter(job.pids), performance.now() + seconds * 1000];
  for (let [due, sent, random] = [performance.now(), 0, 1]; due < end; sent++) {
    while (performance.now() < due) await setImmediate();
    const index = sent % tables.length;
    if (queues[index].push(due) === 1) tables[index].play();
    random = (random * 48271) % 2147483647;
    due -= (Math.log(random / 2147483647) * 1000) / rate;
  }
  const result = stop(latencies.length);
  await finish(tables);
  return { ...result, median_ms: quantile(latencies, 0.5), p99_ms: quantile(latencies, 0.99) };
}

async function settledKilobytes() {
  if (job.collects_garbage) process.kill(job.pids[0], "SIGUSR2");
  await sleep(1000);
  return kilobytesOf(job.pids[0]);
}

async function timeJoin(table) {
  const socket = await dialect.join(table, 1);
  const result = { ms: performance.now() - socket.askedAt, bytes: socket.joinBytes };
  socket.tcp.destroy();
  await sleep(100);
  return result;
}

const SCENARIOS = {
  async play() {
    const tables = await seat(job.table_count);
    await saturate(tables, 0.2);
    secrets.watching = false;
    await saturate(tables, job.warm_up_seconds);
    const saturated = await saturate(tables, job.seconds);
    await sleep(300);
    return { saturated, paced: await pace(tables, 1000, job.seconds) };
  },

  /** Idle sockets, with their tables' state. */
  async memory() {
    await seat(1);
    const before = await settledKilobytes();
    await seat(job.table_count - 1);
    return { kb_a_socket: ((await settledKilobytes()) - before) / (job.table_count - 1) / 6 };
  },

  /** Memory after each of several spells of play. */
  async crowd() {
    const tables = await seat(job.table_count);
    const spells = [];
    for (let spell = 0; spell < job.spells; spell++) {
      const { per_second } = await saturate(tables, job.seconds);
      spells.push({ per_second, megabytes: kilobytesOf(job.pids[0]) / 1024 });
    }
    return { sockets: tables.length * 6, spells };
  },

  /** Joining a long game. Where it was stored beforehand, the first join finds it cold. */
  async join() {
    await seat(1);
    const [long] = job.play_first ? await seat(1) : [new Table(1, dialect, job.frames)];
    while (job.play_first && long.commands < job.commands) {
      await new Promise((resolve) => {
        long.onDone = resolve;
        long.play();
      });
    }
    const joins = [];
    for (let count = 0; count < 8; count++) joins.push(await timeJoin(long));
    const times = joins.map((each) => each.ms);
    return { first_ms: times[0], ms: quantile(times.slice(1), 0.5), bytes: joins[0].bytes };
  },
};

let bytesAtLastLook = -1;
setInterval(() => {
  if (received.bytes === bytesAtLastLook) throw new Error("The server has stopped answering.");
  bytesAtLastLook = received.bytes;
}, 10_000);

const findings = await SCENARIOS[job.scenario]();
const hasLeaked = secrets.players > 0 && !dialect.leaksOnJoining;
if (hasLeaked || secrets.gm === 0) throw new Error(`Secrets went astray: ${JSON.stringify(secrets)}`);
process.stdout.write(JSON.stringify(findings), () => process.exit(0));
