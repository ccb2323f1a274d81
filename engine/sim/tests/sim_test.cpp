#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include <tandem/server.hpp>

namespace tandem {
namespace {

struct Input {
  bool split = false;
  TANDEM_FIELDS(split)
};
struct Blob {
  Int<0, 1'000'000> sum{1};
  Int<0, 999> luck;
  Real<0, 100, 6000> age;
  Timer<10> wait;
  TANDEM_FIELDS(sum, luck, age, wait)
};
struct Stone {
  Int<0, 99> knocks;
  TANDEM_FIELDS(knocks)
};
struct Hoard {
  Int<0, 1'000'000> gold;
  TANDEM_FIELDS(gold)
};
struct Map {
  std::array<Int<0, 255>, 1024> tiles;
  TANDEM_FIELDS(tiles)
};
struct Knock {};
struct Quake {};
struct Echo {};
struct Order {
  Int<0, 9> number;
  TANDEM_FIELDS(number)
};

using Shared =
    Tables<Table<Blob, Predict::owned, Lag::compensated>, Table<Stone>, Table<Map, Cells{32}>>;
using Step = StepOf<Shared, Input>;

std::vector<std::string> calls;

void add_up(Blob& blob, Step& s) {
  int sum = 0;
  for (auto [id, owner, other] : s.all<Blob>()) sum += other.sum;
  blob.sum = sum % 1000;
}
void live(Blob& blob, Step& s) {
  calls.emplace_back("live");
  blob.luck = s.random().integer(0, 999);
  blob.age += s.dt();
  if (s.input().split && s.all<Blob>().size() < 8) s.spawn(Blob{});
}
void knock(Stone& stone, Knock /*message*/, Step& /*s*/) { ++stone.knocks; }
void shake(Step& s, Quake /*message*/) { s.broadcast(Knock{}); }
void echo(Step& s, Echo message) { s.send(message); }

using Toy =
    Game<Shared, Input, Rules<add_up, live, knock, shake, echo>, Settings{}, Commands<Order>>;
using Host = Authority<Toy, Tables<Table<Hoard>>>;

std::function<void(Host&)> script;

void run_script(Host& w) {
  if (script) std::exchange(script, nullptr)(w);
}
void early(Host& /*w*/) { calls.emplace_back("early"); }
void late(Host& /*w*/) { calls.emplace_back("late"); }
void loot(Hoard& hoard, Host& w) { hoard.gold = w.secret_random().integer(0, 1'000'000); }
void unheard(Host& w, Knock /*message*/) {
  calls.push_back("unheard " + std::to_string(w.id().bits));
}
void obey(Host& w, Order order) {
  calls.push_back(std::to_string(w.sender().number) + " orders " + std::to_string(order.number));
}

using ToyServer = Server<Host, Rules<late, before<live, early>, run_script, loot, unheard, obey>>;

class Sim : public testing::Test {
 protected:
  void step(const detail::Arrivals& arrivals = {}) {
    calls.clear();
    simulation.step(world, arrivals);
  }
  void act(std::function<void(Host&)> action) {
    script = std::move(action);
    step();
  }
  template <class Row>
  Rows<const Row> all() const {
    return Rows<const Row>{world.tables[Host::table_of<Row>()]};
  }
  void hold(PlayerId player, Input input) {
    const detail::HeldInput<Input> held{.input = input};
    world.hold_input(player, &held);
  }

  detail::World world{detail::server_info<ToyServer>().tables};
  detail::Simulation simulation{detail::server_info<ToyServer>()};
};

TEST_F(Sim, RulesRunInTheirOrder) {
  act([](Host& w) { w.spawn(Blob{}); });
  step();
  EXPECT_EQ(calls, (std::vector<std::string>{"early", "live", "late"}));
}

TEST_F(Sim, ARuleSeesOtherRowsAsTheyWereWhenItsPassBegan) {
  act([](Host& w) {
    for (const int sum : {1, 2, 4}) w.spawn(Blob{.sum = sum});
    EXPECT_TRUE(w.all<Blob>().empty());
  });
  step();
  ASSERT_EQ(all<Blob>().size(), 3U);
  for (auto [id, owner, blob] : all<Blob>()) EXPECT_EQ(blob.sum, 7);
}

TEST_F(Sim, MessagesFallThroughToTheWorld) {
  Id blob;
  Id stone;
  act([&](Host& w) {
    blob = w.spawn(Blob{});
    stone = w.spawn(Stone{});
    w.spawn(Stone{});
    w.send(stone, Knock{});
    w.send(blob, Knock{});
    w.send(Id{999}, Knock{});
    w.send(blob, Quake{});
  });
  EXPECT_EQ(all<Stone>()[0].row.knocks, 2);
  EXPECT_EQ(all<Stone>()[1].row.knocks, 1);
  EXPECT_EQ(calls,
            (std::vector<std::string>{"early", "late", "unheard " + std::to_string(blob.bits)}));
}

TEST_F(Sim, EndlessMessagesAreCutOffAndCounted) {
  act([](Host& w) { w.send(Echo{}); });
  EXPECT_EQ(simulation.overflows(), 1U);
}

TEST_F(Sim, CommandsCarryTheirSenderAndAreHandledWhilePaused) {
  act([](Host& w) { w.set_speed(0); });
  const Order order{4};
  step({.commands = {{PlayerId{3}, 0, &order}}});
  EXPECT_EQ(calls, std::vector<std::string>{"3 orders 4"});
}

TEST_F(Sim, TablesThatShareAnIdLoseTheirRowsTogether) {
  Id id;
  act([&](Host& w) { id = w.spawn(Stone{}, Hoard{}); });
  EXPECT_NE(all<Hoard>().find(id), nullptr);
  act([&](Host& w) { w.destroy(id); });
  EXPECT_TRUE(all<Stone>().empty() && all<Hoard>().empty());
  act([&](Host& w) { EXPECT_NE(w.spawn(Stone{}), id); });
}

TEST_F(Sim, TimersAndStepsFollowGameSpeed) {
  for (const double speed : {1.0, 3.0, 2.5, 0.25, 1.0 / 256}) {
    act([&](Host& w) {
      w.destroy_owned({});
      w.spawn(Blob{.wait = 10s});
      w.set_speed(speed);
    });
    act([](Host& /*w*/) {});
    const Blob start = all<Blob>()[0].row;
    for (int tick = 0; tick < 60; ++tick) step();
    EXPECT_EQ(std::count(calls.begin(), calls.end(), "live"), std::ceil(speed));
    EXPECT_NEAR(start.wait.seconds() - all<Blob>()[0].row.wait.seconds(), speed, 2e-4);
    EXPECT_NEAR(all<Blob>()[0].row.age - start.age, speed, 0.01);
  }
}

TEST_F(Sim, AClientsSubsetDrawsAndSpawnsAsTheServerDoes) {
  const PlayerId me{2};
  act([&](Host& w) {
    w.spawn(PlayerId{1}, Blob{});
    w.spawn(me, Blob{});
  });
  hold(PlayerId{1}, {.split = true});
  hold(me, {.split = true});
  detail::World copy = world;
  const std::size_t blobs = Toy::table_of<Blob>();
  copy.tables[blobs].head(0).simulated = false;
  detail::Simulation client{detail::game_info<Toy>(), me};
  client.step(copy, {});
  step();

  const Rows<const Blob> predicted{copy.tables[blobs]};
  ASSERT_EQ(predicted.size(), 3U);
  EXPECT_EQ(predicted[0].row.age, 0);
  EXPECT_EQ(predicted[1].row.luck, all<Blob>()[1].row.luck);
  EXPECT_NE(all<Blob>()[0].row.luck, all<Blob>()[1].row.luck);
  EXPECT_EQ(predicted[2].id, all<Blob>()[3].id);
}

TEST_F(Sim, SecretDrawsDependOnTheKey) {
  act([](Host& w) { w.spawn(Hoard{}); });
  detail::World other = world;
  other.secret = detail::KeyedRandom{{1, 2}};
  step();
  simulation.step(other, {});
  EXPECT_NE(all<Hoard>()[0].row.gold, Rows<const Hoard>{other.tables.back()}[0].row.gold);
}

TEST_F(Sim, KeyedBulkRowsAreCopiedOnWrite) {
  act([](Host& w) {
    w.put(Id::of(Cell{-3, 9}), Map{});
    w.put(Id::of(Cell{4, 9}), Map{});
  });
  const detail::World copy = world;
  const Rows<const Map> old{copy.tables[Toy::table_of<Map>()]};
  act([](Host& w) { w.edit<Map>(Cell{4, 9})->tiles[5] = 1; });
  EXPECT_EQ(old.find(Cell{-3, 9}), all<Map>().find(Cell{-3, 9}));
  EXPECT_EQ(old.find(Cell{4, 9})->tiles[5], 0);
  EXPECT_EQ(all<Map>().find(Cell{4, 9})->tiles[5], 1);
  EXPECT_EQ(all<Map>().find(Cell{0, 0}), nullptr);
}

TEST_F(Sim, ACopyOfTheWorldIsAllOfItsState) {
  act([](Host& w) { w.spawn(PlayerId{1}, Blob{.wait = 3s}, Hoard{}); });
  Random random{5};
  for (int round = 0; round < 30; ++round) {
    hold(PlayerId{1}, {.split = random.chance(0.2)});
    detail::World restored = world;
    const std::uint64_t before = world.hash();
    const int ticks = random.integer(1, 40);
    for (int i = 0; i < ticks; ++i) step();
    ASSERT_EQ(restored.hash(), before);
    detail::Simulation fresh{detail::server_info<ToyServer>()};
    for (int i = 0; i < ticks; ++i) fresh.step(restored, {});
    ASSERT_EQ(restored.hash(), world.hash());
    ASSERT_NE(before, world.hash());
  }
}

}  // namespace
}  // namespace tandem
