// What servers, players and crossings each cost PostgreSQL.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startBots, stateOf } from "../../tests/browser/harness.js";
import { startPostgres } from "../../tests/portals/postgres.mjs";
import { setting, startNetwork } from "../../tests/portals/servers.mjs";
import { note } from "../ledger.mjs";
import { scoped } from "../scope.mjs";
import { cpuMs } from "../usage.mjs";

const SERVERS = 3;
const SETTLING_SECONDS = 10;
const SECONDS = 20;
const NO_BOTS = setting({ "realm.bots": 0, "tundra.bots": 0, "planets.bots": 0 });

/** Of the processes that it has now. Those of the servers' connections last throughout. */
function databaseCpuMs(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");
  const orNothing = (each) => {
    try {
      return cpuMs(each);
    } catch {
      return 0;
    }
  };
  return [pid, ...children].reduce((sum, each) => sum + orNothing(each), 0);
}

/** Each figure is for a second. */
function rates(options, botFlags) {
  return scoped(async (t) => {
    const database = await startPostgres(t, "autovacuum_naptime=1h");
    const servers = await startNetwork(
      t,
      database,
      ...Array(SERVERS).fill([...NO_BOTS, ...options]),
    );
    if (botFlags) startBots(t, "--url", servers[0].url, "--game", "realm", ...botFlags);
    const sample = async () => {
      const cpu = databaseCpuMs(database.pid());
      const row = database.query(
        "SELECT txid_snapshot_xmax(txid_current_snapshot()), pg_current_wal_lsn() - '0/0'",
      );
      const [commits, wal] = row.split("|").map(Number);
      const games = (await Promise.all(servers.map(stateOf))).flatMap((state) =>
        Object.values(state.games),
      );
      const crossings = games.reduce((sum, { totals }) => sum + totals.departures, 0);
      return { cpu, commits, wal, crossings, seconds: performance.now() / 1000 };
    };
    await sleep(SETTLING_SECONDS * 1000);
    const first = await sample();
    await sleep(SECONDS * 1000);
    const last = await sample();
    return Object.fromEntries(
      Object.keys(first).map((key) => [
        key,
        (last[key] - first[key]) / (last.seconds - first.seconds),
      ]),
    );
  });
}

function report(heading, load, base, units) {
  console.log(heading);
  note("transactions that write", (load.commits - base.commits) / units);
  note("bytes of PostgreSQL's log", (load.wal - base.wal) / units);
  note("ms of PostgreSQL's CPU", (load.cpu - base.cpu) / units);
}

export async function measureDatabase() {
  const idle = await rates([]);
  report("An idle server of three, each second", idle, { commits: 0, wal: 0, cpu: 0 }, SERVERS);
  const roaming = await rates(setting({ "realm.spawn_distance": 8000 }), ["--count", "200"]);
  report("A thousand realm players far apart, each second, from 200", roaming, idle, 0.2);
  const travelling = await rates([], ["--count", "50", "--travel"]);
  report(
    "One crossing, with its share of the worlds' saves",
    travelling,
    idle,
    travelling.crossings,
  );
}
