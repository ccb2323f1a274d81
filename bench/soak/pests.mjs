// Clients that flood, stall and send garbage, to a server on loopback.
import { randomBytes, randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect, createServer } from "node:net";

const HOST = "127.0.0.1";
const MATCHES = ["duel", "planets", "towers"];

const oneOf = (choices) => choices[randomInt(choices.length)];

/** The server takes loopback for its proxy. Half of the calls share one address, of RFC 3849. */
function forwarded() {
  const network = randomInt(2) * randomInt(4096);
  return `X-Forwarded-For: 2001:db8:0:${network.toString(16)}::1\r\n`;
}

/** What a proxy does with a chunk of a seated bot's, once the bot has played for a moment. */
const VICES = {
  flood(chunk, room) {
    if (!room.writableNeedDrain) room.write(Buffer.concat(Array(100).fill(chunk)));
  },
  stall(chunk, room) {
    room.pause().write(chunk);
  },
  garble(chunk, room) {
    chunk[randomInt(chunk.length)] ^= 1 << randomInt(8);
    room.write(chunk);
  },
};

function request(path, lines = "") {
  return `GET ${path} HTTP/1.1\r\nHost: ${HOST}\r\n${forwarded()}${lines}\r\n`;
}

function upgrade(path) {
  const key = `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}\r\n`;
  const lines = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n";
  return request(path, lines + key);
}

/** What is said on a connection that never gets a seat. */
const CALLS = {
  "garbage on TCP": () => randomBytes(randomInt(1, 30_000)),
  "unfinished requests": () => request("/").slice(0, randomInt(30)),
  "floods of requests": () => request("/duel/client.wasm").repeat(50),
  "guessed codes": () => upgrade(`/towers/ws?join=${randomBytes(2).toString("hex")}`),
  "guessed tokens": () => request(`/inspect/state?token=${randomBytes(16).toString("hex")}`),
  "silent WebSockets": () => upgrade(`/${oneOf(MATCHES)}/ws${oneOf(["", "?create"])}`),
};

export class Pests {
  counts = {};
  #active = false;
  #timers = [];
  #listeners = [];
  #sockets = new Set();

  constructor(port) {
    this.port = port;
  }

  /** For each vice, a URL by which a bot has it: from `begin` on. */
  async proxies() {
    const urls = [];
    for (const [name, vice] of Object.entries(VICES)) {
      const proxy = createServer({ noDelay: true }, (bot) => this.#relay(bot, name, vice));
      await once(proxy.listen(0, HOST), "listening");
      this.#listeners.push(proxy);
      urls.push(`http://${HOST}:${proxy.address().port}`);
    }
    return urls;
  }

  begin() {
    this.#active = true;
    for (const [name, words] of Object.entries(CALLS)) {
      this.#every(400, name, () => {
        // It reads nothing, and outstays the server's patience.
        const socket = this.#dial();
        socket.setTimeout(15_000, () => socket.destroy()).write(words());
      });
    }
    const udp = createSocket("udp4").on("error", () => {});
    this.#listeners.push(udp);
    // As STUN, DTLS, a native client, and nothing.
    const marks = [0, 22, 0xd7, 0xff];
    this.#every(10, "bursts of 10 garbage datagrams", () => {
      for (let i = 0; i < 10; ++i) {
        const packet = randomBytes(randomInt(1, 1400)).fill(marks[i % marks.length], 0, 1);
        udp.send(packet, this.port, HOST);
      }
    });
  }

  calm() {
    this.#active = false;
    for (const timer of this.#timers) clearInterval(timer);
    for (const socket of this.#sockets) socket.destroy();
  }

  close() {
    this.calm();
    for (const listener of this.#listeners.splice(0)) listener.close();
  }

  #note(name) {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
  }

  #every(ms, name, act) {
    const noteAndAct = () => {
      this.#note(name);
      act();
    };
    this.#timers.push(setInterval(noteAndAct, ms));
  }

  #dial() {
    const socket = connect({ host: HOST, port: this.port, noDelay: true });
    this.#sockets.add(socket);
    return socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket));
  }

  #relay(bot, name, vice) {
    const room = this.#dial();
    const wicked = performance.now() + 2000;
    let noted = false;
    room.on("data", (chunk) => bot.write(chunk)).on("close", () => bot.end());
    bot.on("error", () => {}).on("close", () => room.destroy());
    bot.on("data", (chunk) => {
      if (!this.#active || performance.now() < wicked) return void room.write(chunk);
      if (!noted) this.#note(`seated connections that ${name}`);
      noted = true;
      vice(chunk, room);
    });
  }
}
