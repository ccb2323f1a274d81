// Parties of bots that come, play for a while and go, so that their number stays the same.
import { createReadStream, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { start } from "../program.mjs";

const SHORTEST_STAY_S = 30;
const LONGEST_STAY_S = 120;

export class Crowd {
  /** `onGap(game, when, ms)` is told the time between each two snapshots of a bot. */
  constructor({ program, scratch, onGap }) {
    Object.assign(this, { program, scratch, onGap });
  }

  totals = { visits: 0, checksums: 0, mismatches: 0, refused: 0, dropped: 0 };
  problems = [];
  #parties = new Set();
  #keepers = [];
  #started = 0;
  #leaving = false;

  keep(party) {
    const keeper = async () => {
      while (!this.#leaving) await this.#visit(party);
    };
    this.#keepers.push(keeper());
  }

  async leave() {
    this.#leaving = true;
    for (const bots of this.#parties) bots.child.kill("SIGINT");
    await Promise.all(this.#keepers);
  }

  async #visit({ url, game, count, transport = "ws", room }) {
    const number = ++this.#started;
    const arrivals = join(this.scratch, `arrivals-${number}`);
    // Spread evenly, without chance.
    const seconds = SHORTEST_STAY_S + ((number * 37) % (LONGEST_STAY_S - SHORTEST_STAY_S));
    const bots = start(this.program, [
      ...["bots", "--json", "--url", url, "--game", game, "--count", count],
      ...["--seconds", seconds, "--transport", transport],
      ...(room ? ["--room", room(number)] : []),
      ...(this.onGap ? ["--arrivals", arrivals] : []),
    ]);
    this.#parties.add(bots);
    const [output, [status]] = await Promise.all([text(bots.child.stdout), bots.closed]);
    this.#parties.delete(bots);
    if (status !== 0 && !this.#leaving) {
      this.problems.push((await bots.failure(`of ${game} failed`)).message);
      await sleep(1000);
    }
    if (!output) return;
    this.#count(JSON.parse(output));
    if (this.onGap) await this.#readGaps(arrivals, game);
  }

  #count(report) {
    this.totals.visits += report.connected;
    this.totals.checksums += report.checked;
    this.totals.mismatches += report.mismatches;
    this.totals.dropped += report.dropped;
    // A party that is sent home as it arrives has not been refused.
    if (!this.#leaving) this.totals.refused += report.refused;
  }

  async #readGaps(file, game) {
    const last = new Map();
    for await (const line of createInterface(createReadStream(file))) {
      const [bot, time] = line.split(" ", 2);
      const ms = Number(time);
      if (last.has(bot)) this.onGap(game, ms, ms - last.get(bot));
      last.set(bot, ms);
    }
    rmSync(file);
  }
}
