// Operators' kicks, bans and mutes.
#include <gmock/gmock.h>

#include <fstream>

#include "camping.hpp"

namespace tandem::detail::test {
namespace {

using testing::HasSubstr;

const std::string home = from("192.0.2.66");
const std::string elsewhere = from("198.51.100.7");

Reply post(const CampSite& site, const std::string& order, bool with_token = true) {
  RawClient socket(site.port());
  socket.write("POST /inspect/" + order + " HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 0\r\n" +
               (with_token ? "Authorization: Bearer " + site.token() + "\r\n" : "") + "\r\n");
  return socket.read_reply();
}

Json inspect(const CampSite& site) {
  return Json::parse(
      RawClient(site.port()).get("/inspect/state?game=camp&token=" + site.token()).body);
}

TEST(Moderation, AKickNeedsTheTokenAPostAndTheRightPlayerAndTheyMayComeBack) {
  const ScratchFolder data;
  const CampSite site(data);
  Camper camper(site, {.name = "Mal & <b>"});
  ASSERT_EQ(camper.laid(), 0);
  const std::string kick = "kick?game=camp&room=WORLD&player=1";
  EXPECT_EQ(post(site, kick, false).status, 401);
  EXPECT_EQ(RawClient(site.port()).get("/inspect/" + kick + "&token=" + site.token()).status, 404);
  for (const std::string& wrong :
       {kick + "&name=Ada", kick + "1", std::string("kick?game=camp&room=A&player=1")}) {
    EXPECT_EQ(post(site, wrong).status, 404) << wrong;
  }
  EXPECT_EQ(post(site, "ban?game=camp&room=WORLD&player=1&hours=-1").status, 400);
  camper.lay();

  EXPECT_EQ(post(site, kick + "&name=Mal%20%26%20%3Cb%3E").status, 200);
  EXPECT_THAT(camper.ending(), HasSubstr("An operator has removed you"));
  EXPECT_EQ(Camper(site, camper.again()).laid(), 1);
}

TEST(Moderation, ABanTakesInAGuestsAddressAndIdentityOutlastsARestartAndCanBeLifted) {
  const ScratchFolder data;
  ClientOptions pest;
  {
    CampSite site(data, behind_a_proxy());
    Camper camper(site, {}, "", home);
    Camper other(site, {}, "", elsewhere);
    ASSERT_EQ(other.laid(), 0);
    pest = camper.again();
    EXPECT_EQ(post(site, "ban?game=camp&room=WORLD&player=1&hours=24").status, 200);
    EXPECT_THAT(camper.ending(), HasSubstr("You are banned from this server until 2"));
    other.lay();
    EXPECT_EQ(site.stop(), 0);
  }
  const CampSite site(data, behind_a_proxy());
  EXPECT_THAT(Camper(site, {}, "", home).ending(), HasSubstr("banned"));
  EXPECT_THAT(Camper(site, pest, "", elsewhere).ending(), HasSubstr("banned"));
  EXPECT_TRUE(Camper(site, {}, "", elsewhere).playing());

  EXPECT_EQ(post(site, "lift?id=" + inspect(site)["sanctions"][0]["id"].get<std::string>()).status,
            200);
  EXPECT_TRUE(Camper(site, pest, "", home).playing());
}

TEST(Moderation, AMuteFollowsItsPlayerAndSparesTheirNeighbours) {
  const ScratchFolder data;
  const CampSite site(data, behind_a_proxy());
  Camper camper(site, {}, "", home);
  Camper neighbour(site, {}, "", home);
  ASSERT_EQ(neighbour.laid(), 0);
  EXPECT_EQ(post(site, "mute?game=camp&room=WORLD&player=1").status, 200);
  EXPECT_EQ(Camper(site, camper.again(), "", elsewhere).laid(), 0);
  const Json players = inspect(site)["rooms"][0]["players"];
  EXPECT_EQ(players[0]["address"], "198.51.100.7");
  EXPECT_EQ(players[0]["muted"], true);
  EXPECT_EQ(players[1]["muted"], false);
}

TEST(Moderation, AListOfVersion1StillHoldsAndADamagedOrLaterOneIsRefused) {
  const ScratchFolder data;
  const std::string file = data.path() + "/sanctions.json";
  std::filesystem::copy(FIXTURE_SAVES "/sanctions-1.json", file);
  {
    const CampSite site(data, behind_a_proxy());
    EXPECT_EQ(Camper(site, {}, "", home).ending(), "You are banned from this server.");
    EXPECT_TRUE(Camper(site, {}, "", elsewhere).playing()) << "that ban has run out";
  }
  for (const auto& [text, problem] : {std::pair("{\"version\": 1", "is damaged"),
                                      std::pair("{\"version\": 2}", "newer version")}) {
    std::ofstream(file) << text;
    Process refused({"serve", "--port", "0", "--data", data.path()});
    EXPECT_EQ(refused.wait(), 1);
    EXPECT_THAT(refused.err(), testing::AllOf(HasSubstr("sanctions.json: "), HasSubstr(problem)));
    EXPECT_EQ(read_file(file), text);
  }
}

}  // namespace
}  // namespace tandem::detail::test
