#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <tandem/rig/detail/open_rig.hpp>

#include "server.hpp"
#include "view/effects.hpp"

namespace towers {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

/// All the effects that one client derives, from its first frame on.
class Spectator : public Effects {
 public:
  explicit Spectator(detail::OpenRigClient<Towers> client, double frames_per_second = 60) {
    client.on_frame([this](const Frame<Towers>& frame) { keep(finder_.compare(frame)); },
                    frames_per_second);
  }

  std::vector<int> damage() const {
    std::vector<int> amounts;
    amounts.reserve(wounds.size());
    for (const Victim& wound : wounds) amounts.push_back(wound.amount);
    return amounts;
  }

  std::size_t count() const {
    return shots.size() + impacts.size() + wounds.size() + cures.size() + deaths.size() +
           leaks.size() + pickups.size() + plantings.size();
  }

 private:
  void keep(const Effects& found) {
    const auto append = [&](auto... list) {
      ((this->*list).insert((this->*list).end(), (found.*list).begin(), (found.*list).end()), ...);
    };
    append(&Effects::shots, &Effects::impacts, &Effects::wounds, &Effects::cures, &Effects::deaths,
           &Effects::leaks, &Effects::pickups, &Effects::plantings);
  }

  EffectFinder finder_;
};

/// A room whose first client has started a run on the first stage.
class Meadow : public detail::OpenRig<TowersServer> {
 public:
  explicit Meadow(const detail::OpenRigOptions& options = {}, const Options& game = {})
      : OpenRig(options, game) {
    run(3s);
    client().send(Start{});
    run(3s);
  }

  void change(const std::function<void(Host&)>& how) {
    arrange(how);
    run(300ms);
  }

  Run state() { return all<Run>()[0].row; }
  Books books() { return all<Books>()[0].row; }
};

const Lane& lane = boards[0].lanes[0];

/// Beside the first straight of the lane.
void add_tower(Host& w, TowerKind kind) {
  w.spawn(Tower{.kind = kind, .tile = {3, 1}, .aim = maths::pi / 2}, Reload{});
}

void add_ant(Host& w, double distance, int health) {
  w.spawn(Enemy{.distance = distance, .health = health, .full_health = health}, Condition{});
}

int damage_of(TowerKind kind) { return static_cast<int>(type_of(kind).stats.damage); }

struct EffectsTest : ::testing::Test {
  /// The tower has one attack, at ants that stand close together.
  void fire_once(TowerKind kind, int ants, int health) {
    meadow.change([&](Host& w) {
      add_tower(w, kind);
      for (int i = 0; i < ants; ++i) add_ant(w, 4 - (0.2 * i), health);
    });
    meadow.change([](Host& w) { w.edit<Reload>()[0].row.seconds = 8; });
    meadow.run(500ms);
  }

  Meadow meadow;
  Spectator seen{meadow.client()};
};

TEST_F(EffectsTest, AShotCounterThatRisesIsOneShotEvenAsItWraps) {
  meadow.change([](Host& w) { add_tower(w, TowerKind::mortar); });
  EXPECT_THAT(seen.shots, IsEmpty());
  for (int i = 0; i < 10; ++i) meadow.change([](Host& w) { ++w.edit<Tower>()[0].row.shots; });
  ASSERT_THAT(seen.shots, SizeIs(10));
  EXPECT_EQ(seen.shots[9].kind, TowerKind::mortar);
}

TEST_F(EffectsTest, ATowerThatFiresAsItIsBuiltShowsItsShot) {
  fire_once(TowerKind::lens, 1, 1000);
  EXPECT_THAT(seen.shots, SizeIs(1));
  EXPECT_THAT(seen.impacts, IsEmpty());
}

TEST_F(EffectsTest, AProjectileThatEndsIsAnImpactOfItsKindWhereItLands) {
  fire_once(TowerKind::mortar, 2, 1000);
  ASSERT_THAT(seen.impacts, SizeIs(1));
  ASSERT_THAT(seen.wounds, SizeIs(2));
  EXPECT_EQ(seen.impacts[0].kind, TowerKind::mortar);
  EXPECT_LT(distance(seen.impacts[0].at, position_of(seen.wounds[0].enemy, boards[0])), 0.3);
}

TEST_F(EffectsTest, ASparkHasAnImpactOnEveryBugThatItJumpsTo) {
  fire_once(TowerKind::reed, 3, 1000);
  EXPECT_THAT(seen.shots, SizeIs(1));
  EXPECT_THAT(seen.impacts, SizeIs(3));
  EXPECT_THAT(seen.wounds, SizeIs(3));
}

TEST_F(EffectsTest, LessHealthIsAWoundAndMoreIsACure) {
  meadow.change([](Host& w) { add_ant(w, 1, 100); });
  meadow.change([](Host& w) { bug_at(w, 0).enemy.health = 70; });
  meadow.change([](Host& w) { bug_at(w, 0).enemy.health = 75; });
  EXPECT_THAT(seen.damage(), ElementsAre(30));
  ASSERT_THAT(seen.cures, SizeIs(1));
  EXPECT_EQ(seen.cures[0].amount, 5);
  EXPECT_THAT(seen.deaths, IsEmpty());
}

TEST_F(EffectsTest, AnEnemyGoneBeforeTheExitDiedAndItsLastWoundShows) {
  meadow.change([](Host& w) {
    add_tower(w, TowerKind::thorn);
    add_ant(w, 3, damage_of(TowerKind::thorn) + 3);
  });
  meadow.run(2s);
  EXPECT_THAT(seen.damage(), ElementsAre(damage_of(TowerKind::thorn), 3));
  EXPECT_THAT(seen.deaths, SizeIs(1));
  EXPECT_THAT(seen.leaks, IsEmpty());
}

TEST_F(EffectsTest, AnEnemyThatDiesBeforeItIsEverShownHasOneWoundAndOneDeath) {
  const Spectator slow{meadow.join(), 1};
  meadow.run(3s);
  fire_once(TowerKind::lens, 1, 2);
  meadow.run(2s);
  EXPECT_THAT(slow.damage(), ElementsAre(2));
  EXPECT_THAT(slow.deaths, SizeIs(1));
}

TEST_F(EffectsTest, AnEnemyGoneAtTheExitLeakedWhateverItsHealth) {
  meadow.change([](Host& w) {
    add_ant(w, length_of(lane) - 0.5, 10);
    add_ant(w, length_of(lane), 0);
  });
  meadow.run(1s);
  EXPECT_EQ(meadow.books().leaks, 2);
  EXPECT_THAT(seen.leaks, SizeIs(2));
  EXPECT_THAT(seen.deaths, IsEmpty());
}

TEST_F(EffectsTest, AnOrbIsAPickupOnlyIfSomeoneTookIt) {
  meadow.change([](Host& w) {
    w.spawn(Orb{.pos = {18, 3}}, Ripening{});
    w.spawn(Orb{.pos = {5, 5}, .grade = 2}, Ripening{});
  });
  meadow.change([](Host& w) { w.destroy(w.all<Orb>()[0].id); });
  EXPECT_THAT(seen.pickups, IsEmpty());

  meadow.client().hold({.cursor = {5, 5}, .pointing = true});
  meadow.run(1s);
  ASSERT_THAT(seen.pickups, SizeIs(1));
  EXPECT_EQ(seen.pickups[0].taker, meadow.client().player());
  EXPECT_EQ(seen.pickups[0].grade, 2);
}

TEST_F(EffectsTest, BuildingAndMovingATowerArePlantings) {
  meadow.client().send(PlaceTower{{3, 1}});
  meadow.run(500ms);
  meadow.client().send(MoveTower{{3, 1}, {4, 4}});
  meadow.run(500ms);
  ASSERT_THAT(seen.plantings, SizeIs(2));
  EXPECT_EQ(seen.plantings[1].tile, (Tile{4, 4}));
  EXPECT_THAT(seen.shots, IsEmpty());
}

TEST_F(EffectsTest, WhatALatecomerFirstSeesIsNoEffect) {
  fire_once(TowerKind::lens, 3, 1000);
  detail::OpenRigClient<Towers> latecomer = meadow.join();
  const Spectator late{latecomer};
  meadow.run(2s);
  ASSERT_THAT(latecomer.all<Enemy>(), SizeIs(3));
  EXPECT_THAT(seen.wounds, SizeIs(3));
  EXPECT_EQ(late.count(), 0);
}

TEST(Effects, ClearingTheFieldForANewRunIsNoEffect) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Meadow meadow({.seed = seed, .rtt = 200ms, .loss_percent = 30});
    const Spectator seen{meadow.client()};
    meadow.change([](Host& w) {
      // On the last stage, the second of these would be beyond the exit.
      add_ant(w, 5, 10);
      add_ant(w, length_of(boards.back().lanes[0]) + 1, 10);
      w.spawn(Orb{}, Ripening{});
      w.spawn(Projectile{.steps = 20}, Flight{});
      end_run(w, Phase::lost);
    });
    meadow.client().send(ChooseStage{stages.size() - 1});
    meadow.run(2s);
    ASSERT_THAT(meadow.client().all<Enemy>(), SizeIs(2));
    meadow.client().send(Start{});
    meadow.run(4s);
    ASSERT_THAT(meadow.client().all<Enemy>(), IsEmpty());
    EXPECT_EQ(seen.count(), 0) << "seed " << seed;
  }
}

TEST(Effects, OverALossyLinkAClientDerivesEveryDeathAndLeakOnce) {
  for (std::uint64_t seed = 1; seed <= stages.size(); ++seed) {
    SCOPED_TRACE(seed);
    Meadow meadow({.seed = seed,
                   .clients = 2,
                   .rtt = 200ms,
                   .jitter = 40ms,
                   .loss_percent = 20,
                   .duplicate_percent = 5,
                   .reorder_percent = 10},
                  {.lives = 999, .stage = seed});
    const Spectator smooth{meadow.client(0), 60};
    const Spectator jerky{meadow.client(1), 7};
    meadow.play_bots(70s);
    for (int i = 0; i < 2; ++i) meadow.client().send(CycleSpeed{});
    for (int i = 0; i < 6; ++i) {
      // However well the bots play, some get through, and some of those are never shown.
      meadow.change([](Host& w) {
        const double end = length_of(board_of(w).lanes[0]);
        for (const double left : {0.1, 1.0, 6.0}) add_ant(w, end - left, 100'000);
      });
      meadow.run(10s);
    }
    ASSERT_EQ(meadow.state().speed, 3);
    meadow.client().send(Pause{true});
    meadow.run(5s);
    ASSERT_TRUE(meadow.state().paused);

    const Books books = meadow.books();
    EXPECT_GT(books.deaths, 100);
    EXPECT_GE(books.leaks, 18);
    for (const Spectator* seen : {&smooth, &jerky}) {
      EXPECT_EQ(seen->deaths.size(), books.deaths.value());
      EXPECT_EQ(seen->leaks.size(), books.leaks.value());
    }
  }
}

}  // namespace
}  // namespace towers
