#include "dots.hpp"

namespace tandem::detail::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Routes, ServePagesHealthAndState) {
  const ServerProcess server({"--set", "server.name=Zoë's <b>"});
  EXPECT_EQ(server.out(), "Serving at " + server.url() + "/\nFor you alone: " + server.url() +
                              "/inspect/?token=" + server.token() + "\n");
  RawClient client(server.port());
  EXPECT_EQ(client.get("/healthz").body, "ok\n");

  for (const char* target : {"/", "/dots/", "/dots/?name=a", "/dots/index.html"}) {
    Reply page = client.get(target);
    EXPECT_EQ(page.body, read_file(FIXTURE_PAGES "/index.html")) << target;
    EXPECT_EQ(page.headers["Content-Type"], "text/html; charset=utf-8");
  }
  Reply module = client.get("/dots/empty.wasm");
  EXPECT_EQ(module.body, read_file(FIXTURE_PAGES "/empty.wasm"));
  EXPECT_EQ(module.headers["Content-Type"], "application/wasm");

  Reply moved = client.get("/dots?room=a&name=%0d%0aX");
  EXPECT_EQ(moved.status, 302);
  EXPECT_EQ(moved.headers["Location"], "dots/?room=a&name=%0d%0aX");
  for (const char* target : {"/nothing", "/dotsy/", "/dots/../healthz", "/headless/", "//"}) {
    EXPECT_EQ(client.get(target).status, 404) << target;
  }
  EXPECT_EQ(client.get("/dots/ws").status, 400);
  EXPECT_EQ(client.upgrade("/nothing/ws").status, 404);

  Json state = state_of(server);
  EXPECT_EQ(state["name"], "Zoë's <b>");
  EXPECT_EQ(state["games"]["headless"]["playable"], false);
  state["games"]["dots"].erase("totals");
  EXPECT_EQ(state["games"]["dots"], Json::parse(R"({"title": "Dots", "playable": true,
      "description": "Walk \"about\".", "listed": true, "players_elsewhere": 0, "rooms": []})"));
}

TEST(Routes, CompressFilesAndLetBrowsersKeepThem) {
  const ServerProcess server;
  RawClient client(server.port());
  Reply plain = client.get("/", "Accept-Encoding: gzip;q=0\r\n");
  Reply packed = client.get("/", "Accept-Encoding: br, gzip\r\n");
  EXPECT_FALSE(plain.headers.contains("Content-Encoding"));
  EXPECT_EQ(packed.headers["Content-Encoding"], "gzip");
  EXPECT_THAT(packed.body, StartsWith("\x1f\x8b"));
  EXPECT_LT(packed.body.size(), plain.body.size());

  EXPECT_EQ(client.get("/", "If-None-Match: " + plain.headers["ETag"] + "\r\n").status, 304);
  EXPECT_EQ(client.get("/", "If-None-Match: " + packed.headers["ETag"] + "\r\n").status, 200);
}

RawClient watcher_of(const ServerProcess& server) {
  RawClient client(server.port());
  EXPECT_EQ(client.upgrade("/state/ws").status, 101);
  return client;
}

Json next_counts(RawClient& watcher) {
  return Json::parse(watcher.read_frame().payload)["players"];
}

TEST(Routes, StateLeadsAnyPageToTheOtherServersAndTheirLiveCounts) {
  const ServerProcess near({"--set", "server.name=Near"});
  ServerProcess far({"--set", "server.name=Far"});
  const Json urls = Json::array({near.url(), far.url() + "/", "https://[::1]:8443/games"});
  const ServerProcess home({"--set", "server.other_servers=" + urls.dump()});
  EXPECT_EQ(state_of(home)["other_servers"], urls);
  EXPECT_EQ(state_of(near)["other_servers"], Json::array());

  RawClient page(far.port());
  const std::string origin = "Origin: " + home.url() + "\r\n";
  EXPECT_EQ(page.get("/state", origin).headers["Access-Control-Allow-Origin"], "*");
  EXPECT_FALSE(page.get("/", origin).headers.contains("Access-Control-Allow-Origin"));
  EXPECT_EQ(page.get("/state/ws").status, 400);

  RawClient watcher = watcher_of(far);
  EXPECT_EQ(next_counts(watcher), Json::parse(R"({"dots": 0, "headless": 0})"));
  Bots player(far, 1, {"--room", "unlisted"});
  EXPECT_EQ(next_counts(watcher)["dots"], 1);
  player.stop();
  EXPECT_EQ(next_counts(watcher)["dots"], 0);

  far.signal(SIGTERM);
  EXPECT_EQ(watcher.read_close(), "1000 The server is shutting down.");
}

TEST(Routes, WatchersHavePlacesOfTheirOwn) {
  const ServerProcess server({"--set", "server.max_watchers=4", "--set", "server.max_connections=1",
                              "--set", "server.max_http_connections=2"});
  std::vector<RawClient> watchers;
  for (int i = 0; i < 4; ++i) {
    watchers.push_back(watcher_of(server));
    EXPECT_EQ(next_counts(watchers.back())["dots"], 0);
  }
  const Bots player(server, 1);
  for (RawClient& watcher : watchers) EXPECT_EQ(next_counts(watcher)["dots"], 1);
  EXPECT_EQ(watcher_of(server).read_close(), "1000 Too many are watching.");

  watchers.back().write(frame(Opcode::binary, "hello"));
  EXPECT_EQ(watchers.back().read_close(), "1000 This socket takes no messages.");
  watchers.pop_back();
  RawClient next = watcher_of(server);
  EXPECT_EQ(next_counts(next)["dots"], 1);
}

TEST(Serve, BotsPlayAndReport) {
  const ServerProcess server({"--set", "dots.sparks=20"});
  Bots bots(server, 3);
  ASSERT_TRUE(reaches(server, "players", 3));
  ASSERT_TRUE(plays_on(server));
  const Json room = dots_of(server)["rooms"].at(0);
  EXPECT_EQ(room.at("players"), 3);
  EXPECT_EQ(room.at("seats"), 8);
  for (const char* key : {"ticks", "snapshots", "visible_rows", "bytes_sent", "pace"}) {
    EXPECT_GT(room.at(key).get<double>(), 0) << key;
  }

  const Json report = bots.stop();
  expect_shared_keys(report);
  EXPECT_GT(report.at("visible_rows").get<double>(), 20);
  EXPECT_GT(report.at("longest_gap_ms").get<double>(), 0);
  EXPECT_EQ(report.at("connected"), 3);
  EXPECT_EQ(report.at("refused"), 0);
  EXPECT_EQ(report.at("dropped"), 0);
  EXPECT_TRUE(reaches(server, "players", 0));
}

TEST(Serve, BotsStopByThemselvesAndTakeThePagesLink) {
  const ServerProcess server;
  Process bots(
      {"bots", "--url", server.url() + "/dots/?name=a", "--game", "dots", "--seconds", "0.2"});
  EXPECT_EQ(bots.wait(), 0) << bots.err();
  EXPECT_THAT(bots.out(), testing::ContainsRegex("^connected +1\n"));
}

TEST(Serve, IdleBotsKeepTheirSeatsAndGiveNoInput) {
  const ServerProcess server({"--set", "dots.fail_on_a_step=true"});
  Bots idle(server, 2, {"--idle", "--rooms", "2"});
  ASSERT_TRUE(idle.playing());
  EXPECT_EQ(Bots(server, 1).report().at("dropped"), 1);
  ASSERT_TRUE(plays_on(server));
  EXPECT_EQ(idle.stop().at("connected"), 2);
}

TEST(Serve, PlayGoesOnThroughSimulatedWeather) {
  const ServerProcess server({"--rtt", "100", "--jitter", "20", "--loss", "10"});
  Bots bots(server, 2);
  ASSERT_TRUE(reaches(server, "players", 2));
  ASSERT_TRUE(plays_on(server));
  ASSERT_TRUE(plays_on(server));
  const Json report = bots.stop();
  expect_shared_keys(report);
  EXPECT_LT(report.at("snapshots").get<double>(), 0.98 * total(server, "snapshots"));
}

TEST(Serve, AFullPublicRoomOverflowsIntoAnother) {
  const ServerProcess server({"--set", "dots.seats=2"});
  Bots bots(server, 5);
  ASSERT_TRUE(reaches(server, "players", 5));
  const Json rooms = dots_of(server)["rooms"];
  ASSERT_EQ(rooms.size(), 3U);
  EXPECT_EQ(rooms[2].at("players"), 1);

  const Bots friend_by_code(server, 1, {"--room", rooms[2].at("code")});
  ASSERT_TRUE(reaches(server, "players", 6));
  EXPECT_EQ(total(server, "rooms"), 3);
}

TEST(Serve, CodedRoomsAreUnlistedAndDoNotOverflow) {
  const ServerProcess server({"--set", "dots.seats=2"});
  Bots spread(server, 6, {"--room", "den", "--rooms", "3"});
  ASSERT_TRUE(reaches(server, "players", 6));
  EXPECT_EQ(total(server, "rooms"), 3);
  EXPECT_EQ(dots_of(server)["rooms"].size(), 0U);

  Bots late(server, 1, {"--room", "DEN-2"});
  EXPECT_EQ(late.wait(), 1);
  EXPECT_EQ(late.report().at("refused"), 1);
  EXPECT_THAT(late.err(), HasSubstr("full"));
}

TEST(Serve, AnEmptyRoomClosesAndItsCountersStay) {
  const ServerProcess server({"--set", "server.empty_room_seconds=0.1"});
  Bots bots(server, 1);
  ASSERT_TRUE(eventually([&] { return total(server, "snapshots") > 0; }));
  bots.stop();
  ASSERT_TRUE(reaches(server, "rooms", 0));
  EXPECT_GT(total(server, "snapshots"), 0);
}

TEST(Serve, RefusesPastItsLimitsWithAReason) {
  const ServerProcess server({"--set", "server.max_rooms=1", "--set", "server.max_connections=2",
                              "--set", "server.empty_private_room_seconds=600"});
  const auto refusal = [&](const std::string& query) {
    RawClient client(server.port());
    client.upgrade("/dots/ws?" + query);
    return client.read_close();
  };
  EXPECT_THAT(refusal("room=a%26b"), StartsWith("1000 A room code has"));
  EXPECT_THAT(refusal("x=1&room=" + std::string(33, 'a')), StartsWith("1000 A room code has"));

  Bots first(server, 1, {"--room", "a"});
  ASSERT_TRUE(reaches(server, "players", 1));
  EXPECT_EQ(refusal("room=b"), "1000 The server cannot open another room.");
  EXPECT_EQ(refusal("create"), "1000 The server cannot open another room.");
  EXPECT_THAT(refusal("join=b+%D0%A1"), StartsWith("1000 No room has the code BC."));
  Bots second(server, 1, {"--room", "a"});
  ASSERT_TRUE(reaches(server, "players", 2));
  EXPECT_EQ(refusal(""), "1000 The server is full.");
  Bots third(server, 1, {"--room", "a"});
  EXPECT_EQ(third.wait(), 1);
  EXPECT_THAT(third.err(), HasSubstr("The server is full."));

  // An empty room makes way, however long its grace.
  first.stop();
  second.stop();
  Bots(server, 1, {"--room", "b"}).stop();
}

TEST(Serve, BadPacketsDisturbNobodyElse) {
  const ServerProcess server;
  Bots healthy(server, 2);
  ASSERT_TRUE(reaches(server, "players", 2));
  const std::pair<std::string, std::string> cases[] = {
      {frame(Opcode::binary, std::string(100, '\xff')), "^1000 .+"},
      {frame(Opcode::binary, ""), "^1000 .+"},
      {frame(Opcode::binary, std::string(1201, 'x')), "^1009 .+"},
      {frame(Opcode::text, "hello"), "^1003 .+"},
  };
  for (const auto& [bytes, reason] : cases) {
    RawClient client(server.port());
    client.upgrade("/dots/ws");
    client.write(bytes);
    EXPECT_THAT(client.read_close(), testing::ContainsRegex(reason));
  }
  ASSERT_TRUE(plays_on(server));
  expect_shared_keys(healthy.stop());
}

TEST(Serve, AFrozenClientMissesSnapshotsAndRecovers) {
  const ServerProcess server({"--set", "dots.sparks=2000", "--set", "dots.mood=wild", "--set",
                              "dots.bytes_per_second=1000000", "--set",
                              "dots.timeout_seconds=600"});
  Bots frozen(server, 1);
  ASSERT_TRUE(frozen.playing());
  frozen.signal(SIGSTOP);
  ASSERT_TRUE(eventually([&] { return total(server, "skipped_snapshots") > 30; }));
  const double sent = total(server, "snapshots");
  frozen.signal(SIGCONT);
  ASSERT_TRUE(eventually([&] { return total(server, "snapshots") > sent + 60; }));
  expect_shared_keys(frozen.stop());
}

TEST(Serve, AnExceptionEndsOnlyItsOwnRoom) {
  const ServerProcess server({"--set", "dots.fail_at_players=2"});
  Bots safe(server, 1, {"--room", "safe"});
  ASSERT_TRUE(safe.playing());
  Bots doomed(server, 2, {"--room", "doomed"});
  EXPECT_EQ(doomed.wait(), 1);
  EXPECT_THAT(doomed.err(), HasSubstr("The game has failed in this room."));
  EXPECT_THAT(server.err(),
              testing::ContainsRegex("DOOMED failed: too many ?players\\. See .*replay\n"));

  EXPECT_EQ(total(server, "rooms"), 1);
  ASSERT_TRUE(plays_on(server));
  expect_shared_keys(safe.stop());
}

TEST(Serve, ASignalTellsClientsWhyAndExitsCleanly) {
  for (const int signal : {SIGINT, SIGTERM}) {
    ServerProcess server;
    Bots bots(server, 2);
    ASSERT_TRUE(bots.playing());
    RawClient silent(server.port());
    silent.upgrade("/dots/ws");
    const RawClient idle(server.port());

    server.signal(signal);
    EXPECT_EQ(silent.read_close(), "1000 The server is shutting down.");
    EXPECT_EQ(server.wait(), 0);
    // They would go on waiting for it.
    bots.signal(SIGINT);
    EXPECT_EQ(bots.wait(), 1);
    EXPECT_EQ(bots.report().at("dropped"), 2);
    EXPECT_THAT(bots.err(), HasSubstr("The server is shutting down."));
  }
}

Json simulate(const Arguments& more) {
  Arguments arguments{"sim", "--game", "dots", "--seconds", "5", "--rtt", "150", "--json"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  Process sim(arguments);
  EXPECT_EQ(sim.wait(), 0) << sim.err();
  return Json::parse(sim.out());
}

TEST(Sim, TheSameArgumentsGiveTheSameReport) {
  const Json report = simulate({"--seed", "7", "--loss", "10", "--jitter", "20"});
  expect_shared_keys(report);
  EXPECT_EQ(report.at("converged"), true);
  EXPECT_GE(report.at("ticks"), 150);
  EXPECT_TRUE(report.at("state_hash").is_string());
  EXPECT_EQ(simulate({"--seed", "7", "--loss", "10", "--jitter", "20"}), report);
  EXPECT_EQ(simulate({"--set", "dots.seed=7", "--loss", "10", "--jitter", "20"}), report);
  EXPECT_NE(simulate({"--seed", "8", "--loss", "10", "--jitter", "20"}), report);
}

TEST(Sim, AFileAndOverridesSetTheSameOptions) {
  const ScratchFile file(
      "\xef\xbb\xbf[dots]\r\nsparks = 9\r\nmood = \"wild\"\r\norigin = {x = 1.5, y = 4}");
  const Json from_file = simulate({"--config", file.path(), "--set", "dots.sparks=3"});
  EXPECT_EQ(from_file, simulate({"--set", "dots.sparks = 3", "--set", "dots.mood=wild", "--set",
                                 "dots.origin.x=1.5", "--set", "dots.origin.y=4"}));
  EXPECT_NE(from_file, simulate({"--config", file.path()}));
}

}  // namespace
}  // namespace tandem::detail::test
