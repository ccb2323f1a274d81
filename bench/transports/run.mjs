// ./dev bench transports: each transport across a link with real delay, loss and faults.
import { parseArgs } from "node:util";
import { twoHosts } from "../../tests/network/hosts.mjs";
import { atLeast, atMost, note } from "../ledger.mjs";
import { scoped } from "../scope.mjs";
import { measureAge } from "./age.mjs";
import { measureInterruptions } from "./interruptions.mjs";
import { longLink } from "./long_link.mjs";
import { measureMemory } from "./memory.mjs";

const PARTS = { age: measureAge, interruptions: measureInterruptions, memory: measureMemory };

const USAGE = `Usage: ./dev bench transports [age] [interruptions] [memory] [options]

  --seconds N  how long to measure age, without loss and again with it (10 to 600, default 60)
  --json       print the figures as JSON`;

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        seconds: { type: "string" },
        json: { type: "boolean" },
        help: { type: "boolean" },
      },
    });
    const seconds = Number(values.seconds ?? 60);
    if (!Number.isInteger(seconds) || seconds < 10 || seconds > 600) {
      throw new Error("--seconds takes a whole number from 10 to 600");
    }
    const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
    if (unknown) throw new Error(`there is no part '${unknown}'`);
    return { ...values, seconds, parts: positionals.length > 0 ? positionals : Object.keys(PARTS) };
  } catch (error) {
    console.error(`bench transports: ${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const holds = ({ value, least = -Infinity, most = Infinity }) => value >= least && value <= most;

function print({ title, figures }) {
  console.log(title);
  for (const { what, value, least, most } of figures) {
    // Of two limits, the nearer one.
    if (least !== undefined && !(most - value < value - least)) atLeast(what, value, least);
    else if (most !== undefined) atMost(what, value, most);
    else note(what, value);
  }
}

const options = readArguments();
if (options.help) {
  console.log(USAGE);
  process.exit();
}

const network = await twoHosts(longLink);
const sections = [];
for (const name of options.parts) {
  const measured = await scoped((t) => PARTS[name](t, network, options));
  if (!options.json) measured.forEach(print);
  sections.push(...measured);
}
const allHold = sections.every(({ figures }) => figures.every(holds));
if (options.json) console.log(JSON.stringify({ holds: allHold, sections }));
process.exitCode = allHold ? 0 : 1;
