#include <deque>

#include "dots.hpp"

namespace tandem::detail::test {
namespace {

using testing::HasSubstr;

const Arguments over_udp{"--transport", "udp"};

bool has_udp_peers(const ServerProcess& server, int count) {
  return eventually([&] {
    const Json port = state_of(server)["datagrams"];
    return port["udp"] == count && port["opening"] == 0;
  });
}

TEST(Transports, BotsOnEitherShareARoomAndASecondConnectionTakesNoSeat) {
  const ServerProcess server({"--set", "dots.seats=4", "--set", "server.max_connections=4"});
  Bots streams(server, 2);
  ASSERT_TRUE(streams.playing());
  Bots datagrams(server, 2, over_udp);
  ASSERT_TRUE(has_udp_peers(server, 2));
  ASSERT_TRUE(plays_on(server));
  EXPECT_EQ(total(server, "rooms"), 1);
  EXPECT_EQ(total(server, "players"), 4);
  const Json report = datagrams.stop();
  expect_shared_keys(report);
  EXPECT_EQ(report.at("transports"), Json({{"udp", 2}}));
  EXPECT_EQ(streams.stop().at("transports"), Json({{"ws", 2}}));
  EXPECT_TRUE(has_udp_peers(server, 0));
  EXPECT_TRUE(reaches(server, "players", 0));
}

TEST(Transports, ABotPlaysOnTheWebSocketIfThereAreNoDatagramsOrTheyGoNowhere) {
  // Its own port for UDP, which nothing answers.
  const ServerProcess deaf({"--set", "server.datagrams=false"});
  const std::string nowhere = "server.public_address=127.0.0.1:" + std::to_string(deaf.port());
  const ServerProcess misled({"--set", nowhere});
  for (const ServerProcess* server : {&deaf, &misled}) {
    Bots bot(*server, 1, over_udp);
    ASSERT_TRUE(bot.playing() && plays_on(*server));
    EXPECT_EQ(bot.stop().at("transports"), Json({{"ws", 1}}));
  }
  EXPECT_TRUE(state_of(deaf)["datagrams"].is_null());
}

TEST(Continuity, AKilledClientsSeatIsHeldAndKeepsItsRoomOpen) {
  const ServerProcess server({"--set", "dots.hold_seconds=600", "--set", "dots.seats=1", "--set",
                              "server.empty_private_room_seconds=0"});
  Bots killed(server, 1, {"--room", "a"});
  ASSERT_TRUE(killed.playing() && plays_on(server));
  killed.signal(SIGKILL);
  ASSERT_TRUE(reaches(server, "away", 1));
  Bots late(server, 1, {"--room", "a"});
  EXPECT_EQ(late.wait(), 1);
  EXPECT_THAT(late.err(), HasSubstr("The room is full."));
  EXPECT_EQ(total(server, "players"), 1);
  EXPECT_TRUE(reaches(server, "drops", 1));
}

TEST(Continuity, ConnectionsThatFallSilentEndAndThenTheHoldRunsOut) {
  const ServerProcess server(
      {"--set", "dots.hold_seconds=0.2", "--set", "server.empty_room_seconds=0"});
  Bots frozen(server, 1, over_udp);
  ASSERT_TRUE(has_udp_peers(server, 1) && plays_on(server));
  frozen.signal(SIGSTOP);
  ASSERT_TRUE(reaches(server, "rooms", 0));
  EXPECT_TRUE(has_udp_peers(server, 0));

  frozen.signal(SIGCONT);
  ASSERT_TRUE(has_udp_peers(server, 1) && plays_on(server));
  frozen.signal(SIGINT);
  EXPECT_EQ(frozen.wait(), 1);
  EXPECT_EQ(frozen.report().at("dropped"), 1);
  EXPECT_EQ(frozen.report().at("rejoined"), 1);
}

TEST(Continuity, BotsComeBackToTheirRoomsWhenTheServerDoes) {
  // With a fixed seed, too, the new rooms must not take old tokens for their own.
  ServerProcess first({"--set", "dots.seed=1"});
  Bots in_public(first, 2, over_udp);
  Bots friends(first, 2, {"--room", "ours"});
  ASSERT_TRUE(has_udp_peers(first, 2) && friends.playing());
  first.signal(SIGTERM);
  ASSERT_EQ(first.wait(), 0);

  const ServerProcess second({"--set", "dots.seed=1", "--port", std::to_string(first.port())});
  ASSERT_TRUE(reaches(second, "players", 4) && has_udp_peers(second, 2) && plays_on(second));
  EXPECT_EQ(total(second, "rooms"), 2);
  EXPECT_EQ(dots_of(second)["rooms"].size(), 1U);
  EXPECT_THAT(second.err(), HasSubstr("room OURS opened"));
  for (Bots* bots : {&in_public, &friends}) {
    const Json report = bots->stop();
    expect_shared_keys(report);
    EXPECT_EQ(report.at("rejoined"), 2);
  }
}

TEST(Origins, OnlyTheServersOwnPagesAndListedOnesMayPlayButAnyMayWatch) {
  const ServerProcess server({"--set", R"(server.origins=["https://portal.example"])"});
  const auto status = [&](const std::string& target, const std::string& headers) {
    return RawClient(server.port()).upgrade(target, headers).status;
  };
  EXPECT_EQ(status("/dots/ws", "Origin: http://127.0.0.1\r\n"), 101);
  EXPECT_EQ(status("/dots/ws", "Origin: https://portal.example\r\n"), 101);
  EXPECT_EQ(status("/dots/ws", "Origin: https://other.example\r\n"), 403);
  EXPECT_EQ(
      status("/dots/ws", "Origin: https://other.example\r\nX-Forwarded-Host: other.example\r\n"),
      403);
  EXPECT_EQ(status("/state/ws", "Origin: https://other.example\r\n"), 101);
}

TEST(Churn, AThousandPlayersAndAThousandHalfOpenSocketsLeaveNoDescriptor) {
  const ServerProcess server(
      {"--set", "server.handshake_seconds=2", "--set", "server.empty_room_seconds=0"});
  // The first WebSocket opens a few that last.
  RawClient lasting(server.port());
  lasting.upgrade("/state/ws");
  const auto descriptors = server.descriptors();
  for (int wave = 0; wave < 10; ++wave) {
    std::deque<RawClient> stalled;
    for (int i = 0; i < 100; ++i)
      stalled.emplace_back(server.port()).write("GET /dots/ws HTTP/1.1\r\n");
    Bots bots(server, 100, over_udp);
    ASSERT_TRUE(has_udp_peers(server, 100));
    bots.stop();
    ASSERT_TRUE(has_udp_peers(server, 0));
    if (wave == 9) {
      EXPECT_TRUE(eventually([&] { return server.descriptors() <= descriptors; }));
    }
  }
  EXPECT_TRUE(reaches(server, "rooms", 0));
}

}  // namespace
}  // namespace tandem::detail::test
