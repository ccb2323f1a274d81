// Every fault at once, drawn from a seed.
#include <cstdlib>
#include <set>
#include <string>

#include "arena.hpp"

namespace arena {
namespace {

/// Adds up a view's comings and goings, which must give exactly the rows that it shows.
template <class Row, class Frame>
void expect_balanced(const Frame& frame, std::multiset<Id>& present) {
  for (const auto row : frame.template appeared<Row>()) present.insert(row.id);
  for (const auto row : frame.template vanished<Row>()) {
    ASSERT_TRUE(present.contains(row.id));
    present.erase(present.find(row.id));
  }
  ASSERT_EQ(present.size(), frame.template all<Row>().size());
  for (const auto row : frame.template all<Row>()) ASSERT_EQ(present.count(row.id), 1U);
}

Weather draw_weather(Random& random) {
  return {.rtt = from_seconds(random.real(0, 0.9)),
          .jitter = from_seconds(random.real(0, 0.1)),
          .loss_percent = random.chance(0.15) ? 100 : random.real(0, 40),
          .duplicate_percent = random.real(0, 20),
          .reorder_percent = random.real(0, 20)};
}

template <Predict Policy>
void storm(std::uint64_t seed) {
  Random random{seed};
  const Options game{.view = static_cast<View>(random.integer(0, 3)),
                     .drifters = random.integer(1, random.chance(0.2) ? 1500 : 100),
                     .lively = true};
  const int budget = random.chance(0.3) ? random.integer(500, 8000) : 128'000;
  ArenaRig<Policy, 24> rig{{.seed = seed, .clients = 3, .room = {.bytes_per_second = budget}},
                           game};
  std::multiset<Id> drifters;
  std::multiset<Id> bullets;
  rig.client(0).on_frame(
      [&](const auto& frame) {
        expect_balanced<Drifter>(frame, drifters);
        expect_balanced<Bullet>(frame, bullets);
      },
      random.real(5, 60));

  rig.run(100ms);  // A handshake may rightly give up in such weather.
  for (int round = 0; round < 8; ++round) {
    auto client = rig.client(random.integer(0, 2));
    const Weather up = draw_weather(random);
    client.set_weather(up, draw_weather(random));
    if (random.chance(0.2)) client.freeze(from_seconds(random.real(0, 3)));
    if (random.chance(0.1)) rig.freeze_server(from_seconds(random.real(0, 1)));
    client.set_congested(random.chance(0.1));
    client.send(Leap{random.integer(-100, 100)});
    if (random.chance(0.2)) rig.once([&](auto& w) { w.set_speed(random.real(0, 3)); });
    rig.play_random_inputs(from_seconds(random.real(0.1, 2)));
  }
  EXPECT_CONVERGES(rig);
}

TEST(Storm, ViewsConvergeAndEachRowComesBeforeItGoes) {
  const char* seeds = std::getenv("TANDEM_STORM_SEEDS");
  for (int seed = 0; seed < (seeds != nullptr ? std::stoi(seeds) : 40) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    (seed % 2 == 0 ? storm<Predict::owned> : storm<Predict::visible>)(seed);
  }
}

}  // namespace
}  // namespace arena
