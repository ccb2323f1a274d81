// Each limit on callers, against a server whose memory and time are capped.
#include <gmock/gmock.h>

#include <deque>

#include "camping.hpp"
#include "dots.hpp"

namespace tandem::detail::test {
namespace {

using testing::HasSubstr;

const std::string mallory = from("192.0.2.66");
const std::string ada = from("192.0.2.1");

struct Limits : testing::Test {
  void serve(const Arguments& settings) {
    site.emplace(data, behind_a_proxy(settings));
    site->limit_memory_and_time(rlim_t{128} << 20, 10);
  }
  /// Another address is served as ever.
  void TearDown() override {
    EXPECT_EQ(Camper(*site, {}, "", ada).laid(), 0);
    EXPECT_EQ(site->stop(), 0) << site->err();
  }

  RawClient& knock(const std::string& query, const std::string& caller = mallory) {
    RawClient& socket = sockets.emplace_back(site->port());
    EXPECT_EQ(socket.upgrade("/dots/ws" + query, caller).status, 101);
    return socket;
  }
  int status_of(const std::string& target, const std::string& caller = mallory) {
    return RawClient(site->port()).get(target, caller).status;
  }
  int refusals(const std::string& limit) {
    const std::string text = RawClient(site->port()).get("/metrics").body;
    const std::string series = "tandem_refusals_total{limit=\"" + limit + "\"} ";
    return std::stoi(text.substr(text.find(series) + series.size()));
  }

  ScratchFolder data;
  std::optional<CampSite> site;
  std::deque<RawClient> sockets;
};

TEST_F(Limits, ConnectionsOfOneAddress) {
  serve({"server.max_connections_per_address=3"});
  // IPv6 addresses count by their network.
  for (const char* last : {"1", "2", "3"}) knock("", from(std::string("2001:db8::") + last));
  EXPECT_THAT(knock("", from("2001:db8::4")).read_close(),
              HasSubstr("Too many connections come from your address"));
  EXPECT_EQ(refusals("connections_per_address"), 1);
  sockets.clear();
  EXPECT_TRUE(eventually([&] { return Camper(*site, {}, "", from("2001:db8::5")).playing(); }));
}

TEST_F(Limits, RoomsOfOneAddress) {
  serve({"server.max_rooms_per_address=2"});
  knock("?create");
  knock("?room=DEN");
  EXPECT_THAT(knock("?create").read_close(), HasSubstr("Too many rooms"));
  knock("?create", ada);
  EXPECT_TRUE(reaches(*site, "rooms", 3));
  EXPECT_EQ(refusals("rooms_per_address"), 1);
}

TEST_F(Limits, RequestsOfOneAddress) {
  serve({"server.requests_per_second=1"});
  for (int i = 0; i < 10; ++i) EXPECT_EQ(status_of("/healthz"), 200);
  int refused = 0;
  for (int i = 0; i < 2000; ++i) refused += status_of("/healthz") == 429 ? 1 : 0;
  EXPECT_GT(refused, 1900);
  EXPECT_EQ(refusals("requests"), refused);
}

TEST_F(Limits, GuessesOfRoomCodesGetNoAnswerEvenWhenTheyAreRight) {
  serve({"server.guesses_per_minute=1"});
  knock("?room=THEIRS", ada);
  knock("?room=MINE");
  EXPECT_THAT(knock("?join=WRONG").read_close(), HasSubstr("No room has the code"));
  for (const char* query : {"?join=THEIRS", "?room=THEIRS", "?join=WRONG"}) {
    EXPECT_THAT(knock(query).read_close(), HasSubstr("Too many wrong codes"));
  }
  knock("?join=MINE");
  EXPECT_EQ(refusals("guesses"), 3);
}

TEST_F(Limits, GuessesOfTheAdminTokenLikewise) {
  serve({"server.guesses_per_minute=1"});
  const std::string right = "/inspect/state?token=" + site->token();
  EXPECT_EQ(status_of("/inspect/state?token=a"), 401);
  EXPECT_EQ(status_of("/metrics?token=b"), 401);
  EXPECT_EQ(status_of(right), 429);
  EXPECT_EQ(status_of(right, ada), 200);
}

TEST_F(Limits, NewPlayersOfOneAddressButNotThoseWhoComeBack) {
  serve({"server.new_players_per_hour=2", "camp.hold_seconds=0"});
  ClientOptions known;
  for (int visit = 0; visit < 4; ++visit) {
    {
      Camper camper(*site, known, "", mallory);
      ASSERT_EQ(camper.laid(), 0);
      known = camper.again();
    }
    ASSERT_TRUE(eventually([&] { return site->state()["totals"]["players"] == 0; }) &&
                site->saves());
  }
  EXPECT_TRUE(Camper(*site, {}, "", mallory).playing());
  // A made-up token is no way round it.
  EXPECT_THAT(Camper(*site, {.resume = Resume{{1, 2}}}, "", mallory).ending(),
              HasSubstr("Too many new players"));
  EXPECT_EQ(refusals("new_players"), 1);
}

TEST_F(Limits, AFloodOfMessagesOrPingsEndsItsConnection) {
  serve({});
  for (const std::string& one :
       {frame(Opcode::text, "{}"), frame(Opcode::ping, ""), frame(Opcode::pong, "")}) {
    std::string batch;
    for (int i = 0; i < 1000; ++i) batch += one;
    RawClient& socket = knock("");
    EXPECT_TRUE(eventually([&] { return !socket.write(batch); }));
  }
  EXPECT_EQ(refusals("packets"), 3);
}

TEST_F(Limits, LongRequestsAndMessagesAreCounted) {
  serve({});
  EXPECT_EQ(status_of("/" + std::string(20'000, 'a')), 431);
  RawClient& socket = knock("");
  socket.write(frame(Opcode::binary, std::string(1201, 'a')));
  EXPECT_THAT(socket.read_close(), HasSubstr("at most 1200 bytes"));
  EXPECT_EQ(refusals("request_bytes") + refusals("packet_bytes"), 2);
}

TEST_F(Limits, ARuleThatThrowsOrOverfillsATableLeavesAReplayOfIt) {
  const auto replay_after = [this](const Arguments& settings, const std::string& cause) {
    std::filesystem::remove_all(data.path() + "/recordings");
    serve(settings);
    EXPECT_EQ(Bots(*site, 1).wait(), 1);
    EXPECT_TRUE(site->logs(cause));
    EXPECT_THAT(RawClient(site->port()).get("/metrics").body,
                HasSubstr("tandem_failed_rooms_total{game=\"dots\"} 1"));
    EXPECT_EQ(site->stop(), 0);
    Process replay(
        {"replay", std::filesystem::directory_iterator(data.path() + "/recordings")->path()});
    replay.wait();
    return replay.err();
  };
  EXPECT_THAT(replay_after({"dots.fail_on_a_step=true"}, "failed: moved"),
              testing::ContainsRegex("a rule throws at tick [0-9]+: moved"));
  EXPECT_THAT(replay_after({"dots.max_rows=50", "dots.sparks=51"}, "Spark has over 50 rows"),
              HasSubstr("the room failed: the table Spark"));
  serve({});
}

TEST_F(Limits, PagesCarryAContentSecurityPolicyAndTheInspectorCannotBeFramed) {
  serve({});
  const auto policy_of = [this](const std::string& target) {
    return RawClient(site->port()).get(target).headers["Content-Security-Policy"];
  };
  for (const char* page : {"/", "/dots/", "/inspect/"}) {
    EXPECT_THAT(policy_of(page), HasSubstr("script-src 'self' 'wasm-unsafe-eval';"));
  }
  EXPECT_THAT(policy_of("/inspect/"), HasSubstr("frame-ancestors 'self'"));
}

}  // namespace
}  // namespace tandem::detail::test
