// What the server and its Redis spend, read from /proc.

import { readdirSync, readFileSync } from "node:fs";
import { received } from "./socket.mjs";

const read = (path) => readFileSync(`/proc/${path}`, "latin1");

/** Microseconds on a core, over all threads. schedstat counts nanoseconds, where stat has 10 ms ticks. */
function cpuOf(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  return threads.reduce(
    (sum, thread) => sum + read(`${pid}/task/${thread}/schedstat`).split(" ")[0] / 1000,
    0,
  );
}

export const kilobytesOf = (pid) => Number(/VmRSS:\s+(\d+)/.exec(read(`${pid}/status`))[1]);

/** Starts measuring. The result stops, given the number of commands done meanwhile. */
export function startMeter(pids) {
  const [cpu, time, bytes, own] = [pids.map(cpuOf), performance.now(), received.bytes, process.cpuUsage()];
  return (commands) => {
    const [server, redis = 0] = pids.map((pid, index) => (cpuOf(pid) - cpu[index]) / commands);
    const milliseconds = performance.now() - time;
    const { user, system } = process.cpuUsage(own);
    return {
      cpu_us: server + redis,
      redis_us: redis,
      per_second: (commands / milliseconds) * 1000,
      bytes_a_socket: (received.bytes - bytes) / commands / 6,
      generator_load: (user + system) / milliseconds / 1000,
    };
  };
}
