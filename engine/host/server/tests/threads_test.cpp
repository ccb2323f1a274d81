// A server whose ticks are slow enough for it to share them out.
#include "camping.hpp"
#include "dots.hpp"

namespace tandem::detail::test {
namespace {

TEST(Threads, ManyRoomsTickAtOnceBesideAWorldThatLosesNothing) {
  const ScratchFolder data;
  ClientOptions returning;
  {
    CampSite site(data, {"--threads", "3", "--set", "dots.tick_ms=2", "--set", "dots.record=true"});
    Camper guest(site);
    const std::ptrdiff_t before = site.threads();
    // More rooms than a tick has moments to begin at.
    Bots bots(site, 16, {"--rooms", "8"});
    ASSERT_TRUE(guest.play_until([&] { return site.threads() > before; }));
    guest.lay(5);
    ASSERT_TRUE(site.saves());
    returning = guest.again();
    ASSERT_TRUE(plays_on(site));
    expect_shared_keys(bots.stop());
    site.signal(SIGKILL);
  }
  const CampSite site(data);
  EXPECT_EQ(Camper(site, returning).laid(), 5);
}

TEST(Threads, ACrowdedRoomSharesOutItsViewers) {
  const ServerProcess server({"--threads", "2", "--set", "dots.tick_ms=15", "--set",
                              "dots.seats=40", "--set", "dots.sparks=5", "--set",
                              "dots.mood=wild"});
  const std::ptrdiff_t before = server.threads();
  Bots bots(server, 34);
  ASSERT_TRUE(reaches(server, "players", 34));
  EXPECT_TRUE(eventually([&] { return server.threads() > before; }));
  ASSERT_TRUE(plays_on(server));
  const Json report = bots.stop();
  expect_shared_keys(report);
  EXPECT_EQ(report.at("dropped"), 0);
}

TEST(Threads, ARuleThatThrowsOnAnyOfThemEndsOnlyItsRoom) {
  const ServerProcess server(
      {"--threads", "2", "--set", "dots.tick_ms=2", "--set", "dots.fail_at_players=2"});
  const std::ptrdiff_t before = server.threads();
  const Bots bots(server, 8, {"--rooms", "8"});
  ASSERT_TRUE(reaches(server, "players", 8));
  ASSERT_TRUE(eventually([&] { return server.threads() > before; }));
  const Bots second(server, 1, {"--room", "bots-3"});
  EXPECT_TRUE(eventually([&] { return server.err().find("too many") != std::string::npos; }));
  EXPECT_TRUE(reaches(server, "players", 7));
  EXPECT_TRUE(plays_on(server));
}

}  // namespace
}  // namespace tandem::detail::test
