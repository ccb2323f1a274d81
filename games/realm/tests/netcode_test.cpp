#include <map>
#include <set>

#include "meadow.hpp"

namespace realm {
namespace {

/// The same at a 200 ms round trip, with an eye on what Ada is shown.
class FarMeadow : public Meadow {
 protected:
  FarMeadow() : Meadow(200ms) {
    ada.on_frame([this](const Frame<Realm>& frame) {
      const Vec now = frame.find<Hero>(id_of(ada))->pos - origin;
      if (shown) longest_step = std::max(longest_step, distance(now, *shown));
      shown = now;
      guesses.try_emplace(ada.client().world().tick,
                          ada.all<Hero>().find(id_of(ada))->pos - origin);
    });
    rig.after_each_tick([this] {
      if (guesses.contains(rig.tick()))
        worst_guess = std::max(worst_guess, distance(guesses[rig.tick()], place_of(ada)));
    });
    rig.run(1s);
    earlier = ada.stats();
  }

  std::uint64_t corrections() const { return ada.stats().corrections - earlier.corrections; }
  std::uint64_t misses() const { return ada.stats().misses - earlier.misses; }

  /// Ada was corrected by at least that much, was never seen to jump, and is shown where she is.
  void expect_smooth_correction(double at_least) {
    EXPECT_GE(worst_guess, at_least);
    EXPECT_LT(longest_step, 2.5 * walking_speed / 60);
    EXPECT_LT(distance(*shown, place_of(ada)), 0.01);
  }

  detail::ClientCounters earlier;
  std::optional<Vec> shown;
  double longest_step = 0;
  std::map<Tick, Vec> guesses;  ///< Of her place, as each was first made.
  double worst_guess = 0;
};

TEST_F(FarMeadow, WallsDiggingAndBuildingArePredicted) {
  lay(Tile::tree, {12, -3}, {19, 3});
  rig.run(1s);
  earlier = ada.stats();
  act(ada, {.walk = true, .heading = east, .use = true, .dash = true}, 12s);
  act(ada, {.walk = true, .heading = west, .aim = east, .tool = Tool::wall, .use = true}, 1s);
  EXPECT_GT(place_of(ada).x, 20);
  EXPECT_EQ(tile({15, 0}), Tile::moss);
  EXPECT_EQ(tile(place_of(ada) + Vec{3, 0}), Tile::wall);
  EXPECT_EQ(corrections(), 0U);
}

TEST_F(FarMeadow, AShoveOfAnotherHeroAndOfACreatureIsPredicted) {
  move(bob, {3, 0.1});
  rig.run(1s);
  earlier = ada.stats();
  act(ada, walking(east), 1s);
  EXPECT_GT(distance(place_of(bob), {3, 0.1}), 0.3);
  EXPECT_EQ(misses(), 0U);

  move(bob, {0, 15});
  rig.arrange(
      [&](Host& w) { w.spawn(Creature{.pos = row<Hero>(ada).pos + Vec{0, -3.9}, .health = 24}); });
  rig.run(3s);
  ASSERT_LT(row<Hero>(ada).health, full_health);
  for (const detail::Miss& miss : ada.client().misses()) {
    if (static_cast<double>(miss.tick) < earlier.server_tick || !miss.own) continue;
    EXPECT_EQ(miss.field, "health") << "only the server deals damage";
  }
}

TEST_F(FarMeadow, AnObstacleThatTheClientDidNotKnowEndsInASmoothCorrection) {
  ada.hold(walking(east));
  while (place_of(ada).x < 3.7) rig.run(10ms);
  lay(Tile::wall, {5, -2}, {5, 2});
  rig.run(2s);
  EXPECT_NEAR(place_of(ada).x, 4.5 - body_radius, 0.01);
  expect_smooth_correction(0.3);
}

TEST_F(FarMeadow, ALostInputEndsInASmoothCorrection) {
  ada.tap([](detail::Direction direction, detail::Bytes /*datagram*/) {
    return direction == detail::Direction::down;
  });
  ada.hold(walking(east));
  rig.run(200ms);
  ada.tap(nullptr);
  act(ada, walking(east), 1s);
  expect_smooth_correction(0.3);
}

TEST_F(FarMeadow, ACollisionWithAHeroWhoMovedIsPredicted) {
  move(bob, {5, 1});
  rig.run(1s);
  ada.hold(walking(east));
  rig.run(300ms);
  act(bob, walking(-maths::pi / 2), 150ms, 500ms);
  act(ada, {}, 1s);
  EXPECT_GT(std::abs(place_of(ada).y), 0.05) << "he has pushed her off her line";
  EXPECT_LT(worst_guess, 0.01);
}

TEST_F(FarMeadow, ACollisionWithSomethingThatMovedEndsInASmoothCorrection) {
  ada.hold(walking(east));
  while (place_of(ada).x < 3.7) rig.run(10ms);
  Creature slime{.pos = origin + Vec{5, 0.3}, .health = 24};
  slime.motion.cooldown = 31;
  rig.arrange([&](Host& w) { w.spawn(slime); });
  act(ada, walking(east), 1500ms);
  expect_smooth_correction(0.1);
}

TEST_F(FarMeadow, AnArrowHitsWhereTheArcherSawHerTarget) {
  move(bob, {3, 8});
  rig.run(1s);
  bob.hold(walking(-maths::pi / 2));
  Vec bob_shown{0, 99};
  ada.on_frame(
      [&](const Frame<Realm>& frame) { bob_shown = frame.find<Hero>(id_of(bob))->pos - origin; });
  // She leads him by the arrow's flight, and by nothing for the network.
  while (bob_shown.y > walking_speed * 2.6 / type_of(Tool::bow).speed) rig.run(5ms);
  EXPECT_LT(place_of(bob).y, -body_radius) << "the server has him past her line already";
  act(ada, using_tool(Tool::bow), 50ms, 600ms);
  EXPECT_LT(row<Hero>(bob).health, full_health - 10);
}

TEST_F(FarMeadow, NothingThatHappensBetweenTwoSnapshotsIsLost) {
  lay(Tile::wall, {1, -1}, {1, 1});
  int uses = 0;
  int bolts = 0;
  bob.on_frame([&](const Frame<Realm>& frame) {
    for (const auto [id, owner, was, now] : frame.changed<Hero>()) uses += now.uses.since(was.uses);
    bolts += static_cast<int>(frame.vanished<Bolt>().size());
  });
  // Each arrow lives for less than a tick.
  for (int shot = 0; shot < 20; ++shot) act(ada, using_tool(Tool::bow), 50ms, 700ms);
  rig.run(1s);
  EXPECT_EQ(uses, 20);
  EXPECT_EQ(bolts, 20);
}

TEST_F(FarMeadow, NoChunkArrivesInSight) {
  rig.set_weather({.rtt = 200ms, .jitter = 20ms, .loss_percent = 5});
  rig.disk().load_time = 20ms;
  int gaps = 0;
  ada.on_frame([&](const Frame<Realm>& frame) {
    Ground ground{frame};
    const Vec pos = frame.find<Hero>(id_of(ada))->pos;
    for (const Vec corner : {Vec{1, 1}, Vec{1, -1}, Vec{-1, 1}, Vec{-1, -1}})
      gaps += ground[pos + (corner * sight)] == Tile::unknown ? 1 : 0;
  });
  // As fast as a hero goes, with nothing in the way.
  rig.arrange(
      [](Host& w) { w.spawn(Glitch{origin, 63, GlitchKind::phantom, glitch_seconds * 1s}); });
  for (int leg = 0; leg < 8; ++leg) {
    act(ada, {.walk = true, .heading = leg * maths::tau * 3 / 8, .dash = true}, 8s, 0s);
    rig.arrange([&](Host& w) { w.edit<Glitch>()[0].row.centre = row<Hero>(ada).pos; });
  }
  EXPECT_GT(rig.room().store_stats().chunk_loads, 40U);
  EXPECT_EQ(gaps, 0);
}

// Each glitch changes a rule, and prediction stays exact from the tick at which it takes hold.

TEST_F(FarMeadow, IceHasNoGrip) {
  ada.hold(walking(east));
  glitch(GlitchKind::ice, 600ms);
  const double from = place_of(ada).x;
  act(ada, {}, 3s);
  EXPECT_GT(place_of(ada).x - from, 3);
  EXPECT_EQ(misses(), 0U);
}

TEST_F(FarMeadow, RecoilTurnsKnocksRound) {
  glitch(GlitchKind::recoil);
  move(bob, {6, 0});
  rig.run(1s);
  act(ada, using_tool(Tool::bow), 50ms);
  EXPECT_LT(place_of(bob).x, 5.7);
  for (const detail::Miss& miss : ada.client().misses()) {
    EXPECT_FALSE(static_cast<double>(miss.tick) > earlier.server_tick + 40 &&
                 miss.field != "health")
        << miss.field;
  }
}

TEST_F(FarMeadow, RicochetBouncesArrows) {
  lay(Tile::wall, {4, -2}, {4, 2});
  glitch(GlitchKind::ricochet);
  earlier = ada.stats();
  double farthest_west = 0;
  rig.after_each_tick([&] {
    for (const auto [id, owner, bolt] : rig.all<Bolt>())
      farthest_west = std::min(farthest_west, bolt.pos.x - origin.x);
  });
  act(ada, using_tool(Tool::bow), 50ms, 3s);
  EXPECT_LT(farthest_west, -10);
  EXPECT_EQ(misses(), 0U);
}

TEST_F(FarMeadow, PhantomWallsStopNobodyAndTrapNobody) {
  lay(Tile::rock, {2, -2}, {16, 2});
  rig.run(1s);
  earlier = ada.stats();
  ada.hold(walking(east));
  glitch(GlitchKind::phantom);
  act(ada, walking(east), 3s);
  EXPECT_GT(place_of(ada).x, 17);
  EXPECT_EQ(misses(), 0U);
}

TEST_F(FarMeadow, RewritingChangesTheLandButNotWhatWasBuilt) {
  lay(Tile::wall, {-8, -8}, {8, -6});
  rig.run(1s);
  earlier = ada.stats();
  glitch(GlitchKind::rewrite);
  for (int leg = 0; leg < 20; ++leg) act(ada, walking(leg % 2 == 0 ? east : west), 1s, 0s);
  std::multiset<Tile> tiles;
  for (int i = 0; i < 17 * 17; ++i) tiles.insert(tile({(i % 17) - 8, (i / 17) - 8}));
  EXPECT_EQ(tiles.count(Tile::wall), 17U * 3);
  EXPECT_GT(tiles.count(Tile::crystal), 5U);
  EXPECT_EQ(misses(), 0U);
}

TEST_F(FarMeadow, OverclockingIsFaster) {
  glitch(GlitchKind::overclock);
  act(ada, walking(east), 1s);
  EXPECT_NEAR(place_of(ada).x, 1.5 * walking_speed, 0.4);
  EXPECT_EQ(misses(), 0U);
}

TEST(Realm, TheSnapshotRateIsAnOption) {
  for (const int rate : {4, 20}) {
    detail::OpenRig<RealmServer> rig{{.clients = 2, .rtt = 100ms, .room = {.snapshot_rate = rate}}};
    rig.play_bots(10s);
    EXPECT_NEAR(static_cast<double>(rig.client().stats().snapshots), 10 * rate, 0.3 * rate + 1);
    EXPECT_EQ(rig.heal_and_converge().problem, "");
  }
}

TEST(Realm, ACrowdOfBotsConvergesOverABadLink) {
  detail::OpenRig<RealmServer> rig{
      {.clients = 16, .rtt = 300ms, .jitter = 40ms, .loss_percent = 15},
      {.glitch_interval_seconds = 10}};
  rig.play_bots(25s);
  EXPECT_EQ(rig.heal_and_converge().problem, "");
}

}  // namespace
}  // namespace realm
