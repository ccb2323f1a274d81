#include <memory>
#include <set>
#include <string>
#include <vector>

#include <tandem/link/detail/handshake.hpp>

#include "arena.hpp"
#include "examples/duel/server.hpp"

namespace arena {
namespace {

TEST(Connection, CommandsAndEventsArriveOnceAndInOrder) {
  ArenaRig rig{
      {.clients = 2, .rtt = 300ms, .jitter = 100ms, .loss_percent = 25, .duplicate_percent = 20}};
  std::vector<std::size_t> sent;
  std::vector<std::size_t> answered;
  rig.client(0).on_frame([&](const Shown& frame) {
    for (const Note& note : frame.events<Note>()) {
      EXPECT_EQ(note.number, static_cast<int>(answered.size()));
      answered.push_back(note.text.size());
    }
  });
  rig.client(1).on_frame([](const Shown& frame) { EXPECT_TRUE(frame.events<Note>().empty()); });
  EXPECT_FALSE(rig.client(0).send(Note{}));  // Not connected yet.
  rig.run(3s);
  while (sent.size() < 600) {
    const std::string text(sent.size() % 50 == 0 ? 3000 : sent.size() % 7, 'x');
    if (rig.client(0).send(Note{sent.size(), text})) sent.push_back(text.size());
    rig.run(20ms);
  }
  rig.run(15s);
  EXPECT_EQ(answered, sent);
}

TEST(Connection, TooManyWaitingCommandsAreRefusedAtTheCall) {
  ArenaRig rig{{.rtt = 100ms}};
  rig.run(1s);
  const double start = rig.walker().pos.y;
  int taken = 0;
  for (int i = 0; i < 1000; ++i) taken += rig.client().send(Leap{1}) ? 1 : 0;
  rig.run(1s);
  EXPECT_EQ(taken, 128);
  EXPECT_EQ(rig.walker().pos.y, start + taken);
  EXPECT_TRUE(rig.client().send(Leap{1}));
}

namespace post {

/// Its length takes 3 bytes on the wire, and each element one.
struct Parcel {
  Array<Int<0, 255>, (1 << 20)> body;
  std::array<bool, 3> padding{};
  TANDEM_FIELDS(body, padding)
};
using Post = Game<Tables<>, Input, Rules<>, Settings{}, Commands<Parcel>>;
std::vector<std::size_t> delivered;
void open(Authority<Post>& /*w*/, const Parcel& parcel) {
  delivered.push_back(parcel.body.size() + 3);
}
using PostServer = Server<Post, Rules<open>>;

}  // namespace post

TEST(Faults, ACommandOfAnySizeArrivesOrIsRefusedAndSmallOnesFollow) {
  detail::OpenRig<post::PostServer> rig{{.rtt = 100ms, .loss_percent = 10}};
  rig.run(2s);
  const auto send = [&](std::size_t bytes) {
    const auto parcel = std::make_unique<post::Parcel>();
    while (parcel->body.size() + 3 < bytes) parcel->body.push_back(7);
    return rig.client().send(*parcel);
  };
  constexpr std::size_t most = detail::max_message_bytes;
  for (const std::size_t bytes : {most - 1, most, most + 1, std::size_t{1} << 20}) {
    EXPECT_EQ(send(bytes), bytes <= most);
    EXPECT_TRUE(send(4));
  }
  rig.run(5s);
  EXPECT_EQ(post::delivered, (std::vector<std::size_t>{most - 1, 4, most, 4, 4, 4}));
}

TEST(Connection, AMalformedOrOversizedPacketEndsOnlyItsSender) {
  ArenaRig rig{{.clients = 5, .rtt = 50ms}};
  rig.play_random_inputs(1s);
  rig.client(1).inject(detail::Buffer(detail::max_datagram_bytes + 1));
  rig.client(2).inject({});
  rig.client(3).inject(detail::Buffer(40, 0x55));
  rig.client(4).inject(detail::Buffer{0x04, 0x10, 0xfc, 0xff, 0x01});
  rig.run(2s);
  EXPECT_EQ(rig.client(1).client().ending_text(), "A packet was longer than 1,200 bytes.");
  for (const std::size_t i : {2, 3, 4}) {
    EXPECT_EQ(rig.client(i).client().ending(), Ending::bad_packet);
    EXPECT_EQ(rig.client(i).client().ending_text(), "A packet was malformed.");
  }
  EXPECT_EQ(rig.all<Walker>().size(), 1U);
  EXPECT_EQ(rig.client(0).client().status(), ClientStatus::playing);
  EXPECT_EQ(rig.client(0).stats().corrections + rig.client(0).stats().mismatches, 0U);
}

TEST(Connection, DamagedDatagramsInEitherDirectionHarmNobodyElse) {
  ArenaRig<Predict::visible> rig{{.rtt = 20ms}, {.drifters = 30, .lively = true}};
  Random random{1};
  int ended = 0;
  for (int round = 0; round < 300; ++round) {
    auto victim = rig.join();
    victim.on_frame([](const auto& /*frame*/) {});
    victim.hold({.move = {1, 0}, .fire = true});
    rig.run(100ms);
    victim.send(Note{.text = "hello"});
    std::vector<std::pair<detail::Direction, detail::Buffer>> caught;
    victim.tap([&](detail::Direction way, detail::Bytes datagram) {
      caught.emplace_back(way, detail::Buffer{datagram.begin(), datagram.end()});
      return false;
    });
    rig.run(150ms);
    victim.tap(nullptr);
    for (auto& [way, bytes] : caught) {
      if ((way == detail::Direction::up) == (round % 2 == 0)) {
        bytes[random.bits() % bytes.size()] ^= 1 << random.integer(0, 7);
      }
      way == detail::Direction::up ? victim.inject(bytes) : victim.receive(bytes);
    }
    rig.run(100ms);
    ended += victim.client().status() == ClientStatus::closed ? 1 : 0;
    victim.leave();
    victim.freeze(1h);
  }
  EXPECT_GT(ended, 100);
  EXPECT_EQ(rig.client(0).client().status(), ClientStatus::playing);
  EXPECT_EQ(rig.client(0).stats().mismatches, 0U);
}

struct Recorder final : detail::Peer {
  void send(detail::Bytes datagram) override { last.assign(datagram.begin(), datagram.end()); }
  void close(std::string_view why) override { reason = why; }
  detail::Buffer last;
  std::string reason;
};

TEST(Handshake, RefusesAnotherGameOrProtocol) {
  detail::Room room{detail::server_info<duel::DuelServer>(), {}, 0s};
  Recorder up;
  Recorder down;
  detail::Client client{detail::game_info<Arena<Predict::owned>::Game>(), {}, 0s};
  client.attach(up);
  client.update(0s);
  room.receive(room.connect(down, 0s), up.last, 0s);
  client.receive(up, down.last, 0s);
  EXPECT_EQ(client.ending(), Ending::wrong_version);
  EXPECT_EQ(client.ending_text(), down.reason);

  detail::BitWriter out;
  detail::Hello{.version = detail::protocol_version + 1,
                .schema = detail::game_info<duel::Duel>().schema_hash()}
      .write(out);
  Recorder newer;
  room.receive(room.connect(newer, 0s), out.data(), 0s);
  EXPECT_EQ(newer.reason, down.reason);
  EXPECT_EQ(room.occupancy(), 0U);
}

TEST(Seats, ANumberIsUsedAgainOnlyOnceNothingNamesIt) {
  ArenaRig rig{{.clients = 2}};
  const auto newcomer_after = [&](Duration wait) {
    rig.run(wait);
    const auto client = rig.join();
    rig.run(100ms);
    return client.player().number;
  };
  rig.run(1s);
  rig.client(0).leave();
  rig.client(1).leave();
  EXPECT_EQ(newcomer_after(1s), 3);
  rig.once([](Host& w) { w.spawn(PlayerId{1}, Marker{}); });
  EXPECT_EQ(newcomer_after(6s), 2);
  EXPECT_EQ(newcomer_after(0s), 4);
}

TEST(Seats, BotsFillFreeSeatsPlayAndYieldToHumans) {
  detail::OpenRig<duel::DuelServer> rig{{.clients = 0, .room = {.seats = 3, .bots = 2}}};
  std::set<PlayerId> shooters;
  rig.after_each_tick([&] {
    for (const auto shot : rig.all<duel::Shot>()) shooters.insert(shot.owner);
  });
  rig.run(20s);
  EXPECT_EQ(shooters.size(), 2U);

  for (const int bots : {2, 1, 0}) {
    rig.join({.name = " Zoë\n"});
    rig.run(200ms);
    EXPECT_EQ(rig.room().stats().bots, bots);
    EXPECT_EQ(rig.all<duel::Ship>().size(), 3U);
  }
  EXPECT_EQ(rig.all<duel::Ship>()[0].row.name, "Zoë");
  const auto late = rig.join();
  rig.run(200ms);
  EXPECT_EQ(late.client().ending(), Ending::full);

  rig.client(0).client().leave();
  rig.client(1).drop(1h);
  rig.run(31s);
  EXPECT_EQ(rig.room().stats().humans, 1);
  EXPECT_EQ(rig.room().stats().bots, 2);
}

}  // namespace
}  // namespace arena
