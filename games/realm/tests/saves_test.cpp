// What realm's saves must survive: crashes while items pass from hand to hand, and later versions.
#include <fstream>
#include <map>

#include <tandem/store/detail/transfer.hpp>

#include "meadow.hpp"

namespace realm {
namespace {

constexpr std::size_t players = 4;

/// Where four chunks meet.
constexpr Vec crossroads = world_centre + Vec{2048, 2048};

/// Keeps the heroes by the crossroads, where there are chests. Now and then one is sent far off, so
/// that chunks are put away with items in them.
void herd(Host& w) {
  for (const auto [id, owner, hero] : w.edit<Hero>()) {
    const bool away = ((w.tick() / 200) + w.find<Standing>(id)->hero) % 6 < 2;
    const Vec home = crossroads + Vec{away ? 128 : 0, 0};
    if (!within(hero.pos, home, 3)) hero.pos = home + w.secret_random().point(1.5);
    hero.blocks += 1;
    Pack& pack = *w.edit<Pack>(id);
    if (w.secret_random().chance(0.01) && !pack.items.full())
      pack.items.push_back(find_treasure(w, 0.5));
  }
}

using CrashingServer = ServerWith<herd>;

void play_carelessly(detail::OpenRigClient<Realm> client, std::uint64_t seed) {
  client.play([client, random = Random{seed}, input = Input{}]() mutable {
    const Ware ware{static_cast<ItemKind>(random.integer(0, 4)), random.integer(1, 2)};
    switch (random.integer(0, 5)) {
      case 0: client.send(Drop{ware}); break;
      case 1: client.send(Stow{ware}); break;
      case 2: client.send(Take{ware}); break;
      case 3:
        input = {true, random.angle(), random.angle(),
                 random.chance(0.2) ? Tool::chest : Tool::sword, true};
        break;
      default: break;
    }
    if (random.chance(0.01)) client.send(Drink{});
    return input;
  });
}

enum class Place : std::uint8_t { ground, chest, pack };
using Whereabouts = std::multimap<int, Place>;  ///< By serial.

Whereabouts stored_items(detail::OpenRig<CrashingServer>& rig) {
  Whereabouts found;
  for (const Loot& loot : rig.stored<Loot>()) found.emplace(loot.item.serial, Place::ground);
  for (const Chest& chest : rig.stored<Chest>()) {
    for (const Item& item : chest.items) found.emplace(item.serial, Place::chest);
  }
  for (const Pack& pack : rig.stored<Pack>()) {
    for (const Item& item : pack.items) found.emplace(item.serial, Place::pack);
  }
  return found;
}

TEST(Crashes, AThousandOfThemLoseAndDoubleNoItem) {
  constexpr int seeds = 20;
  constexpr int crashes_per_seed = 50;
  std::map<std::pair<Place, Place>, int> moves;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    Random random{seed};
    detail::OpenRig<CrashingServer> rig{
        {.seed = seed, .clients = 0, .room = {.bots = 1}, .check_every_snapshot = false},
        {.creatures = 0}};
    std::vector<detail::ClientOptions> identities(players);
    std::map<Tick, Census> censuses;
    rig.after_each_tick([&] { censuses[rig.tick()] = rig.all<Census>()[0].row; });
    Whereabouts before;

    for (int crash = 0; crash < crashes_per_seed; ++crash) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", crash " << crash);
      const bool sick = crash > 0 && random.chance(0.2);
      rig.disk().save_time = from_seconds(random.real(0.01, sick ? 3 : 0.8));
      const Tick began = rig.tick();
      std::vector<detail::OpenRigClient<Realm>> clients;
      for (const detail::ClientOptions& identity : identities) {
        play_carelessly(clients.emplace_back(rig.join(identity)), random.bits());
      }
      rig.run(from_seconds(crash == 0 ? 3 : random.real(0, 1)));
      rig.disk().failing_saves = sick && random.chance(0.5);
      if (random.chance(0.3)) clients[0].leave();
      rig.run(from_seconds(random.real(0, random.chance(0.1) ? 9 : 1.5)));
      rig.disk().failing_saves = false;
      for (std::size_t i = 0; i < players && crash == 0; ++i) identities[i] = clients[i].again();

      const Tick reached = rig.tick();
      rig.crash();
      // The world is back as of one tick, and not long ago.
      const Census census = rig.stored<Census>().at(0);
      ASSERT_EQ(census.serial_sum.value(), censuses.at(rig.tick()).serial_sum.value());
      ASSERT_GE(rig.tick(), sick ? began : reached - (2 * settings.tick_rate));

      const Whereabouts now = stored_items(rig);
      int sum = 0;
      for (const auto& [serial, place] : now) {
        ASSERT_EQ(now.count(serial), 1U) << "item " << serial;
        sum = (sum + serial) & serial_mask;
        if (const auto was = before.find(serial); was != before.end())
          ++moves[{was->second, place}];
      }
      ASSERT_EQ(static_cast<int>(now.size()), census.items.value());
      ASSERT_EQ(sum, census.serial_sum.value());
      before = now;
    }
  }
  // Items did go every way between packs, chests and the ground.
  for (const Place place : {Place::ground, Place::chest}) {
    EXPECT_GT((moves[{Place::pack, place}]), 50);
    EXPECT_GT((moves[{place, Place::pack}]), 50);
  }
}

/// A change to realm's rows that fails this needs a migration. The file is never to be edited.
TEST(Saves, ThoseOfVersionOneOpenWhole) {
  const auto store = std::make_shared<detail::MemoryStore>();
  std::ifstream file{FIXTURES "/saves1.jsonl"};
  const detail::StoredWorld world{std::string{detail::RigDisk::world},
                                  &detail::server_info<RealmServer>()};
  detail::import_store(*store, std::array{world}, file, [](const auto& /*tally*/) {});
  detail::OpenRig<RealmServer> rig{{.clients = 0, .room = {.bots = 0}, .store = store}};
  rig.run(100ms);

  EXPECT_EQ(rig.all<Land>()[0].row.seed, 3);
  EXPECT_EQ(Vec{rig.all<Hill>()[0].row.next}, (Vec{65598.5, 65614.5}));
  EXPECT_EQ(rig.all<Boards>()[0].row.all_time[1].name, "Town Guard");
  EXPECT_EQ(rig.all<Glitch>()[1].row.kind, GlitchKind::phantom);
  EXPECT_EQ(rig.all<Census>()[0].row.serial_sum, 491);
  EXPECT_EQ(std::ranges::count(rig.stored<Chunk>().at(0).tiles, Tile::ruin), 63);
  EXPECT_EQ(rig.stored<Chest>().at(1).items[1].ware, (Ware{ItemKind::potion, 3}));
  EXPECT_EQ(rig.stored<Loot>().at(0).item.serial, 21);
  EXPECT_EQ(rig.stored<Hero>().at(0).blocks, 23);
  EXPECT_EQ(rig.stored<Standing>().at(0).kills, 2);
  EXPECT_TRUE(rig.stored<Atlas>().at(0).explored({2050, 2050}));
  EXPECT_EQ(rig.stored<Life>().at(0).window.middle.x, 2049);
}

}  // namespace
}  // namespace realm
