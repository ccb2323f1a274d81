// Two hosts on one link. The script itself is the client's host, and so are its browsers and bots.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { isolate } from "./isolation.mjs";

export const SERVER = {
  ipv4: "10.77.0.1",
  /** The system would not choose this one as a source by itself. */
  secondIpv4: "10.77.0.2",
  ipv6: "fd77::1",
  secondIpv6: "fd77::2",
};

/** What each host calls its end of the link. */
export const DEVICE = "wire";

class Host {
  constructor(prefix) {
    this.prefix = prefix;
  }

  spawn(words, options) {
    const [program, ...args] = [...this.prefix, ...words].map(String);
    return spawn(program, args, options);
  }

  run(words, input) {
    const [program, ...args] = [...this.prefix, ...words].map(String);
    return execFileSync(program, args, { input, encoding: "utf8" });
  }

  ip(...commands) {
    this.run(["ip", "-batch", "-"], commands.join("\n"));
  }

  /** Replaces the table's rules for what comes in from the link. No sender is told of a drop. */
  filter(table, ...rules) {
    const lines = [
      `add table inet ${table}`,
      `add chain inet ${table} input { type filter hook input priority 0; }`,
      `flush table inet ${table}`,
      ...rules.map((rule) => `add rule inet ${table} input iifname ${DEVICE} ${rule}`),
    ];
    this.run(["nft", "--file", "-"], lines.join("\n"));
  }

  /** The packets that each `counter` in the table's rules has seen. */
  counted(table) {
    const listing = this.run(["nft", "list", "table", "inet", table]);
    return [...listing.matchAll(/counter packets (\d+)/g)].map((match) => Number(match[1]));
  }
}

class Network {
  client = new Host([]);
  clientIpv6 = "fd77::10";
  #clientNumber = 10;

  constructor(server) {
    this.server = server;
  }

  get clientAddress() {
    return `10.77.0.${this.#clientNumber}`;
  }

  configure() {
    // A real client's neighbour is a router close by, so finding it must not cost a round trip.
    // Without ARP, a device sends to its own hardware address.
    const up = ["link set lo up", `link set ${DEVICE} address 02:00:00:00:00:01 arp off up`];
    this.server.ip(
      ...up,
      `address add ${SERVER.ipv4}/24 dev ${DEVICE}`,
      `address add ${SERVER.secondIpv4}/24 dev ${DEVICE}`,
      `address add ${SERVER.ipv6}/64 dev ${DEVICE} nodad`,
      `address add ${SERVER.secondIpv6}/64 dev ${DEVICE} nodad preferred_lft 0`,
    );
    this.client.ip(
      ...up,
      ...this.#takingAddress(),
      `address add ${this.clientIpv6}/64 dev ${DEVICE} nodad`,
      `route add ::/0 dev ${DEVICE}`,
    );
  }

  /** The old address is gone before the new one comes, as when a phone leaves its Wi-Fi. */
  changeClientAddress() {
    const old = this.clientAddress;
    this.#clientNumber++;
    this.client.ip(`address delete ${old}/24 dev ${DEVICE}`, ...this.#takingAddress());
  }

  blockUdp() {
    for (const host of [this.client, this.server]) host.filter("block", "meta l4proto udp drop");
  }

  unblockUdp() {
    for (const host of [this.client, this.server]) host.filter("block");
  }

  #takingAddress() {
    // Browsers offer WebRTC the address of the default route. The server's host forwards nothing.
    return [
      `address add ${this.clientAddress}/24 dev ${DEVICE}`,
      `route add default dev ${DEVICE}`,
    ];
  }
}

function directLink(host, near, far) {
  host.ip(`link add name ${near} type veth peer name ${far}`);
}

/**
 * Call it first, as it starts the script anew. `makeLink(host, near, far)` makes two devices with
 * those names that lead to each other.
 */
export async function twoHosts(makeLink = directLink) {
  await isolate();
  // A namespace lasts as long as a process is in it.
  const keeper = spawn("unshare", ["--net", "sh", "-c", "echo; exec sleep infinity"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  // Its line comes once it is inside.
  await once(keeper.stdout, "data");
  keeper.stdout.destroy();
  keeper.unref();

  const network = new Network(new Host(["nsenter", "--target", keeper.pid, "--net"]));
  await makeLink(network.client, DEVICE, "far");
  network.client.ip(`link set far netns ${keeper.pid} name ${DEVICE}`);
  network.configure();
  return network;
}
