// Holds the game to the workload's definition, so that Tandem and its peers do the same job.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include <tandem/sim/detail/simulation.hpp>

#include "server.hpp"

namespace swarm {
namespace {

std::vector<std::byte> bytes_of(const Options& options) {
  const auto bytes = std::as_bytes(std::span{&options, 1});
  return {bytes.begin(), bytes.end()};
}

/// The server's world, with no network around it.
class Workload {
 public:
  static constexpr int entities = 2000;
  static constexpr int players = 100;
  static constexpr int ticks = 400;

  struct Tally {
    int moves = 0;
    int replaced = 0;
  };

  explicit Workload(Motion motion, int view = 512) {
    world_.options = bytes_of({.entities = entities, .view = view, .motion = motion});
    detail::Arrivals everyone;
    for (std::uint16_t number = 1; number <= players; ++number) {
      everyone.joined.push_back({PlayerId{number}});
    }
    simulation_.step(world_, everyone);
  }

  Host host() { return Host{simulation_}; }

  /// Runs `ticks` ticks, and shows `observe` each entity before and after each that it survives.
  Tally run(const std::function<void(const Entity& was, const Entity& now)>& observe) {
    Tally tally;
    for (int tick = 0; tick < ticks; ++tick) {
      const detail::TableData before = world_.tables[Swarm::table_of<Entity>()];
      simulation_.step(world_, {});
      EXPECT_EQ(host().all<Entity>().size(), entities);
      const Rows<const Entity> earlier{before};
      for (const auto [id, owner, was] : earlier) {
        const Entity* now = host().find<Entity>(id);
        EXPECT_TRUE(now || !owner) << "a player's entity was replaced";
        ++(now ? tally.moves : tally.replaced);
        if (now) observe(was, *now);
      }
    }
    return tally;
  }

 private:
  detail::World world_{server_info<SwarmServer>().tables};
  detail::Simulation simulation_{server_info<SwarmServer>()};
};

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
  Workload{GetParam()}.run([&](const Entity& was, const Entity& now) {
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
  const auto tally = Workload{GetParam()}.run([&](const Entity& was, const Entity& now) {
    changed += was.health != now.health;
    EXPECT_EQ(was.team.value(), now.team.value());
  });
  const double chances = Workload::entities * Workload::ticks;
  EXPECT_NEAR(changed / chances, 0.01, 0.0002);
  EXPECT_NEAR(tally.replaced / chances, 0.001, 0.00002);
}

TEST(Straight, EntitiesTakeANewHeadingEveryTwoSecondsAndBounceOffTheEdge) {
  int turns = 0;
  int bounces = 0;
  int mirrored = 0;
  const auto tally = Workload{Motion::straight}.run([&](const Entity& was, const Entity& now) {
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
  EXPECT_NEAR(turns / static_cast<double>(tally.moves), 1.0 / 40, 0.001);
  EXPECT_GT(bounces, 1000);
  EXPECT_GT(mirrored, bounces * 0.9);  // Some take a new heading, or only graze the edge.
}

TEST(Curve, HeadingsTurnEvenlyByUpToFourStepsATick) {
  std::map<int, int> turns;
  const auto tally = Workload{Motion::curve}.run([&](const Entity& was, const Entity& now) {
    if (!at_edge(now)) ++turns[turned(was, now)];
  });
  EXPECT_EQ(turns.size(), 9);
  for (int steps = -4; steps <= 4; ++steps) {
    EXPECT_NEAR(turns[steps] / static_cast<double>(tally.moves), 1.0 / 9, 0.015) << steps;
  }
}

TEST(Curve, SpeedsChangeByUpToFourATick) {
  Workload workload{Motion::curve};
  const Id id = workload.host().all<Entity>()[0].id;
  int last = workload.host().find<Course>(id)->speed;
  std::set<int> changes;
  workload.run([&](const Entity& /*was*/, const Entity& now) {
    if (&now != workload.host().find<Entity>(id)) return;
    const int speed = workload.host().find<Course>(id)->speed;
    changes.insert(speed - std::exchange(last, speed));
  });
  EXPECT_EQ(changes, (std::set{-4, -3, -2, -1, 0, 1, 2, 3, 4}));
}

TEST(View, IsASquareAroundThePlayersOwnEntity) {
  Workload workload{Motion::straight};
  for (std::uint16_t number = 1; number <= Workload::players; ++number) {
    const Entity* own = workload.host().find<Entity>(PlayerId{number});
    ASSERT_NE(own, nullptr);
    const Interest seen = interest(workload.host(), PlayerId{number});
    EXPECT_EQ(seen.low, own->pos - (Vec{512, 512}));
    EXPECT_EQ(seen.high, own->pos + (Vec{512, 512}));
  }
}

TEST(View, IsEverythingForAViewOfZero) {
  Workload workload{Motion::straight, 0};
  EXPECT_EQ(interest(workload.host(), PlayerId{1}).high, Interest::everything().high);
}

}  // namespace
}  // namespace swarm
