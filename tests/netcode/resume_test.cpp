#include "arena.hpp"

namespace arena {
namespace {

using OwnArena = Arena<Predict::owned>;

/// Its walker stays when a player leaves, and counts their joins.
void join(Host& w, Joined joined) {
  if (auto* walker = w.edit<Walker>(joined.player)) {
    ++walker->hits;
  } else {
    w.spawn(joined.player, Walker{.hits = 1});
  }
}

using KeepingRig = detail::OpenRig<Server<Host, tandem::Rules<join, OwnArena::answer>>>;

detail::Resume resume_of(const detail::OpenRigClient<OwnArena::Game>& client,
                         bool take_over = true) {
  return {client.client().resume_token(), take_over};
}

TEST(Resume, ATokenGivesBackTheSamePlayer) {
  KeepingRig rig{{.clients = 2, .rtt = 100ms, .loss_percent = 20, .room = {.code = "K7RWX2"}}};
  rig.run(2s);
  const auto first = rig.client(0);
  EXPECT_EQ(first.client().room_code(), "K7RWX2");
  EXPECT_NE(first.client().resume_token(), rig.client(1).client().resume_token());
  rig.client(0).leave();
  rig.run(1min);

  const auto stranger = rig.join();
  const auto back = rig.join({.resume = resume_of(first, false)});
  rig.run(2s);
  EXPECT_EQ(back.player(), first.player());
  EXPECT_EQ(stranger.player().number, 3);
  EXPECT_EQ(rig.all<Walker>().find(back.player())->hits, 2);
  EXPECT_CONVERGES(rig);
}

TEST(Resume, AWrongTokenGivesANewPlayer) {
  KeepingRig rig;
  rig.run(1s);
  detail::Resume forged = resume_of(rig.client());
  forged.token[1] ^= 1;
  const auto other = rig.join({.resume = forged});
  rig.run(1s);
  EXPECT_EQ(other.player().number, 2);
  EXPECT_EQ(rig.client(0).client().status(), ClientStatus::playing);
}

TEST(Resume, ATokenLapsesOnceItsNumberHasGoneToAnother) {
  ArenaRig rig;
  rig.run(1s);
  rig.client().leave();
  rig.run(6s);
  const auto heir = rig.join();
  rig.run(1s);
  const auto late = rig.join({.resume = resume_of(rig.client(0))});
  rig.run(1s);
  EXPECT_EQ(heir.player(), rig.client(0).player());
  EXPECT_EQ(heir.client().status(), ClientStatus::playing);
  EXPECT_EQ(late.player().number, 2);
}

TEST(Resume, OneThatDoesNotTakeOverLeavesAConnectedPlayerAlone) {
  KeepingRig rig;
  rig.run(1s);
  const auto second = rig.join({.resume = resume_of(rig.client(), false)});
  rig.run(1s);
  EXPECT_EQ(second.player().number, 2);
  EXPECT_EQ(rig.room().stats().humans, 2);
}

TEST(Faults, RefreshingTwiceBeforeTheOldConnectionDiesLeavesOneSeat) {
  ArenaRig rig{{.rtt = 100ms, .room = {.seats = 1}}};
  rig.run(1s);
  const Id avatar = rig.all<Walker>()[0].id;
  rig.client(0).freeze(1min);
  rig.join({.resume = resume_of(rig.client(0))});
  auto last = rig.join({.resume = resume_of(rig.client(0))});
  rig.run(1s);
  rig.client(0).drop(1h);
  last.hold({.move = Vec{1, 0}});
  rig.run(1s);

  EXPECT_EQ(rig.client(1).client().ending(), Ending::dismissed);
  EXPECT_EQ(last.client().status(), ClientStatus::playing);
  EXPECT_EQ(rig.room().stats().humans, 1);
  ASSERT_EQ(rig.all<Walker>().size(), 1U);
  EXPECT_EQ(rig.all<Walker>()[0].id, avatar);
  EXPECT_GT(rig.all<Walker>()[0].row.pos.x, 50);
}

}  // namespace
}  // namespace arena
