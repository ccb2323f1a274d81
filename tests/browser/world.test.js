// A persistent game's page. Lantern greets a player with their first name and their count of visits.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, openPage, stats } from "./harness.js";
import { heard, serveLantern } from "./lantern.js";

const browser = await launch();
after(() => browser.close());

const STORED = JSON.parse(readFileSync(new URL("stored.json", import.meta.url)));
const IDENTITY = "tandem.identity.lantern";
const viewport = { width: 240, height: 200 };

const press = (page, name) => page.getByRole("button", { name }).click();
const seeNotice = (page, text) => page.getByRole("alert").getByText(text).waitFor();
const identityOf = (page) => page.evaluate((key) => localStorage[key], IDENTITY);
const setIdentity = (page, record) =>
  page.evaluate(
    ([key, text]) => localStorage.setItem(key, text),
    [IDENTITY, JSON.stringify(record)],
  );

const SECRET = "a-secret-that-only-this-test-signs-with";

function signed(claims) {
  const coded = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const content = `${coded({ alg: "HS256" })}.${coded({ exp: 4e9, ...claims })}`;
  return `${content}.${createHmac("sha256", SECRET).update(content).digest("base64url")}`;
}

async function visit(t, address = "", ...options) {
  const server = await serveLantern(t, ...options);
  const page = await openPage(t, browser, { viewport });
  await page.goto(server.page + address);
  return { server, page };
}

test("a guest is the same after a reload, in a second tab, and after a restart", async (t) => {
  const { server, page } = await visit(t, "?name=Ada");
  assert.deepEqual(await heard(page), ["Ada 1"]);
  const identity = await identityOf(page);
  assert.deepEqual(Object.keys(JSON.parse(identity)), Object.keys(STORED.identity[1]));
  await page.goto(`${server.page}?name=Bob&room=K7RW2X`);
  assert.match((await heard(page))[0], /^Ada /);

  const second = await page.context().newPage();
  await second.goto(`${server.page}?name=Cy`);
  assert.match((await heard(second))[0], /^Ada /);
  await seeNotice(page, "somewhere else");

  await server.restart();
  assert.match((await heard(second))[0], /^Ada [2-9]/);
  assert.equal((await stats(page)).connected, false);
  assert.equal(await identityOf(page), identity);
});

test("the join screen has no rooms, and playing alone leaves the guest be", async (t) => {
  const { page } = await visit(t, "?room=K7RW2X");
  const offered = await page.locator("button:visible").allTextContents();
  assert.deepEqual(offered, ["Play online", "Play alone (not saved)", "Settings"]);
  assert.equal(await page.locator("input:visible, #forgetful:visible").count(), 1);

  const playAs = async (name, way) => {
    await page.getByLabel("Your name").fill(name);
    await press(page, way);
    const [greeting] = await heard(page);
    await press(page, "Leave the game");
    return greeting;
  };
  assert.equal(await playAs("Solo", "Play alone"), "Solo 1");
  assert.equal(await identityOf(page), undefined);
  await setIdentity(page, STORED.identity[1]);
  assert.equal(await playAs("Ada", "Play online"), "Ada 1");
  assert.equal(await playAs("Solo", "Play alone"), "Solo 1");
  assert.equal(await playAs("Bob", "Play online"), "Ada 2");
  assert.deepEqual(JSON.parse(await identityOf(page)), STORED.identity[1]);
});

test("of two first visits at once, the guest that was stored goes on", async (t) => {
  const { server, page } = await visit(t, "?name=Ada");
  assert.deepEqual(await heard(page), ["Ada 1"]);
  const other = await page.context().newPage();
  await other.goto(server.page);
  // As a tab does that has not yet seen the first one's record.
  await setIdentity(other, STORED.identity[1]);
  await heard(page);
  await other.getByLabel("Your name").fill("Bob");
  await press(other, "Play online");
  assert.match((await heard(other))[0], /^Ada /);
  await seeNotice(page, "somewhere else");
  assert.deepEqual(JSON.parse(await identityOf(page)), STORED.identity[1]);
});

test("a later version's record is left alone, and the guest lasts as the page does", async (t) => {
  const { page } = await visit(t);
  await setIdentity(page, { version: 2 });
  await page.reload();
  await page.getByText("you will start anew next time").waitFor();
  for (const visits of [1, 2]) {
    await page.getByLabel("Your name").fill(`Ada${visits}`);
    await press(page, "Play online");
    assert.deepEqual(await heard(page), [`Ada1 ${visits}`]);
    await press(page, "Leave the game");
  }
  assert.equal(await identityOf(page), '{"version":2}');
});

test("a login leaves the address, lasts for the tab, and may be refused", async (t) => {
  const address = `?name=Ada#login=${signed({ sub: "7", name: "Grace" })}`;
  const options = [`secret=${SECRET}`, "guests=true"].flatMap((it) => [
    "--set",
    `lantern.login.${it}`,
  ]);
  const { server, page } = await visit(t, address, ...options);
  const logIn = (token) => page.evaluate((token) => location.assign(`#login=${token}`), token);
  assert.deepEqual(await heard(page), ["Grace 1"]);
  assert.equal(page.url(), `${server.page}?name=Ada`);
  await page.reload();
  assert.match((await heard(page))[0], /^Grace /);

  await logIn(signed({ sub: "7", exp: 1 }));
  await seeNotice(page, "Your login has expired.");
  await logIn(STORED.login[1].token);
  await press(page, "Join again");
  await seeNotice(page, "Your login is malformed.");
  const kept = await page.evaluate(() => JSON.parse(sessionStorage["tandem.login.lantern"]));
  assert.deepEqual(kept, STORED.login[1]);
  await logIn("x".repeat(881));
  await press(page, "Join again");
  await seeNotice(page, "longer than 880 bytes");
  await press(page, "Play as a guest");
  assert.deepEqual(await heard(page), ["Ada 1"]);
});
