#include "lobby/lobby.hpp"

#include <deque>

#include <gmock/gmock.h>

#include <tandem/room/client.hpp>
#include <tandem/server.hpp>
#include <tandem/store/detail/disk.hpp>

namespace tandem::host {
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
  Visitor(Lobby& lobby, const RoomRequest& request) : client(game_info<Flags>(), {}, clock_now()) {
    client.attach(uplink_);
    lobby.join(0, request, *this);
    client.update(clock_now());
    if (room_ != nullptr) room_->on_datagram(uplink_.latest, clock_now());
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

class LobbyTest : public testing::Test {
 protected:
  Visitor& visit(RoomRequest::Way way, std::string_view code = "") {
    return visitors.emplace_back(lobby, RoomRequest{way, std::string(code)});
  }
  std::string_view room_of(RoomRequest::Way way, std::string_view code = "") {
    return visit(way, code).client.room_code();
  }
  const GameRooms& rooms() const { return lobby.games().front(); }

  detail::HostedGame game{.name = "flags", .server = &server_info<FlagServer>()};
  Config config{.games = {{.hosted = &game}}};
  EventLoop loop{0ms};
  std::deque<Visitor> visitors;
  Recordings recordings{"", 0};
  Hindsight hindsight{recordings};
  Lobby lobby{loop, config, {}, hindsight};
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

/// It answers nothing while it hangs.
struct HangingDisk final : detail::Disk {
  detail::RecordPtr open() override { return memory.open(); }
  void load(const detail::RecordKey& key) override { memory.load(key); }
  void save(std::shared_ptr<const detail::Save> save) override { memory.save(save); }
  std::optional<Reply> poll() override { return hangs ? std::nullopt : memory.poll(); }

  detail::MemoryDisk memory;
  bool hangs = false;
};

TEST_F(LobbyTest, AWorldWhoseDiskHangsSaysSoUntilItAnswers) {
  using Keeping = Authority<Flags, Tables<Table<Tally, Saved::with_world>>>;
  static HangingDisk disk;  // It must outlive the lobby.
  disk.hangs = true;
  game.server = &server_info<Server<Keeping, Rules<>>>();
  config.games.front().room.disk = &disk;
  visit(any_public);
  EXPECT_EQ(lobby.store_problems(), "");

  loop.run_for(60s, [&] { return !lobby.store_problems().empty(); });
  EXPECT_EQ(lobby.store_problems(), "flags: the disk is slow: the saves are over 5 s behind\n");
  disk.hangs = false;
  loop.run_for(60s, [&] { return lobby.store_problems().empty(); });
  EXPECT_EQ(lobby.store_problems(), "");
}

}  // namespace
}  // namespace tandem::host
