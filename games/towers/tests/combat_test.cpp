// Content, towers and enemies.
#include <set>

#include "garden.hpp"

namespace towers {
namespace {

constexpr Tile by_the_path{2, 1};
/// Where the path passes that tile.
constexpr double abreast = 3;
constexpr double sturdy = 100;

class Combat : public testing::Test, protected Garden {
 protected:
  Combat() { start(); }

  /// The first attack on what has been released.
  void attack_with(TowerKind kind, double aim = 0, Tile tile = by_the_path) {
    build(kind, tile, aim);
    ASSERT_TRUE(run_until([&] { return wounded() > 0 && all<Projectile>().empty(); }, 2s));
    arrange([](Host& w) { w.destroy_all<Tower, Projectile>(); });
  }
};

TEST(Content, IsAsBroadAsPromised) {
  EXPECT_GE(stages.size(), 3U);
  EXPECT_EQ(tower_types.size(),
            1U + static_cast<std::size_t>(detail::layout_of<Tower>().leaves[0].max));
  EXPECT_EQ(enemy_types.size(),
            1U + static_cast<std::size_t>(detail::layout_of<Enemy>().leaves[0].max));
  EXPECT_GE(std::ranges::count_if(enemy_types, [](auto& type) { return type.first_wave > 0; }), 8);
  std::set<std::string_view> names;
  std::set<Rarity> rarities;
  for (const Card& card : cards) {
    names.insert(card.name);
    rarities.insert(card.rarity);
  }
  EXPECT_EQ(names.size(), cards.size());
  EXPECT_GE(names.size(), 30U);
  EXPECT_EQ(rarities.size(), rarity_weights.size());
}

TEST(Content, EveryLaneRunsFromOutsideToOneHoneyPotOverOpenGround) {
  for (std::size_t s = 0; s < stages.size(); ++s) {
    const Lane& first = boards[s].lanes[0];
    for (const Lane& lane : boards[s].lanes) {
      ASSERT_FALSE(lane.full());
      EXPECT_FALSE(on_field(lane[0]));
      EXPECT_EQ(lane[lane.size() - 1], first[first.size() - 1]);
      for (std::size_t i = 1; i < lane.size(); ++i) {
        EXPECT_TRUE(on_field(lane[i]));
        EXPECT_EQ(distance(centre_of(lane[i]), centre_of(lane[i - 1])), 1);
      }
    }
    int patched = 0;
    for (const Patch& patch : stages[s].patches) patched += patch.size.x * patch.size.y;
    EXPECT_EQ(std::ranges::count_if(boards[s].ground, [](Ground g) { return g > Ground::path; }),
              patched);
  }
}

TEST(Content, EveryUpgradeChangesWhatItsTowersDo) {
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Perks& perks = cards[i].perks;
    if (cards[i].grants + perks.reach + perks.learning + perks.fortune + perks.rerolls +
            perks.lives >
        0)
      continue;
    Upgrades room;
    room.taken[i] = 1;
    const TowerKind kind = cards[i].tower.value_or(TowerKind::thorn);
    const auto rose = [&](auto stat) {
      return stats_of(kind, room).*stat > type_of(kind).stats.*stat;
    };
    EXPECT_TRUE(std::ranges::any_of(each_stat, rose)) << cards[i].name;
  }
}

TEST_F(Combat, AThornHitsTheLeaderAtItsRate) {
  release(EnemyKind::snail, 2, sturdy, 3, 0.3);
  attack_with(TowerKind::thorn);
  EXPECT_GT(lost_by(0), 0);
  EXPECT_EQ(wounded(), 1);

  release(EnemyKind::goliath, 0.6, sturdy);
  build(TowerKind::thorn, by_the_path);
  run(2100ms);
  EXPECT_EQ(all<Tower>()[0].row.shots.since({}), 5);
}

TEST_F(Combat, AMortarHitsACrowdButNotAllOfIt) {
  release(EnemyKind::ant, abreast, sturdy, 12, 0.05);
  attack_with(TowerKind::mortar);
  EXPECT_EQ(wounded(), 5);
}

TEST_F(Combat, AFrostbellSlowsForAWhile) {
  release(EnemyKind::ant, abreast, sturdy);
  release(EnemyKind::snail, abreast, sturdy);
  attack_with(TowerKind::frostbell);
  EXPECT_FALSE(enemy(1).chilled);
  const auto speed = [&] {
    const double from = enemy().distance;
    run(1s);
    return enemy().distance - from;
  };
  EXPECT_NEAR(speed(), 1.6 * 0.65, 0.05);
  run(1100ms);
  EXPECT_NEAR(speed(), 1.6, 0.05);
}

TEST_F(Combat, APeppersFireIgnoresArmourAndSparesMoths) {
  release(EnemyKind::beetle, abreast, sturdy);
  release(EnemyKind::moth, abreast - 0.7, sturdy);
  attack_with(TowerKind::pepper);
  EXPECT_TRUE(enemy(0).burning);
  run(4s);
  EXPECT_FALSE(enemy(0).burning);
  EXPECT_NEAR(lost_by(0), 27, 3);
  EXPECT_EQ(lost_by(1), 3);
}

TEST_F(Combat, ASparkJumpsToEachOfFourOnce) {
  release(EnemyKind::ant, 4.5, sturdy, 6, 0.8);
  attack_with(TowerKind::reed);
  EXPECT_EQ(wounded(), 4);
  for (std::size_t i = 0; i < 6; ++i) EXPECT_LE(lost_by(i), 14);
}

TEST_F(Combat, ALensFiresOnlyWhereItIsAimed) {
  release(EnemyKind::ant, 5, sturdy, 4, 1);
  build(TowerKind::lens, {8, 2}, 0);
  run(500ms);
  EXPECT_EQ(wounded(), 0);
  EXPECT_EQ(ask(0, AimTower{{8, 2}, maths::pi}), Objection{});
  EXPECT_EQ(wounded(), 4);
}

TEST_F(Combat, ArmourBluntsHitsAndBarbsPierceIt) {
  release(EnemyKind::beetle, 2, sturdy);
  attack_with(TowerKind::thorn);
  EXPECT_EQ(lost_by(0), 10 - 5);
  grant("Barbs");
  arrange([](Host& w) { mend(bug_at(w, 0).enemy, 100); });
  attack_with(TowerKind::thorn);
  EXPECT_EQ(lost_by(0), 13 - 3);
}

TEST_F(Combat, CardsOfDifferentTowersCombine) {
  for (const auto* card : {"Brittle", "Kindling", "Thermal shock"}) grant(card);
  const Stats stats = stats_of(TowerKind::mortar, the<Upgrades>());
  EXPECT_EQ(damage_to({}, stats, {}), 24);
  EXPECT_NEAR(damage_to({.chilled = true}, stats, {}), 24 * 1.3, 1e-9);
  EXPECT_NEAR(damage_to({.chilled = true, .burning = true}, stats, {}), 24 * 2.8, 1e-9);

  grant("Roasted acorns");
  grant("Wildfire");
  release(EnemyKind::ant, abreast, sturdy);
  attack_with(TowerKind::mortar);
  EXPECT_TRUE(enemy().burning);
  release(EnemyKind::ant, enemy().distance, sturdy);
  arrange([](Host& w) { bug_at(w, 0).enemy.health = 0; });
  run(50ms);
  EXPECT_EQ(lost_by(0), 22 * sturdy * 0.2);
}

TEST_F(Combat, ASpiderSplitsAndAQueenLays) {
  release(EnemyKind::spider, abreast, 2);
  arrange([](Host& w) { bug_at(w, 0).enemy.health = 0; });
  run(50ms);
  ASSERT_EQ(all<Enemy>().size(), 3U);
  EXPECT_EQ(enemy(2).kind, EnemyKind::spiderling);
  EXPECT_EQ(enemy(2).health, 18);
  release(EnemyKind::queen, abreast, 1);
  run(3100ms);
  EXPECT_EQ(all<Enemy>().size(), 6U);
}

TEST_F(Combat, ALadybirdHealsOthersAndASnailItself) {
  for (const auto kind : {EnemyKind::ant, EnemyKind::ladybird}) release(kind, abreast, 10);
  release(EnemyKind::snail, 20, 10);
  arrange([](Host& w) {
    for (auto [id, owner, enemy] : w.edit<Enemy>()) enemy.health = 10;
  });
  run(2500ms);
  EXPECT_EQ(enemy(0).health, 110);
  EXPECT_EQ(enemy(1).health, 10);
  EXPECT_EQ(enemy(2).health, 130);
}

TEST_F(Combat, ACricketLeaps) {
  release(EnemyKind::cricket, 0, 1);
  run(9500ms);
  EXPECT_GT(enemy().distance, (1.3 * 9.5) + 5);
}

TEST_F(Combat, ALeakCostsSharedLivesAndDropsNothing) {
  release(EnemyKind::ant, 56, 1);
  release(EnemyKind::stag, 56, 1);
  run(2s);
  EXPECT_TRUE(all<Enemy>().empty());
  EXPECT_TRUE(all<Orb>().empty());
  EXPECT_EQ(current_run().lives, waves::lives - 6);
}

TEST_F(Combat, TheFieldHoldsABoundedNumberOfEnemies) {
  release(EnemyKind::queen, 10, 1, most_enemies - 10, 0.001);
  ask(0, NextWave{1});
  run(4s);
  EXPECT_EQ(all<Enemy>().size(), most_enemies);
  EXPECT_TRUE(current_run().entering);
}

}  // namespace
}  // namespace towers
