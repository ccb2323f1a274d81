#include <gtest/gtest.h>

#include <tandem/rig/detail/open_rig.hpp>

#include "server.hpp"

namespace tumble {
namespace {

TEST(Bodies, AreTheSceneThatTheBenchmarkClaims) {
  detail::OpenRig<TumbleServer> rig{{.clients = 0}};
  rig.run(5s);
  const auto collisions = [&rig] {
    double sum = 0;
    for (const auto [id, owner, body] : rig.all<Dynamics>()) sum += body.collisions;
    return sum;
  };
  const double before = collisions();
  rig.after_each_tick([&rig] {
    for (const auto [id, owner, body] : rig.all<Dynamics>()) {
      ASSERT_NEAR(length(body.velocity), 5.5, 4.501);
      ASSERT_NEAR(length(body.spin), 3.5, 2.501);
      ASSERT_TRUE(within(body.pos, rig.all<Body>().find(id)->pos, 0.009));
      ASSERT_GT(std::abs(alignment(body.rotation, rig.all<Body>().find(id)->rotation)), 1 - 1e-6);
    }
  });
  rig.run(10s);
  ASSERT_EQ(rig.all<Body>().size(), 250U);
  EXPECT_NEAR((collisions() - before) / 250 / 10, 1, 0.15);
}

TEST(Bodies, TakeAtMostThreeBytesEach) {
  detail::OpenRig<TumbleServer> rig{{.check_every_snapshot = false}};
  rig.run(30s);
  const Report report = rig.report();
  EXPECT_NEAR(report.visible_rows, 250, 1);
  EXPECT_LE(report.bytes_down_per_client_s / tick_rate / 250, 3);
  EXPECT_TRUE(rig.heal_and_converge());
}

}  // namespace
}  // namespace tumble
