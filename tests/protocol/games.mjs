// The schemas of examples/duel/rules.hpp and games/realm/rules.hpp. They must change with those.
import {
  Angle,
  Audience,
  Bool,
  Counter,
  Enum,
  FixedArray,
  Game,
  Int,
  initially,
  Lag,
  Name,
  PlayerId,
  Predict,
  Real,
  Signpost,
  Struct,
  Table,
  Text,
  Timer,
  TurnedBack,
  Undrawn,
  VaryingArray,
  Vec2,
} from "./schema.mjs";

function declareDuel() {
  const Dir = Vec2(Real(-1, 1, 128));
  const Ship = Struct({
    pos: Vec2(Real(-512, 512, 256)),
    facing: Angle(8),
    hp: initially(Int(0, 3), 3),
    score: Int(0, 999),
    reload: Timer(1),
    name: Name,
  });
  const Shot = Struct({ pos: Vec2(Real(-540, 540, 256)), heading: Angle(10) });
  return Game({
    world: [
      Table("Ship", Ship, { predict: Predict.owned, lag: Lag.compensated }),
      Table("Shot", Shot, { predict: Predict.owned }),
    ],
    input: Struct({ move: Dir, aim: Dir, fire: Bool }),
    ruleCount: 2,
    settings: { tickRate: 60, snapshotRate: 20 },
  });
}

function declareRealm() {
  const worldSide = 4096 * 32;
  const Pos = Vec2(Real(0, worldSide, 256, 16));
  const Points = Int(0, 999_999_999);
  const Serial = Int(0, 2 ** 30 - 1);
  const Line = Text(160);
  const Tier = Int(0, 3);
  const Tool = Enum("sword bow wand wall chest");
  const Species = Enum("slime wolf skeleton golem");
  const Tile = Enum(
    "grass moss sand water gravel paving planks rubble ice tree rock crystal ruin wall chest unknown",
  );
  const Ware = Struct({
    kind: initially(Enum("sword bow wand armour potion"), "potion"),
    tier: Int(1, 3),
  });
  const Item = Struct({ ware: Ware, serial: Undrawn(Serial) });
  const Items = VaryingArray(Item, 12);
  const Motion = Struct({
    velocity: Vec2(Real(-32, 32, 16)),
    stagger: Int(0, 7),
    cooldown: Int(0, 31),
  });

  const Hero = Struct({
    pos: Pos,
    facing: Angle(7, 5),
    health: initially(Int(0, 100), 100),
    tool: Tool,
    gear: Struct({ sword: Tier, bow: Tier, wand: Tier, armour: Tier }),
    uses: Counter(2),
    dashes: Counter(2),
    shield: Int(0, 60),
    motion: Undrawn(Motion),
    dash_cooldown: Undrawn(Int(0, 36)),
    blocks: Undrawn(Int(0, 99)),
  });
  const Creature = Struct({
    pos: Pos,
    species: Species,
    facing: Angle(5),
    gait: Enum("rest walk chase"),
    health: Int(0, 127),
    bites: Counter(2),
    motion: Undrawn(Motion),
  });
  const Bolt = Struct({
    pos: Pos,
    heading: Angle(7),
    magic: Bool,
    tier: Undrawn(Tier),
    flight: Undrawn(Int(0, 63)),
  });
  const Glitch = Struct({
    centre: Pos,
    radius: Int(1, 63),
    kind: Enum("ice recoil ricochet phantom rewrite overclock undertow blizzard"),
    left: Timer(156),
  });
  const Chunk = Struct({
    tiles: FixedArray(Tile, 1024),
    cracks: VaryingArray(Struct({ tile: Int(0, 1023), blows: Int(0, 7) }), 8),
  });
  const Pack = Struct({
    items: Items,
    trophies: Struct({ planets: Int(0, 9999), towers: Int(0, 9999) }),
    new_trophies: Int(0, 9999),
  });
  const Standing = Struct({
    hero: Serial,
    reign: Serial,
    reign_points: Points,
    points: Points,
    kills: Points,
    deaths: Points,
  });
  const Page = Struct({ place: Vec2(Int(0, 511)), lines: FixedArray(Int(0, 255), 8) });
  const Hill = Struct({
    centre: Pos,
    next: Pos,
    moves_in: Timer(3600),
    reign: Serial,
    holder: PlayerId,
    holder_name: Text(24),
    contested: Bool,
  });
  const Rank = Struct({ hero: Serial, name: Name, points: Points });
  const Boards = Struct({ reign: VaryingArray(Rank, 5), all_time: VaryingArray(Rank, 10) });

  const predicted = { predict: Predict.visible };
  const forOwner = { audience: Audience.owner };
  const forEveryone = { audience: Audience.everyone };
  return Game({
    world: [
      Table("Hero", Hero, { ...predicted, lag: Lag.compensated }),
      Table("Creature", Creature, predicted),
      Table("Bolt", Bolt, predicted),
      Table("Glitch", Glitch, { ...predicted, ...forEveryone }),
      Table("Chunk", Chunk, predicted),
      Table("Loot", Struct({ pos: Pos, item: Item })),
      Table("Chest", Struct({ pos: Pos, items: Items })),
      Table("Badge", Struct({ pos: Vec2(Int(0, worldSide)), name: Name, bot: Bool })),
      Table("Pack", Pack, forOwner),
      Table("Standing", Standing, forOwner),
      Table("Atlas", Struct({ pages: VaryingArray(Page, 64) }), forOwner),
      Table("Land", Struct({ seed: Serial, biome: Enum("meadows tundra") }), forEveryone),
      Table("Hill", Hill, forEveryone),
      Table("Boards", Boards, forEveryone),
      Table("Portal", Struct({ pos: Pos, sign: Signpost, hidden: Bool })),
    ],
    input: Struct({
      walk: Bool,
      heading: Angle(5),
      aim: Angle(7),
      tool: Tool,
      use: Bool,
      dash: Bool,
    }),
    ruleCount: 11,
    settings: { tickRate: 20, snapshotRate: 10, rewindMs: 500 },
    commands: {
      Drink: Struct({}),
      Drop: Struct({ ware: Ware }),
      Stow: Struct({ ware: Ware }),
      Take: Struct({ ware: Ware }),
      Say: Struct({ line: Line }),
    },
    events: {
      Heard: Struct({ speaker: PlayerId, name: Name, line: Line }),
      Felled: Struct({
        victim: PlayerId,
        victim_name: Name,
        killer: PlayerId,
        killer_name: Name,
        species: Species,
      }),
      Refused: Struct({
        why: Enum("pack_full chest_full no_chest no_such_item no_potion not_hurt too_much_talk"),
      }),
      TurnedBack,
    },
  });
}

export const duel = declareDuel();
export const realm = declareRealm();
