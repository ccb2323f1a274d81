// Real sockets: clients in this thread, and the server embedded beside them.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include <tandem/client.hpp>
#include <tandem/embed.hpp>

#include "server.hpp"

namespace fair {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Online : public ::testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(data_); }

  EmbedOptions options() const {
    return {.config_file = "", .settings = {"server.port=0", "server.data=" + data_}};
  }

  /// Plays for up to a minute, until `done` likes a frame.
  static bool until(Client<Fair>& client, const std::function<bool(const Frame<Fair>&)>& done) {
    for (int i = 0; i < 6000; ++i) {
      if (done(client.frame())) return true;
      client.wait(10ms);
    }
    return false;
  }
  static bool until_coins(Client<Fair>& client, int coins) {
    return until(client, [coins](const Frame<Fair>& frame) {
      const Purse* purse = frame.find<Purse>(frame.me());
      return purse != nullptr && purse->coins == coins;
    });
  }
  static Ending ending_of(Client<Fair>& client) {
    until(client, [&](const auto& /*frame*/) { return client.status() == ClientStatus::closed; });
    return client.ending();
  }

 private:
  static std::string fresh_folder() {
    std::string path = ::testing::TempDir() + "tandem-api-XXXXXX";
    return ::mkdtemp(path.data());
  }

  std::string data_ = fresh_folder();
};

TEST_F(Online, AClientPlaysAndTheProgramSeesIt) {
  EmbeddedServer server(options());
  EXPECT_THAT(server.inspector_url(), HasSubstr(server.url() + "inspect/?token="));
  Client<Fair> client(JoinOptions{.url = server.url() + "fair/",
                                  .name = "Ada",
                                  .login = "",
                                  .datagrams = true,
                                  .pin = "",
                                  .ca_file = ""});
  client.set_weather({.rtt = 60ms});
  client.hold({.move = {1, 0}});
  ASSERT_TRUE(until(client, [&](const Frame<Fair>& frame) {
    const Visitor* me = frame.find<Visitor>(frame.me());
    return me != nullptr && me->pos.x > 60 && client.stats().checked > 0;
  }));
  EXPECT_EQ(client.status(), ClientStatus::playing);
  EXPECT_EQ(client.stats().mismatches, 0U);

  std::string seen;
  server.for_each_room<FairServer>([&](const RoomName& room, const Host& w) {
    for (const auto [id, owner, seat] : w.players())
      seen =
          std::string(seat.name) + " in " + std::string(room.game) + " " + std::string(room.code);
  });
  EXPECT_EQ(seen, "Ada in fair WORLD");
  const auto fail = [](const auto&...) { throw std::logic_error("mine"); };
  EXPECT_THROW(server.for_each_room<FairServer>(fail), std::logic_error);

  client.play([] { return Input{}; });
  client.leave();
  EXPECT_EQ(client.ending(), Ending::left);
  EXPECT_TRUE(server.stop());
  EXPECT_TRUE(server.stop());
  server.for_each_room<FairServer>(fail);
}

TEST_F(Online, APortalLeadsOnAndATokenLeadsBack) {
  std::string token;
  {
    const EmbeddedServer server(options());
    Client<Fair> client({.url = server.url() + "fair"});
    ASSERT_TRUE(until_coins(client, 5));
    EXPECT_TRUE(client.send(Go{"annex"}));
    ASSERT_EQ(ending_of(client), Ending::travelled);
    Client<Fair> traveller({.url = client.destination()});
    ASSERT_TRUE(until_coins(traveller, 5));
    token = traveller.token();
  }
  const EmbeddedServer server(options());
  Client<Fair> again({.url = server.url() + "annex/", .token = token});
  EXPECT_TRUE(until_coins(again, 5)) << again.reason();
  EXPECT_EQ(again.token(), token);
}

TEST_F(Online, ATokenOfVersion1IsTheSameGuest) {
  const std::string token = "1g000102030405060708090a0b0c0d0eff";
  const EmbeddedServer server(options());
  Client<Fair> first({.url = server.url() + "fair/", .token = token, .datagrams = false});
  ASSERT_TRUE(until_coins(first, 5));
  EXPECT_EQ(first.token(), token);
  Client<Fair> second({.url = server.url() + "fair/", .token = token});
  ASSERT_TRUE(until_coins(second, 5));
  EXPECT_EQ(ending_of(first), Ending::dismissed);
}

TEST_F(Online, MistakesAreNamed) {
  const auto says = [](const char* words) {
    return ThrowsMessage<std::runtime_error>(HasSubstr(words));
  };
  EXPECT_THAT([] { EmbeddedServer({.settings = {"fair.seets=2"}}); },
              says("the nearest is \"seats\""));
  std::string url;
  {
    const EmbeddedServer server(options());
    url = server.url();
    EXPECT_THAT([&] { EmbeddedServer{options()}; }, says("already running"));
    EXPECT_THAT([&] { Client<Fair>({.url = url}); }, says("names no game"));
    EXPECT_THAT([&] { Client<Fair>({.url = url + "fair/", .token = "2g00"}); }, says("token:"));

    Client<Fair> lost({.url = url + "fete/"});
    EXPECT_EQ(ending_of(lost), Ending::lost);
    EXPECT_THAT(lost.reason(), HasSubstr("404"));
    Client<Fair> astray({.url = url + "fair/?join=NOWHERE"});
    EXPECT_EQ(ending_of(astray), Ending::no_such_room);
    EXPECT_TRUE(astray.token().empty() && astray.destination().empty());
  }
  Client<Fair> late({.url = url + "fair/"});
  EXPECT_EQ(ending_of(late), Ending::lost);
  EXPECT_THAT(late.reason(), HasSubstr("Cannot connect"));
}

TEST_F(Online, SignalsStayTheProgramsOwn) {
  const EmbeddedServer server(options());
  sigset_t blocked;
  ::pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  EXPECT_EQ(sigismember(&blocked, SIGINT), 0);
  EXPECT_EQ(std::signal(SIGPIPE, SIG_DFL), SIG_DFL);
}

// They travel, so their values are promised too.
static_assert(static_cast<int>(Ending::none) == 0 && static_cast<int>(Ending::timed_out) == 3);
static_assert(static_cast<int>(Ending::wrong_version) == 5 &&
              static_cast<int>(Ending::bad_packet) == 6);
static_assert(static_cast<int>(Ending::too_slow) == 7 && static_cast<int>(Ending::refused) == 10);
static_assert(static_cast<int>(Ending::adjourned) == 11);

}  // namespace
}  // namespace fair
