// What shows hidden state: /metrics, /inspect/ and the log.
#include <sstream>

#include "dots.hpp"

namespace tandem::detail::test {
namespace {

using testing::HasSubstr;

Reply get(const ServerProcess& server, const std::string& target, const std::string& headers = "") {
  return RawClient(server.port()).get(target, headers);
}

Json inspect(const ServerProcess& server, const std::string& route) {
  return Json::parse(
      get(server, "/inspect/" + route, "Authorization: Bearer " + server.token() + "\r\n").body);
}

TEST(Admin, EveryRouteWantsTheTokenButMetricsFromThisMachine) {
  const ServerProcess server;
  Bots bots(server, 1, {"--room", "A"});
  ASSERT_TRUE(bots.playing());
  std::string wrong = server.token();
  wrong.back() ^= 1;
  for (const std::string route :
       {"?", "state?", "recordings?", "world?game=dots&room=A&", "replay?game=dots&room=A&"}) {
    const std::string target = "/inspect/" + route;
    EXPECT_EQ(get(server, target).status, 401) << route;
    EXPECT_EQ(get(server, target + "token=").status, 401) << route;
    EXPECT_EQ(get(server, target, "Authorization: Bearer " + wrong + "\r\n").status, 401) << route;
    EXPECT_EQ(get(server, target + "token=" + server.token()).status, 200) << route;
  }
  EXPECT_EQ(get(server, "/inspect/recording?name=x").status, 401);

  EXPECT_EQ(get(server, "/metrics").status, 200);
  for (const char* proxied :
       {"X-Forwarded-For: 127.0.0.1\r\n", "Forwarded: for=a\r\n", "Via: 1.1 a\r\n"}) {
    EXPECT_EQ(get(server, "/metrics", proxied).status, 401) << proxied;
    EXPECT_EQ(get(server, "/metrics?token=" + server.token(), proxied).status, 200);
  }
  // A page whose name has been made to lead to loopback.
  RawClient rebound(server.port());
  rebound.write("GET /metrics HTTP/1.1\r\nHost: elsewhere.example\r\n\r\n");
  EXPECT_EQ(rebound.read_reply().status, 401);
  EXPECT_NE(server.token(), ServerProcess().token());
}

TEST(Admin, TheTokenCanComeFromAFile) {
  const ScratchFile file("a-token_of-16-or-more\r\n");
  const ServerProcess server({"--set", "server.admin_token_file=" + file.path()});
  EXPECT_EQ(get(server, "/inspect/state?token=a-token_of-16-or-more").status, 200);

  const ScratchFile brief("short");
  Process refused({"serve", "--port", "0", "--set", "server.admin_token_file=" + brief.path()});
  EXPECT_EQ(refused.wait(), 2);
  EXPECT_THAT(refused.err(), HasSubstr("an admin token has 16 to 200"));
}

TEST(Admin, TheInspectorGivesRoomsTrafficAndTablesAndNothingOutsideItsFolder) {
  const ServerProcess server({"--set", "dots.sparks=300", "--set", "dots.mood=wild"});
  Bots bots(server, 2, {"--room", "A"});
  ASSERT_TRUE(bots.playing());
  const auto sparks = [](const Json& state) {
    for (const Json& each : state["traffic"]["fields"]) {
      if (each["table"] == "Spark" && each["field"] == "pos") return each["bytes"].get<double>();
    }
    return 0.0;
  };
  Json state;
  ASSERT_TRUE(eventually([&] { return sparks(state = inspect(server, "state")) > 50'000; }));
  EXPECT_LT(sparks(state), state["traffic"]["bytes"]);
  EXPECT_EQ(state["game"], "dots");
  EXPECT_EQ(state["rooms"][0]["room"], "A");
  EXPECT_EQ(state["rooms"][0]["players"].size(), 2U);

  const Json table = inspect(server, "world?game=dots&room=a")["tables"][3];
  EXPECT_EQ(table["name"], "Spark");
  EXPECT_EQ(table["size"], 300);
  EXPECT_EQ(table["rows"].size(), 200U);
  for (const char* route :
       {"world?game=dots&room=B", "state?game=none", "replay?miss=999999", "other",
        "recording?name=..%2F..%2Fetc%2Fpasswd", "recording?name=%2Fetc%2Fpasswd"}) {
    EXPECT_EQ(get(server, std::string("/inspect/") + route,
                  "Authorization: Bearer " + server.token() + "\r\n")
                  .status,
              404)
        << route;
  }
}

TEST(Log, AsJsonHasAnObjectOnEveryLineWithTheRoomsFields) {
  ServerProcess server({"--log", "json", "--set", "dots.fail_at_players=2"});
  Bots(server, 2, {"--room", "A"}).wait();
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0);
  std::vector<std::string> events;
  std::istringstream lines(server.err());
  for (std::string line; std::getline(lines, line);) {
    const Json entry = Json::parse(line);
    EXPECT_THAT(entry.at("time").get<std::string>(),
                testing::MatchesRegex("20..-..-..T..:..:..\\....Z"));
    if (!entry.contains("event")) continue;
    events.push_back(entry["event"].get<std::string>() + " " + entry["level"].get<std::string>());
    EXPECT_EQ(entry.at("game"), "dots");
    EXPECT_EQ(entry.at("room"), "A");
  }
  EXPECT_THAT(events,
              testing::IsSupersetOf({"room_opened info", "room_failed error", "room_closed info"}));

  Process failing({"replay", "--log", "json", "no \"such\" file"});
  EXPECT_EQ(failing.wait(), 1);
  EXPECT_THAT(Json::parse(failing.err())["message"].get<std::string>(),
              HasSubstr("no \"such\" file"));
}

}  // namespace
}  // namespace tandem::detail::test
