// Holds the game to the workload's definition, so that Tandem and its peers do the same job.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <set>

#include <tandem/rig/detail/open_rig.hpp>

#include "server.hpp"

namespace swarm {
namespace {

constexpr int population = 2000;

struct State : Entity {
  int speed = 0;
  PlayerId owner;
};

/// Counted over all entities and ticks.
struct Tally {
  double moves = 0;
  double replaced = 0;
};

std::map<Id, State> states_in(detail::OpenRig<SwarmServer>& rig) {
  std::map<Id, State> states;
  for (const auto [id, owner, entity] : rig.all<Entity>()) {
    states[id] = {entity, rig.all<Course>().find(id)->speed, owner};
  }
  return states;
}

/// Runs 20 seconds, and shows `observe` each entity before and after each tick that it survives.
Tally watch(Motion motion, const std::function<void(const State& was, const State& now)>& observe) {
  detail::OpenRig<SwarmServer> rig{{.clients = 8},
                                   {.entities = population, .view = 64, .motion = motion}};
  rig.run(1s);
  Tally tally;
  std::map<Id, State> before = states_in(rig);
  rig.after_each_tick([&] {
    std::map<Id, State> after = states_in(rig);
    EXPECT_EQ(after.size(), population);
    for (const auto& [id, was] : before) {
      if (const auto now = after.find(id); now != after.end()) {
        ++tally.moves;
        observe(was, now->second);
      } else {
        ++tally.replaced;
        EXPECT_FALSE(was.owner) << "a player's entity was replaced";
      }
    }
    before = std::move(after);
  });
  rig.run(20s);
  return tally;
}

bool at_edge(const Entity& entity) { return entity.pos.x.at_limit() || entity.pos.y.at_limit(); }

/// In steps of heading, the short way round.
int turned(const Entity& was, const Entity& now) {
  return static_cast<std::int8_t>(now.heading.steps() - was.heading.steps());
}

class EitherMotion : public testing::TestWithParam<Motion> {};
INSTANTIATE_TEST_SUITE_P(Swarm, EitherMotion, testing::Values(Motion::straight, Motion::curve),
                         [](const auto& motion) {
                           return motion.index == 0 ? "straight" : "curve";
                         });

TEST_P(EitherMotion, EntitiesFollowTheirHeadingAt40To200UnitsASecond) {
  double slowest = 1e9;
  double fastest = 0;
  double widest = 0;
  watch(GetParam(), [&](const Entity& was, const Entity& now) {
    if (at_edge(now)) return;
    const Vec stride = now.pos - was.pos;
    const double speed = dot(stride, direction(was.heading)) * 20;
    slowest = std::min(slowest, speed);
    fastest = std::max(fastest, speed);
    widest = std::max(widest, std::abs(cross(stride, direction(was.heading))));
  });
  constexpr double rounding = 1.42 / 16;
  EXPECT_NEAR(slowest, 40, rounding * 20);
  EXPECT_NEAR(fastest, 200, rounding * 20);
  EXPECT_LE(widest, rounding);
}

TEST_P(EitherMotion, EachTickOnePercentChangeHealthAndATenthOfThatAreReplaced) {
  int changed = 0;
  const auto tally = watch(GetParam(), [&](const Entity& was, const Entity& now) {
    changed += was.health != now.health;
    EXPECT_EQ(was.team.value(), now.team.value());
  });
  const double chances = tally.moves + tally.replaced;
  EXPECT_NEAR(changed / chances, 0.01, 0.0002);
  EXPECT_NEAR(tally.replaced / chances, 0.001, 0.00002);
}

TEST(Straight, EntitiesTakeANewHeadingEveryTwoSecondsAndBounceOffTheEdge) {
  int turns = 0;
  int bounces = 0;
  int mirrored = 0;
  const auto tally = watch(Motion::straight, [&](const Entity& was, const Entity& now) {
    if (!at_edge(now)) {
      turns += turned(was, now) != 0;
      return;
    }
    Vec expected = direction(was.heading);
    if (now.pos.x.at_limit()) expected.x = -expected.x;
    if (now.pos.y.at_limit()) expected.y = -expected.y;
    ++bounces;
    mirrored += within(direction(now.heading), expected, 1e-9);
  });
  EXPECT_NEAR(turns / tally.moves, 1.0 / 40, 0.001);
  EXPECT_GT(bounces, 1000);
  EXPECT_GT(mirrored, bounces * 0.9);  // Some take a new heading, or only graze the edge.
}

TEST(Curve, HeadingsTurnEvenlyByUpToFourStepsATick) {
  std::map<int, int> turns;
  const auto tally = watch(Motion::curve, [&](const Entity& was, const Entity& now) {
    if (!at_edge(now)) ++turns[turned(was, now)];
  });
  EXPECT_EQ(turns.size(), 9);
  for (int steps = -4; steps <= 4; ++steps) {
    EXPECT_NEAR(turns[steps] / tally.moves, 1.0 / 9, 0.015) << steps;
  }
}

TEST(Curve, SpeedsChangeByUpToFourATick) {
  std::set<int> changes;
  watch(Motion::curve,
        [&](const State& was, const State& now) { changes.insert(now.speed - was.speed); });
  EXPECT_EQ(changes, (std::set{-4, -3, -2, -1, 0, 1, 2, 3, 4}));
}

TEST_P(EitherMotion, ClientsConvergeThroughABadNetwork) {
  detail::OpenRig<SwarmServer> rig{{.clients = 8, .rtt = 200ms, .jitter = 30ms, .loss_percent = 15},
                                   {.entities = population, .view = 512, .motion = GetParam()}};
  rig.play_bots(20s);
  const Verdict converged = rig.heal_and_converge();
  EXPECT_TRUE(converged) << converged.problem;
}

TEST(Client, SeesExactlyTheSquareAroundItsOwnEntity) {
  detail::OpenRig<SwarmServer> rig{{.clients = 8}, {.entities = population, .view = 512}};
  rig.run(3025ms);  // Between two ticks, so the newest snapshot has arrived.
  for (std::size_t i = 0; i < 8; ++i) {
    const Entity* own = rig.all<Entity>().find(rig.client(i).player());
    ASSERT_NE(own, nullptr);
    for (const auto [id, owner, entity] : rig.all<Entity>()) {
      const Vec offset = entity.pos - own->pos;
      const bool inside = std::abs(offset.x) <= 512 && std::abs(offset.y) <= 512;
      EXPECT_EQ(rig.client(i).all<Entity>().find(id) != nullptr, inside);
    }
  }
}

TEST(Client, SeesEverythingWithAViewOfZero) {
  detail::OpenRig<SwarmServer> rig{{}, {.entities = 300, .view = 0}};
  rig.run(2s);
  EXPECT_EQ(rig.client().all<Entity>().size(), 300);
}

}  // namespace
}  // namespace swarm
