// What a page keeps in order to be the same player again: see `client/src/token.hpp`.
import type { Credentials } from "../page/connection";
import type { JoinOptions } from "./api";

const bytesIn = (hex: string) => (hex.match(/../g) ?? []).map((byte) => Number.parseInt(byte, 16));

export function tokenText(bytes: number[], traveller: boolean): string {
  return `1${traveller ? "t" : "g"}${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** A portal's ticket comes in the address. One of zeros stands for one that is used. */
export function credentialsFor({ token, login }: JoinOptions, url: URL): Credentials {
  if (token && !/^1[gt][\da-f]{32}$/i.test(token))
    throw new TypeError("token: this is not one that a client has given");
  const used = token?.startsWith("1t") ? "0".repeat(32) : undefined;
  const ticket = /ticket=([\da-f]{32})/.exec(url.hash)?.[1] ?? used;
  return {
    token: token ? bytesIn(token.slice(2)) : undefined,
    takeOver: true,
    login: login ? new TextEncoder().encode(login) : undefined,
    ticket: ticket ? bytesIn(ticket) : undefined,
  };
}
