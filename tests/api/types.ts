// What the generated types accept, and what they refuse.
import { type Commands, connect, type Tables } from "./tandem.js";

const client = await connect({ name: "Ada" });
const frame = client.frame();

export const x: number | undefined = frame.find("Visitor", frame.me)?.pos.x;
export const kites: readonly Tables["Kite"][] = frame.all("Kite").map(({ row }) => row);
export const words: string[] = frame.events("Greeting").map((greeting) => greeting.words);
export const mood: Commands["Sampler"]["mood"] = "merry";
client.hold({ toss: true });
client.send("Hop", {});
client.send("Sampler", { id: 1n, path: [{ x: 1, y: 2 }] });

// @ts-expect-error A table that stays on the server.
frame.all("Diary");
// @ts-expect-error No such field.
frame.find("Kite")?.height;
// @ts-expect-error No such input.
client.hold({ jump: true });
// @ts-expect-error No such enumerator.
client.send("Sampler", { mood: "sad" });
// @ts-expect-error An event is no command.
client.send("Greeting", {});
