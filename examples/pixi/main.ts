// Duel, drawn with PixiJS. The build writes ./tandem.js, and its types, from duel's rules.
import { Application, Container, Graphics, Point, Text } from "pixi.js";
import { connect, type Frame, type Game, type Id } from "./tandem.js";

const ARENA = 1080;
const COLOURS = [0x5cc8ff, 0xffa94d, 0x6ee7a8, 0xff7eb6, 0xffe066, 0xb197fc];
const colourOf = (owner: number) => COLOURS[owner % COLOURS.length];

const app = new Application();
const world = new Container();
const effects = new Graphics();
const ships = new Map<Id, { body: Graphics; label: Text }>();
let rings: { x: number; y: number; colour: number; age: number }[] = [];

/** A display object lasts as long as its row is shown. */
function drawShips(frame: Frame<Game>): void {
  const rows = frame.all("Ship");
  for (const [id, { body, label }] of ships) {
    if (rows.some((each) => each.id === id)) continue;
    body.destroy();
    label.destroy();
    ships.delete(id);
  }
  for (const { id, owner, row } of rows) {
    const ship = ships.get(id) ?? addShip(id, owner, owner === frame.me);
    ship.body.position.copyFrom(row.pos);
    ship.body.rotation = row.facing;
    ship.label.position.set(row.pos.x, row.pos.y - 46);
    ship.label.text = `${row.name}  ${"♥".repeat(row.hp)}  ${row.score}`;
  }
}

function addShip(id: Id, owner: number, isMine: boolean): { body: Graphics; label: Text } {
  const body = new Graphics().poly([26, 0, -19, 18, -10, 0, -19, -18]).fill(colourOf(owner));
  if (isMine) body.stroke({ color: 0xffffff, width: 3 });
  const label = new Text({ anchor: 0.5, style: { fill: colourOf(owner), fontSize: 22 } });
  world.addChild(body, label);
  ships.set(id, { body, label });
  return { body, label };
}

function drawEffects(frame: Frame<Game>): void {
  effects.clear();
  for (const { owner, row } of frame.all("Shot")) {
    effects.circle(row.pos.x, row.pos.y, 5).fill(colourOf(owner));
  }
  for (const { owner, was, now } of frame.changed("Ship")) {
    if (now.hp !== was.hp) rings.push({ ...was.pos, colour: colourOf(owner), age: 0 });
  }
  for (const ring of rings) ring.age += frame.dt / 0.4;
  rings = rings.filter(({ age }) => age < 1);
  for (const { x, y, colour, age } of rings) {
    effects.circle(x, y, 20 + 70 * age).stroke({ color: colour, width: 6, alpha: 1 - age });
  }
}

async function play(say: (text: string) => void): Promise<void> {
  await app.init({ resizeTo: window, background: 0x090d1c, antialias: true });
  document.body.prepend(app.canvas);
  const floor = new Graphics().roundRect(-ARENA / 2, -ARENA / 2, ARENA, ARENA, 24);
  world.addChild(floor.fill(0x141b34).stroke({ color: 0x33406e, width: 4 }), effects);
  app.stage.addChild(world);

  const keys = new Set<string>();
  const pointer = { at: new Point(), down: false, isFinger: false };
  addEventListener("keydown", ({ code }) => keys.add(code));
  addEventListener("keyup", ({ code }) => keys.delete(code));
  addEventListener("blur", () => keys.clear());
  for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
    addEventListener(type, ({ x, y, buttons, pointerType }) => {
      Object.assign(pointer, {
        at: new Point(x, y),
        down: buttons > 0,
        isFinger: pointerType === "touch",
      });
    });
  }
  const axis = (less: string, more: string) => Number(keys.has(more)) - Number(keys.has(less));

  const name = new URLSearchParams(location.search).get("name") ?? "";
  const client = await connect({ url: location.href, name });
  Object.assign(window, { tandem: client }); // To try in the console.
  app.ticker.add(() => {
    const frame = client.frame();
    const me = frame.find("Ship", frame.me)?.pos ?? { x: 0, y: 0 };
    const target = world.toLocal(pointer.at);
    const angle = Math.atan2(target.y - me.y, target.x - me.x);
    const aim = { x: Math.cos(angle), y: Math.sin(angle) };
    const steered = { x: axis("KeyA", "KeyD"), y: axis("KeyW", "KeyS") };
    client.hold({
      move: pointer.isFinger && pointer.down ? aim : steered,
      aim,
      fire: pointer.down,
    });

    world.position.set(app.screen.width / 2, app.screen.height / 2);
    world.scale.set(Math.min(app.screen.width, app.screen.height) / (ARENA + 120));
    drawShips(frame);
    drawEffects(frame);
  });
  say("WASD to fly, and click to fire. Or hold a finger down.");
  say((await client.ended).reason);
}

const say = (text: string) => document.getElementById("status")?.replaceChildren(text);
play(say).catch((error: Error) => say(error.message));
