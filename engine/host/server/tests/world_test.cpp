#include <csignal>
#include <fstream>

#include <gmock/gmock.h>
#include <openssl/sha.h>

#include "camping.hpp"

namespace tandem::detail::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::size_t count_of(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::string hex_of(std::string_view bytes) {
  std::string hex;
  for (const unsigned char byte : bytes)
    hex += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return hex;
}

TEST(World, OutlivesACrashWithEachGuestsOwnRows) {
  const ScratchFolder data;
  const ClientOptions ada = leave_two_stones(data, true);
  const CampSite site(data);
  Camper back(site, ada);
  EXPECT_EQ(back.laid(), 2);
  EXPECT_EQ(back.stones(), 2);
  EXPECT_EQ(Camper(site).laid(), 0);
}

TEST(World, ASignalLosesNothing) {
  const ScratchFolder data;
  ClientOptions ada;
  int stones = 0;
  for (const int signal : {SIGTERM, SIGINT, SIGTERM, SIGINT}) {
    CampSite site(data);
    {
      Camper guest(site, ada);
      EXPECT_EQ(guest.laid(), stones);
      EXPECT_EQ(guest.stones(), stones++);
      guest.lay();
      site.signal(signal);
      EXPECT_EQ(guest.ending(), "The server is shutting down.");
      ada = guest.again();
    }
    EXPECT_EQ(site.wait(), 0) << site.err();
    EXPECT_THAT(data.files(), ElementsAre(testing::Key("worlds.sqlite3")));
  }
}

TEST(World, IsOneRoomThatEveryRequestLeadsToAndNothingCloses) {
  const ScratchFolder data;
  const CampSite site(data,
                      {"--set", "server.max_rooms=1", "--set", "server.empty_room_seconds=0"});
  EXPECT_EQ(site.state()["rooms"], Json::array());
  EXPECT_EQ(Camper(site, {}, "?join=other").client().ending(), Ending::no_such_room);
  for (const char* query : {"?join=world", "", "?create", "?room=den"}) {
    EXPECT_EQ(Camper(site, {}, query).client().room_code(), "WORLD") << query;
  }
  ASSERT_TRUE(eventually([&] { return site.state()["totals"]["players"] == 0; }));

  Process bots({"bots", "--url", site.url(), "--game", "dots", "--seconds", "0.1"});
  EXPECT_EQ(bots.wait(), 0) << bots.err();
  EXPECT_EQ(site.state()["rooms"].size(), 1U);
  EXPECT_EQ(count_of(site.err(), "WORLD opened"), 1U);
  EXPECT_EQ(RawClient(site.port()).get("/camp/").body, read_file(FIXTURE_PAGES "/world.html"));
  EXPECT_EQ(RawClient(site.port()).get("/dots/").body, read_file(FIXTURE_PAGES "/index.html"));
}

TEST(World, WhenFullRefusesAStrangerButLetsASecondLoginTakeOver) {
  const ScratchFolder data;
  const CampSite site(data, {"--set", "camp.seats=1"});
  Camper first(site);
  first.lay(3);
  EXPECT_EQ(Camper(site).ending(), "The room is full.");
  Camper second(site, first.again());
  EXPECT_EQ(second.laid(), 3);
  EXPECT_THAT(first.ending(), HasSubstr("from somewhere else"));
  EXPECT_EQ(site.state()["totals"]["players"], 1);
}

TEST(World, KeepsOnlyTheHashOfAGuestsToken) {
  const ScratchFolder data;
  // Neither the game's seed nor a client's zeros may decide a token.
  const CampSite site(data, {"--set", "camp.seed=1"});
  const ResumeToken token = Camper(site, {.resume = Resume{}}).client().resume_token();
  EXPECT_NE(token, ResumeToken{});
  const ScratchFolder twin;
  EXPECT_NE(Camper(CampSite(twin, {"--set", "camp.seed=1"})).client().resume_token(), token);
  ASSERT_TRUE(site.saves());

  const std::string bytes(reinterpret_cast<const char*>(token.data()), sizeof token);
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  EXPECT_THAT(data.sql("SELECT key FROM records WHERE key LIKE 'player/%'"),
              ElementsAre("player/guest:" + hex_of(digest)));

  std::string written = site.err();
  for (const auto& [name, content] : data.files()) written += content;
  const std::string half = bytes.substr(0, 8);
  for (const std::string& form : {half, hex_of(half), std::to_string(token[0])}) {
    EXPECT_EQ(count_of(written, form), 0U);
  }
}

TEST(World, WhoseRulesThrowComesBackAsItWasLastSaved) {
  const ScratchFolder data;
  const ClientOptions ada = leave_two_stones(data);
  CampSite site(data);
  {
    Camper guest(site, ada);
    ASSERT_EQ(guest.stones(), 2);
    guest.lay();
    ASSERT_TRUE(site.saves());
    guest.stumble();
    guest.ending();
  }
  EXPECT_THAT(site.err(), HasSubstr("WORLD failed: stumbled"));
  Camper back(site, ada);
  EXPECT_EQ(back.laid(), 3);
  EXPECT_EQ(back.stones(), 3);
}

TEST(World, PlaysOnWhileTheDiskIsFullAndCatchesUp) {
  const ScratchFolder data;
  const ClientOptions ada = leave_two_stones(data);
  {
    const CampSite site(data);
    Camper guest(site, ada);
    ASSERT_EQ(guest.stones(), 2);
    // Less than a page of the database, and more than the log.
    site.limit_file_size(4000);
    guest.lay();
    ASSERT_TRUE(guest.play_until([&] { return site.store_count("failed_saves") >= 3; }));
    guest.lay();
    const Reply sick = site.health();
    EXPECT_EQ(sick.status, 503);
    EXPECT_EQ(sick.body, "camp: cannot save: disk I/O error: File too large\n");
    EXPECT_EQ(count_of(site.err(), sick.body), 1U) << site.err();

    site.limit_file_size(RLIM_INFINITY);
    ASSERT_TRUE(site.saves());
    EXPECT_EQ(site.health().body, "ok\n");
    EXPECT_TRUE(site.logs("no save or load is failing any more"));
  }
  const CampSite site(data);
  Camper back(site, ada);
  EXPECT_EQ(back.laid(), 4);
  EXPECT_EQ(back.stones(), 4);
}

TEST(World, ThatCannotBeSavedHoldsUpTheEndUntilItCanOrMustGiveUp) {
  enum class Outcome : std::uint8_t { deadline, second_signal, disk_mends };
  const ScratchFolder data;
  const ClientOptions ada = leave_two_stones(data);
  for (const Outcome outcome : {Outcome::deadline, Outcome::second_signal, Outcome::disk_mends}) {
    const std::string seconds = outcome == Outcome::deadline ? "0.1" : "600";
    CampSite site(data, {"--set", "server.last_save_seconds=" + seconds});
    {
      Camper guest(site, ada);
      ASSERT_EQ(guest.stones(), 2);
      site.limit_file_size(4000);
      guest.lay();
    }
    site.signal(SIGTERM);
    ASSERT_TRUE(site.logs("cannot save"));
    ASSERT_TRUE(site.logs("stopping"));
    if (outcome == Outcome::second_signal) site.signal(SIGINT);
    if (outcome == Outcome::disk_mends) site.limit_file_size(RLIM_INFINITY);
    const bool lost = outcome != Outcome::disk_mends;
    EXPECT_EQ(site.wait(), lost ? 1 : 0);
    EXPECT_EQ(count_of(site.err(), "of play are lost"), lost ? 1U : 0U) << site.err();
  }
  EXPECT_EQ(Camper(CampSite(data), ada).stones(), 3);
}

TEST(World, SaysSoWhenItsDatabaseIsDeleted) {
  const ScratchFolder data;
  const CampSite site(data);
  Camper guest(site);
  std::filesystem::remove(data.database());
  guest.lay();
  EXPECT_TRUE(site.logs("cannot save: the database has been moved or deleted"));
}

TEST(World, ReportsADamagedRecordAndNeverWritesOverIt) {
  const ScratchFolder data;
  const ClientOptions ada = leave_two_stones(data);
  const std::string which = " WHERE key = 'chunk/0,0' OR key LIKE 'player/%'";
  data.sql("UPDATE records SET value = substr(value, 1, length(value) - 3)" + which);
  const std::string read_them = "SELECT hex(value) FROM records" + which + " ORDER BY key";
  const std::vector<std::string> damaged = data.sql(read_them);

  CampSite site(data);
  {
    Camper stranger(site);
    ASSERT_TRUE(stranger.play_until([&] { return stranger.cairns_in_view() == 8; }));
    stranger.lay();
    EXPECT_TRUE(site.logs("chunk/0,0"));
    EXPECT_EQ(site.health().status, 503);
    EXPECT_THAT(site.health().body, HasSubstr("chunk/0,0"));
    EXPECT_THAT(Camper(site, ada).ending(), HasSubstr("cannot be read"));
  }
  EXPECT_EQ(site.stop(), 0);
  EXPECT_THAT(data.sql(read_them), testing::IsSupersetOf(damaged));
}

TEST(World, ShowsItsStoreAndItsTickTimesInTheState) {
  const ScratchFolder data;
  const CampSite site(data);
  const Camper guest(site);
  ASSERT_TRUE(eventually([&] { return site.store_count("saves") > 0; }));
  const Json state = site.state();
  const Json& room = state["rooms"].at(0);
  EXPECT_EQ(room["store"]["loaded_chunks"], 9);
  EXPECT_EQ(room["store"]["failed_saves"], 0);
  EXPECT_FALSE(room["store"].contains("problem"));

  EXPECT_EQ(room["tick_ms"], state["totals"]["tick_ms"]);
  int ticks = 0;
  double limit = 0;
  for (const Json& bucket : room["tick_ms"]) {
    EXPECT_GT(bucket.at(0).get<double>(), limit * 1.04);
    limit = bucket.at(0);
    ticks += bucket.at(1).get<int>();
  }
  EXPECT_EQ(ticks, room["ticks"]);
  EXPECT_EQ(site.state("dots")["totals"]["tick_ms"], Json::array());
}

TEST(World, IsClosedAloneIfTheDefaultFolderCannotBeHad) {
  const ScratchFolder shared;
  const ServerProcess first({}, {.with_world = true, .folder = shared.path()});
  EXPECT_TRUE(Camper(first).playing());
  EXPECT_TRUE(std::filesystem::exists(shared.path() + "/tandem-data/worlds.sqlite3"));
  const ScratchFolder blocked;
  std::ofstream(blocked.path() + "/tandem-data") << "a file";

  for (const auto& [folder, cause] : {std::pair{&shared, "in use"}, {&blocked, "cannot make"}}) {
    const ServerProcess second({}, {.with_world = true, .folder = folder->path()});
    EXPECT_THAT(second.err(), testing::AllOf(HasSubstr("camp is closed"), HasSubstr(cause)));
    EXPECT_THAT(Camper(second).ending(), HasSubstr("This world is closed"));
    Process bots({"bots", "--url", second.url(), "--game", "dots", "--seconds", "0.1"});
    EXPECT_EQ(bots.wait(), 0) << bots.err();
  }
}

TEST(World, AProgramWithoutOneTouchesNoFolder) {
  const ScratchFolder folder;
  const ServerProcess plain({}, {.folder = folder.path()});
  const ServerProcess named({"--data", "saves"}, {.folder = folder.path()});
  Process check({"store", "import"}, {.folder = folder.path()});
  EXPECT_EQ(check.wait(), 2);
  EXPECT_THAT(folder.files(), testing::IsEmpty());
  EXPECT_THAT(plain.err(), Not(HasSubstr("tandem-data")));
}

}  // namespace
}  // namespace tandem::detail::test
