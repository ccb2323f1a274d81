// A TCP proxy that records the binary messages of the WebSockets that pass through it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";

const BINARY_FRAME = 2;

/** The first frame in `bytes`, or null if not all of it has come. */
function firstFrame(bytes) {
  if (bytes.length < 2) return null;
  assert.ok(bytes[0] & 0x80, "a WebSocket message is split into frames");
  const masked = bytes[1] & 0x80;
  const shortLength = bytes[1] & 0x7f;
  assert.ok(shortLength < 127, "a WebSocket frame is far too long");
  const start = (shortLength === 126 ? 4 : 2) + (masked ? 4 : 0);
  if (bytes.length < start) return null;
  const end = start + (shortLength === 126 ? bytes.readUInt16BE(2) : shortLength);
  if (bytes.length < end) return null;
  const unmask = (byte, i) => (masked ? byte ^ bytes[start - 4 + (i % 4)] : byte);
  return { opcode: bytes[0] & 0x0f, payload: bytes.subarray(start, end).map(unmask), end };
}

function onBinaryMessages(socket, record) {
  let pending = Buffer.alloc(0);
  let header;
  socket.on("data", (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    if (header === undefined) {
      const end = pending.indexOf("\r\n\r\n");
      if (end < 0) return;
      header = pending.toString("latin1", 0, end);
      pending = pending.subarray(end + 4);
    }
    if (!/^upgrade: websocket/im.test(header)) return;
    for (let frame = firstFrame(pending); frame; frame = firstFrame(pending)) {
      if (frame.opcode === BINARY_FRAME) record(frame.payload);
      pending = pending.subarray(frame.end);
    }
  });
}

/**
 * `recording` grows by `{connection, fromClient, bytes}` for each datagram.
 * `cut(connection)` hangs up on both its ends.
 */
export async function startProxy(t, server) {
  const { hostname, port } = new URL(server.url);
  const recording = [];
  const socketPairs = [];
  const proxy = createServer({ noDelay: true }, (client) => {
    const room = connect({ host: hostname, port, noDelay: true });
    const connection = socketPairs.push([client, room]) - 1;
    for (const [from, to] of [
      [client, room],
      [room, client],
    ]) {
      onBinaryMessages(from, (bytes) => {
        recording.push({ connection, fromClient: from === client, bytes });
      });
      from.on("error", () => to.destroy()).pipe(to);
    }
  });
  await once(proxy.listen(0, hostname), "listening");
  t.after(() => void proxy.close());
  const cut = (connection) => {
    for (const socket of socketPairs[connection]) socket.destroy();
  };
  return { url: `http://${hostname}:${proxy.address().port}`, recording, cut };
}
