// Real servers that share a database.
import { spawnSync } from "node:child_process";
import { programAt, serve, stateOf, until } from "../browser/harness.js";

export const setting = (values) =>
  Object.entries(values).flatMap(([key, value]) => ["--set", `${key}=${value}`]);

/** The options of a server that runs only these games. */
export const only = (...games) =>
  ["planets", "towers", "realm", "tundra", "duel"].flatMap((game) =>
    setting({ [`${game}.hosted`]: games.includes(game) }),
  );

/** Starts one more beside `others`. */
export async function joinNetwork(t, database, others, options = []) {
  const server = await serve(t, "--store", database.url, ...options);
  const servers = [...others, server];
  await until("the servers know each other", async () => {
    const states = await Promise.all(servers.map(stateOf));
    const listed = database.query("SELECT count(*) FROM tandem_records WHERE world = '@servers'");
    return (
      Number(listed) >= servers.length &&
      states.every((state) => state.other_servers.length === others.length)
    );
  });
  return server;
}

/** One for each list of options, in turn, so that the first to offer a world has it. */
export async function startNetwork(t, database, ...optionsOfEach) {
  const servers = [];
  for (const options of optionsOfEach) {
    servers.push(await joinNetwork(t, database, servers, options));
  }
  return servers;
}

export const playersAt = async (server, game) => (await stateOf(server)).games[game].totals.players;

/** Runs `arcade` to its end. */
export const arcade = (...words) =>
  spawnSync(programAt("arcade"), words, { encoding: "utf8", maxBuffer: 2 ** 30 });
