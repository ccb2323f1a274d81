// What a process has used, read from /proc, so that every server is measured the same way.
import { readdirSync, readFileSync } from "node:fs";

/** User and system time of all threads. The scheduler counts nanoseconds; `stat` only 10 ms. */
export function cpuMs(pid) {
  const onCpu = (thread) => readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8");
  const threads = readdirSync(`/proc/${pid}/task`);
  return threads.reduce((sum, thread) => sum + Number.parseInt(onCpu(thread), 10), 0) / 1e6;
}

function statusMib(pid, pattern) {
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(pattern)[1]) / 1024;
}

/** The last that this process may use. Clients stay on it, and leave the others to the server. */
export const lastCore = () =>
  readFileSync("/proc/self/status", "utf8").match(/Cpus_allowed_list:.*?(\d+)$/m)[1];

export const residentMib = (pid) => statusMib(pid, /VmRSS:\s*(\d+)/);
export const peakResidentMib = (pid) => statusMib(pid, /VmHWM:\s*(\d+)/);
