// A link with real delay and loss. It needs no netem, which some kernels lack.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { until } from "../../tests/browser/harness.js";
import { SERVER } from "../../tests/network/hosts.mjs";
import { scratchFolder } from "../../tests/network/isolation.mjs";

export const ROUND_TRIP_MS = 80;

/** Two tap devices, with `wirefilter` holding back what passes between them. */
export async function longLink(host, near, far) {
  host.ip(`tuntap add ${near} mode tap`, `tuntap add ${far} mode tap`);
  const socket = join(scratchFolder(), "hub");
  const plugged = (device) =>
    until(`${device} is plugged in`, () =>
      host.run(["ip", "link", "show", device]).includes("LOWER_UP"),
    );
  host.ip(`link set ${near} up`, `link set ${far} up`);

  // Both end with their input, so that stays open.
  const plug = (program, args) => {
    const child = spawn(program, args, { stdio: ["pipe", "ignore", "ignore"] });
    child.stdin.unref();
    child.unref();
  };
  plug("vde_switch", ["--hub", "--tap", near, "--sock", socket]);
  await plugged(near);
  plug("wirefilter", ["-v", `${socket}:tap://${far}`, "-d", String(ROUND_TRIP_MS / 2)]);
  await plugged(far);
}

/** Loses that share of packets each way. Gives a function that tells what it has really lost. */
export function losePackets(network, percent) {
  const hosts = { down: network.client, up: network.server };
  for (const host of Object.values(hosts)) {
    host.filter("loss", "counter", `numgen random mod 100 < ${percent} counter drop`);
  }
  const lostAt = (host) => {
    const [arrived, dropped] = host.counted("loss");
    return (100 * dropped) / arrived;
  };
  return () => ({ down: lostAt(hosts.down), up: lostAt(hosts.up) });
}

/** Pings the server for that long, and gives each answer's round trip in ms. */
export async function roundTrips(network, seconds) {
  const ping = network.client.spawn(["ping", "-n", "-i", 0.2, "-w", seconds, SERVER.ipv4]);
  const [output] = await Promise.all([text(ping.stdout), once(ping, "close")]);
  return [...output.matchAll(/time=([\d.]+) ms/g)].map((match) => Number(match[1]));
}
