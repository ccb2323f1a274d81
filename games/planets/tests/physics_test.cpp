#include <set>

#include "stage.hpp"

namespace planets {
namespace {

TEST(Creation, AWorldHasAGiantAndSmallerPlanetsWellApart) {
  std::set<std::size_t> counts;
  std::set<int> worths;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    const Creation world = create(random);
    counts.insert(world.planets.size() - 1);
    ASSERT_EQ(Vec{world.planets[0].pos}, Vec{});
    ASSERT_GT(2 * world.planets[0].radius, 1800);
    ASSERT_NEAR(world.lamps.size(), world.planets.size(), 1);

    for (const Planet& planet : world.planets) {
      worths.insert(planet.worth);
      double total = 0;
      for (const Vec corner : planet.corners) total += length(corner);
      ASSERT_NEAR(total / 7, planet.radius, 1.5);
      ASSERT_LE(length(planet.pos) + planet.radius, world_radius + 2);
      if (&planet != world.planets.data()) {
        ASSERT_NEAR(2 * planet.radius, 950, 650);
      }
      const Shape shape = shape_of(planet);
      for (const Lamp& lamp : world.lamps) ASSERT_GT(shape.distance(lamp.pos), 150);
      for (const Planet& other : world.planets) {
        if (&other == &planet) continue;
        ASSERT_TRUE(other.radius <= planet.radius || other.worth >= planet.worth);
        for (const Vec corner : other.corners) ASSERT_GT(shape.distance(other.pos + corner), 500);
      }
    }
  }
  EXPECT_EQ(counts, (std::set<std::size_t>{6, 7, 8, 9, 10}));
  EXPECT_EQ(worths, (std::set<int>{1, 2, 3, 4}));
}

TEST(Gravity, FollowsItsFormulaWithinItsLimits) {
  EXPECT_DOUBLE_EQ(pull_at(200), 35'000);
  EXPECT_NEAR(pull_at(500), 5000 * (std::pow(1.6, 1.5) - 1), 1e-6);
  EXPECT_EQ(pull_at(800), 0);
  EXPECT_EQ(pull_at(3000), 0);
  for (const double height : {100.0, 0.0, -50.0}) EXPECT_EQ(pull_at(height), 50'000);
}

TEST(Movement, ThrustGives450AndDragBringsRest) {
  Stage stage{1};
  stage.client().hold({.move = {0, 1}});
  stage.run(2s);
  const Vec before = stage.character(0).pos;
  stage.run(1s);
  EXPECT_NEAR(distance(stage.character(0).pos, before), 450, 5);

  stage.client().hold({});
  stage.run(2s);
  const Vec at_rest = stage.character(0).pos;
  stage.run(1s);
  EXPECT_EQ(Vec{stage.character(0).pos}, at_rest);
}

TEST(Movement, TheEdgeOfTheWorldHoldsOneIn) {
  Stage stage{1};
  stage.client().hold({.move = {1, 0}});
  stage.run(20s);
  EXPECT_NEAR(length(stage.character(0).pos), edge_radius + 400, 10);
}

TEST(Movement, ACharacterFallsLandsOnItsFeetAndStandsStill) {
  Stage stage{1};
  stage.put(0, {0, 700});
  stage.arrange([&](Host& w) { w.edit<Character>(stage.player(0))->up = -maths::pi / 2; });
  stage.run(6s);
  const Character landed = stage.character(0);
  const Shape ground = shape_of(stage.all<Planet>()[0].row);
  EXPECT_TRUE(landed.grounded);
  EXPECT_GT(ground.distance(landed.pos), 70);
  EXPECT_LT(ground.distance(body_of(landed)[1].centre), body::foot_radius + 8);
  stage.run(5s);
  EXPECT_LT(distance(stage.character(0).pos, landed.pos), 2);
}

TEST(Movement, ItWalksRightRoundAPlanetFeetDown) {
  Stage stage{1};
  stage.land(0, 0);
  stage.run(500ms);
  stage.client().play([&] { return Input{.move = perpendicular(unit(stage.character(0).pos))}; });
  const Shape ground = shape_of(stage.all<Planet>()[0].row);
  double turned = 0;
  Vec previous = stage.character(0).pos;
  stage.after_each_tick([&] {
    const Character walker = stage.character(0);
    ASSERT_TRUE(walker.grounded);
    ASSERT_GT(dot(direction(walker.up), ground.normal(walker.pos)), 0.9);
    turned += std::asin(cross(unit(previous), unit(walker.pos)));
    previous = walker.pos;
  });
  stage.run(7s);
  EXPECT_GT(turned, maths::tau);
}

TEST(Movement, ASurfaceHoldsThroughANudgeButNotASteadyPush) {
  Stage stage{1};
  stage.land(0, 1);
  stage.run(1s);
  const Vec up = direction(stage.character(0).up);
  stage.client().hold({.move = up});
  stage.run(120ms);
  stage.client().hold({});
  EXPECT_FALSE(stage.run_until([&] { return !stage.character(0).grounded; }, 1s));
  stage.client().hold({.move = up});
  stage.run(4s);
  EXPECT_GT(length(stage.character(0).pos), Stage::planet_radius + gravity::reach);
}

TEST(Movement, ALeapCostsEnergyAndNeedsASurface) {
  Stage stage{1};
  stage.client().hold({.leap = true});
  stage.run(500ms);
  EXPECT_EQ(stage.character(0).leaps.since({}), 0);

  stage.client().hold({});
  stage.land(0, 2);
  stage.run(1s);
  const double height = length(stage.character(0).pos);
  stage.client().hold({.leap = true});
  ASSERT_TRUE(stage.run_until([&] { return !stage.character(0).grounded; }, 200ms));
  EXPECT_NEAR(stage.character(0).inner.energy, 80 - 32, 0.5);
  stage.run(600ms);
  EXPECT_GT(length(stage.character(0).pos), height + 300);
  EXPECT_EQ(stage.character(0).inner.energy, 80);
  stage.run(20s);
  EXPECT_TRUE(stage.character(0).grounded);
  EXPECT_EQ(stage.character(0).leaps.since({}), 1) << "a held key leaps once";
}

TEST(Movement, CharactersMakeRoomForEachOther) {
  Stage stage{2};
  stage.put(1, Stage::open_space + Vec{10, 0});
  stage.run(2s);
  EXPECT_GT(distance(stage.character(0).pos, stage.character(1).pos), 95);
}

/// By winding, with no distance function.
bool inside(const Planet& planet, Vec at) {
  for (std::size_t i = 0; i < planet.corners.size(); ++i) {
    const Vec from = planet.pos + planet.corners[i];
    const Vec to = planet.pos + planet.corners[(i + 1) % planet.corners.size()];
    if (cross(to - from, at - from) < 0) return false;
  }
  return true;
}

TEST(Collision, TenThousandShotsNeverTunnel) {
  Stage stage{1};
  Random random{5};
  int bounced = 0;
  stage.after_each_tick([&] {
    for (const auto [id, owner, shot] : stage.all<Shot>()) {
      ASSERT_FALSE(inside(stage.all<Planet>()[0].row, shot.pos));
    }
  });
  for (int round = 0; round < 100; ++round) {
    const Planet planet = creation::heptagon({}, random.real(150, 600), random);
    stage.put(0, {0, planet.radius * 1.2 + 100});
    stage.arrange([&](Host& w) {
      w.destroy_all<Planet, Shot>();
      spawn_world(w, {.planets = {planet}});
      for (int i = 0; i < 100; ++i) {
        // From the side that the shooter can see, at a corner or anywhere else on the planet.
        const Vec from = direction(random.real(0.2, 2.9)) * (planet.radius * 1.2 + 40);
        const Vec corner = planet.corners[static_cast<std::size_t>(random.integer(0, 6))];
        const Vec target = corner * (i % 2 == 0 ? 0.99 : random.real());
        w.spawn(stage.player(0), Shot{.pos = from,
                                      .heading = angle_of(target - from),
                                      .damage = 80,
                                      .team = stage.team(0)});
      }
    });
    std::set<Id> seen_to_bounce;
    stage.run_until(
        [&] {
          for (const auto [id, owner, shot] : stage.all<Shot>()) {
            if (shot.bounces > 0) seen_to_bounce.insert(id);
          }
          return seen_to_bounce.size() == 100;
        },
        500ms);
    bounced += static_cast<int>(seen_to_bounce.size());
    stage.run(50ms);
  }
  EXPECT_EQ(bounced, 10'000);
}

TEST(Collision, NobodyGetsIntoAPlanetInPlay) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    detail::OpenRig<PlanetsServer> rig{{.seed = seed, .clients = 6}};
    double deepest = 0;
    int grounded = 0;
    rig.after_each_tick([&] {
      const Cluster cluster{rig.all<Planet>()};
      for (const auto [id, owner, character] : rig.all<Character>()) {
        grounded += character.grounded ? 1 : 0;
        for (const Circle& part : body_of(character)) {
          const double gap = cluster.ground().nearest(part.centre, part.radius).distance;
          deepest = std::max(deepest, part.radius - gap);
        }
      }
    });
    rig.play_random_inputs(40s);
    EXPECT_LT(deepest, 1) << "seed " << seed;
    EXPECT_GT(grounded, 8000);
  }
}

TEST(Collision, ACharacterThatIsPutInsideAPlanetComesOut) {
  Stage stage{1};
  const Planet planet = stage.all<Planet>()[0].row;
  Random random{2};
  for (int i = 0; i < 200; ++i) {
    stage.put(0, i == 0 ? Vec{} : creation::point_within(planet.radius, random));
    stage.run(50ms);
    for (const Circle& part : body_of(stage.character(0))) {
      ASSERT_GT(shape_of(planet).distance(part.centre), part.radius - 1) << i;
    }
  }
}

}  // namespace
}  // namespace planets
