#include <gtest/gtest.h>

#include <tandem/rig.hpp>

#include "physics.hpp"

namespace crates {

using CratesRig = Rig<CratesServer, Physics>;
constexpr double floor_y = pit_size.y / 2;

// Empties the pit but for one crate, and lets that fall.
Id lone_crate(CratesRig& rig) {
  Id crate;
  rig.run(1s);
  rig.arrange([&](Host& w) {
    w.destroy_all<Toy>();
    crate = w.spawn(Toy{Kind::crate, 40});
  });
  rig.run(2s);
  return crate;
}

TEST(Crates, ACrateFallsToTheFloor) {
  CratesRig rig{{.bots = 0}};
  const Id crate = lone_crate(rig);
  EXPECT_NEAR(rig.client().find<Toy>(crate)->pos.y, floor_y - 40, 3);
}

TEST(Crates, AHandLiftsACrateAndThrowsIt) {
  CratesRig rig{{.bots = 0}};
  const Id crate = lone_crate(rig);
  rig.client().hold({rig.find<Toy>(crate)->pos, true});
  rig.run(500ms);
  rig.client().hold({Vec{-300, 0}, true});
  rig.run(2s);
  EXPECT_LT(distance(rig.find<Toy>(crate)->pos, Vec{-300, 0}), 20);
  rig.client().hold({Vec{-100, 0}, true});
  rig.run(100ms);
  rig.client().hold({Vec{-100, 0}, false});
  rig.run(600ms);
  EXPECT_GT(rig.find<Toy>(crate)->pos.x, 0);
}

TEST(Crates, TheOldestToysMakeWayForNewOnes) {
  CratesRig rig{{.bots = 0}};
  const Id oldest = lone_crate(rig);
  for (std::size_t drop = 0; drop < most_toys; ++drop) rig.client().send(Drop{Kind::ball});
  rig.run(2s);
  EXPECT_EQ(rig.all<Toy>().size(), most_toys);
  EXPECT_EQ(rig.find<Toy>(oldest), nullptr);
}

TEST(Crates, EveryoneAgreesAfterABadNetwork) {
  CratesRig rig{{.clients = 4, .rtt = 150ms, .loss_percent = 10, .bots = 0}};
  rig.play_bots(15s);
  EXPECT_EQ(rig.client().all<Hand>().size(), 4U);
  const Verdict verdict = rig.heal_and_converge();
  EXPECT_TRUE(verdict) << verdict.problem;
}

}  // namespace crates
