#include "lobby/usher.hpp"

#include <deque>
#include <optional>

#include <gmock/gmock.h>

#include <tandem/room/client.hpp>
#include <tandem/server.hpp>

namespace tandem::detail::host {
namespace {

using enum RoomRequest::Way;
using testing::HasSubstr;

struct Flag {
  bool raised{};
  TANDEM_FIELDS(raised)
};
struct Tally {
  Int<0, 9> flags;
  TANDEM_FIELDS(flags)
};
using Flags = Game<Tables<Table<Flag>>, Flag, Rules<>>;
void raise_flag(Authority<Flags>& w, Joined joined) { w.spawn(joined.player, Flag{true}); }
using FlagServer = Server<Flags, Rules<raise_flag>>;

/// A real client, whose connection is a function call.
class Visitor final : Connection {
 public:
  Visitor(Usher& usher, const RoomRequest& request, bool greets = true)
      : client(game_info<Flags>(), {}, clock_now()) {
    client.attach(uplink_);
    usher.join(0, request, *this);
    client.update(clock_now());
    if (greets && room_ != nullptr) room_->on_datagram(uplink_.latest, clock_now());
  }

  void vanish() { std::exchange(room_, nullptr)->on_closed(""); }

 private:
  struct Uplink final : Transport {
    void send(Bytes datagram) override { latest.assign(datagram.begin(), datagram.end()); }
    std::vector<std::uint8_t> latest;
  };

  void deliver_to(Receiver& receiver) override { room_ = &receiver; }
  void send(Bytes datagram) override { client.receive(uplink_, datagram, clock_now()); }
  void close(std::string_view /*reason*/) override { room_ = nullptr; }

  Uplink uplink_;
  Receiver* room_ = nullptr;

 public:
  Client client;
};

/// It does nothing while it hangs.
struct HangingDatabase final : detail::Database {
  explicit HangingDatabase(EventLoop& loop) : alarm(loop, [this] { catch_up(); }) {}

  void run(Lane /*lane*/, Work work, Done done) override {
    waiting.emplace_back(std::move(work), std::move(done));
    alarm.set(clock_now());
  }
  void catch_up() {
    for (; !hangs && !waiting.empty(); waiting.pop_front())
      waiting.front().second(attempt(waiting.front().first, store));
  }

  detail::MemoryStore store;
  std::deque<std::pair<Work, Done>> waiting;
  Alarm alarm;
  bool hangs = false;
};

class LobbyTest : public testing::Test {
 protected:
  LobbyTest() { open(); }

  void open() {
    lobby.emplace(loop, config, Weather{}, hindsight, database);
    usher.emplace(loop, *lobby);
  }
  Visitor& visit(RoomRequest::Way way, std::string_view code = "") {
    return visitors.emplace_back(*usher, RoomRequest{way, std::string(code)});
  }
  std::string_view room_of(RoomRequest::Way way, std::string_view code = "") {
    return visit(way, code).client.room_code();
  }
  const GameRooms& rooms() const { return lobby->games().front(); }

  HostedGame game{.name = "flags", .server = &server_info<FlagServer>()};
  Config config{.games = {{.hosted = &game}}};
  EventLoop loop{0ms};
  std::deque<Visitor> visitors;
  Recordings recordings{"", 0};
  Hindsight hindsight{recordings};
  HangingDatabase database{loop};
  std::optional<Lobby> lobby;
  std::optional<Usher> usher;
};

TEST_F(LobbyTest, StrangersShareAPublicRoomAndNeverAPrivateOne) {
  const std::string_view created = room_of(create);
  const std::string_view shared = room_of(any_public);
  EXPECT_NE(shared, created);
  EXPECT_EQ(room_of(any_public), shared);
  EXPECT_EQ(room_of(join, shared), shared);
  EXPECT_EQ(rooms().public_rooms.size(), 1U);
}

TEST_F(LobbyTest, EachCreatedRoomHasAFreshCodeThatFriendsJoin) {
  const std::string_view first = room_of(create);
  EXPECT_EQ(first.size(), 6U);
  EXPECT_NE(room_of(create), first);
  const Client& guest = visit(join, first).client;
  EXPECT_EQ(guest.room_code(), first);
  EXPECT_EQ(guest.stats().player.number, 2);
}

TEST_F(LobbyTest, JoiningOpensNoRoom) {
  const Client& lost = visit(join, "k7r w2x").client;
  EXPECT_EQ(lost.ending(), Ending::no_such_room);
  EXPECT_THAT(lost.ending_text(), HasSubstr("No room has the code K7RW2X."));
  for (const char* code : {"", "<b>"}) {
    const Client& garbled = visit(join, code).client;
    EXPECT_EQ(garbled.ending(), Ending::no_such_room);
    EXPECT_EQ(garbled.ending_text(), RoomCode::rule);
  }
  EXPECT_TRUE(rooms().by_code.empty());
}

TEST_F(LobbyTest, ANamedRoomIsOpenedOnceAndKeepsItsFirstSpelling) {
  EXPECT_EQ(room_of(join_or_open, "Solo-1"), "SOLO-1");
  EXPECT_EQ(room_of(join_or_open, "5010 l"), "SOLO-1");
  EXPECT_EQ(room_of(join, "ѕоlоі"), "SOLO-1");
  EXPECT_EQ(rooms().by_code.size(), 1U);
  EXPECT_TRUE(rooms().public_rooms.empty());
}

TEST_F(LobbyTest, CreatingKeepsToTheLimitOnRooms) {
  config.server.max_rooms = 1;
  const std::string_view only = room_of(create);
  EXPECT_EQ(visit(create).client.ending(), Ending::full);
  EXPECT_EQ(room_of(join, only), only);
}

TEST_F(LobbyTest, AnEmptyPrivateRoomHasAGraceOfItsOwn) {
  config.server.empty_room_seconds = 0;
  const std::string_view code = room_of(create);
  visitors.back().vanish();
  visit(any_public).vanish();
  loop.run_for(30s, [&] { return rooms().public_rooms.empty(); });
  EXPECT_TRUE(rooms().public_rooms.empty());
  EXPECT_EQ(room_of(join, code), code);

  config.server.empty_private_room_seconds = 0;
  visit(join_or_open, "brief").vanish();
  loop.run_for(30s, [&] { return rooms().by_code.size() == 1; });
  EXPECT_EQ(visit(join, "brief").client.ending(), Ending::no_such_room);
}

TEST_F(LobbyTest, ARoomInWhichNobodyHadASeatGetsNoGrace) {
  config.server.empty_private_room_seconds = 600;
  Visitor& silent = visitors.emplace_back(*usher, RoomRequest{create, ""}, false);
  ASSERT_EQ(rooms().by_code.size(), 1U);
  silent.vanish();
  loop.run_for(30s, [&] { return rooms().by_code.empty(); });
  EXPECT_TRUE(rooms().by_code.empty());
}

TEST_F(LobbyTest, AWorldWhoseDiskHangsSaysSoUntilItAnswers) {
  using Keeping = Authority<Flags, Tables<Table<Tally, Saved::with_world>>>;
  game.server = &server_info<Server<Keeping, Rules<>>>();
  open();
  loop.run_for(60s,
               [&] { return lobby->station().find_world(0).kind == detail::Location::Kind::here; });
  database.hangs = true;
  visit(any_public);
  EXPECT_EQ(lobby->problems(), "");

  loop.run_for(60s, [&] { return !lobby->problems().empty(); });
  EXPECT_EQ(lobby->problems(), "flags: the disk is slow: the saves are over 5 s behind\n");
  database.hangs = false;
  database.catch_up();
  loop.run_for(60s, [&] { return lobby->problems().empty(); });
  EXPECT_EQ(lobby->problems(), "");
}

}  // namespace
}  // namespace tandem::detail::host
