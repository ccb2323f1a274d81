#include <algorithm>

#include <tandem/core/random.hpp>

#include "client/udp_connection.hpp"
#include "echo_port.hpp"
#include "tls/trust.hpp"

namespace tandem::detail::host {
namespace {

struct Native final : Caller {
  void on_open() override { open = true; }
  void on_datagram(Bytes datagram, Time /*now*/) override { heard.emplace_back(text_of(datagram)); }
  void on_closed(std::string_view reason) override { ending = reason; }

  Connection* connection = nullptr;
  bool open = false;
  std::vector<std::string> heard;
  std::optional<std::string> ending;
};

class Udp : public EchoPort {
 protected:
  void SetUp() override { start(); }
  void TearDown() override { settle(); }

  void dial(Native& native, const Address& address, std::optional<Fingerprint> pin = {}) {
    Ssl ssl = trust.connect(Security::dtls, pin.value_or(port->udp_fingerprint()));
    native.connection =
        &clients.add(loop, clients, address, std::move(ssl), "dots?x", 600s, native);
  }

  void open(Native& native, const Address& address) {
    dial(native, address);
    ASSERT_TRUE(eventually([&] { return native.open; }));
  }

  /// Says it until it comes back.
  bool echoes_to(Native& native, const std::string& text) {
    Time next{};
    return eventually([&] {
      if (std::ranges::count(native.heard, text) > 0) return true;
      if (clock_now() < next) return false;
      next = clock_now() + 100ms;
      native.connection->send(bytes_of(text));
      return false;
    });
  }

  /// It gets its cookie and uses it, but hears no more.
  void abandon_handshake() {
    Relay relay(loop, server);
    relay.passes = [&](Bytes packet) { return packet[0] == udp_mark || relay.down.size() == 1; };
    Native native;
    dial(native, relay.front.address);
    eventually([&] { return relay.down.size() > 1 || dropped().refused > 0; });
    native.connection->close("");
    settle();
  }

  Trust trust{"127.0.0.1", "", ""};
  Roster<UdpConnection> clients{loop};
};

TEST_F(Udp, CarriesDatagramsOfEverySizeEncrypted) {
  Relay relay(loop, server);
  Native native;
  open(native, relay.front.address);
  EXPECT_EQ(echoes.front().target, "dots?x");
  for (const std::size_t size : {std::size_t{0}, std::size_t{1}, max_datagram_bytes})
    EXPECT_TRUE(echoes_to(native, std::string(size, 's')));
  for (const auto& packets : {relay.up, relay.down}) {
    for (const Buffer& packet : packets) {
      EXPECT_EQ(text_of(packet).find("ssssssss"), std::string_view::npos);
      EXPECT_EQ(text_of(packet).find("dots?x"), std::string_view::npos);
      EXPECT_LE(packet.size(), 1247U);
    }
  }
  native.connection->close("");
  EXPECT_TRUE(eventually([&] { return peers() == 0 && echoes.front().connection == nullptr; }));
}

TEST_F(Udp, OpensWhicheverPacketOfTheHandshakeIsLost) {
  for (int lost = 0; lost < 8; ++lost) {
    Relay relay(loop, server);
    relay.passes = [&, count = 0](Bytes /*packet*/) mutable { return count++ != lost; };
    Native native;
    open(native, relay.front.address);
    EXPECT_TRUE(echoes_to(native, "hello")) << lost;
    native.connection->close("");
    settle();
  }
}

TEST_F(Udp, RefusesACertificateThatIsNotPinnedOrSigned) {
  Native pinned;
  dial(pinned, server.remote, Fingerprint{});
  Native checked;
  clients.add(loop, clients, server.remote, trust.connect(Security::dtls), "", 600s, checked);
  ASSERT_TRUE(eventually([&] { return pinned.ending && checked.ending; }));
  EXPECT_EQ(pinned.ending, "the certificate is not the pinned one");
  EXPECT_EQ(checked.ending, "self-signed certificate");
  EXPECT_TRUE(echoes.empty());
}

TEST_F(Udp, AnUnverifiedAddressCostsNothingAndGetsNoMoreThanItSent) {
  Relay relay(loop, server);
  Native native;
  open(native, relay.front.address);
  native.connection->close("");
  ASSERT_TRUE(eventually([&] { return peers() == 0; }));

  // The second hello has a cookie, which is good only from the relay's address.
  Mailbox stranger(loop);
  stranger.on_packet = [](const Route& /*from*/, Bytes /*packet*/) {};
  std::size_t heap = 0;
  for (int round = 0; round < 1000; ++round) {
    if (round == 10) heap = Holdings().heap;
    Buffer hello = relay.up[round % 2];
    if (round % 4 > 1) hello[1] = round;
    stranger.bytes = 0;
    stranger.socket.send(server, hello);
    ASSERT_TRUE(eventually([&] { return stranger.bytes > 0; }));
    ASSERT_LT(stranger.bytes, hello.size());
    ASSERT_EQ(peers(), 0U);
  }
  EXPECT_LT(Holdings().heap, heap + 4000);
}

TEST_F(Udp, GarbageCutTamperedAndReplayedPacketsAreDroppedAndCounted) {
  Relay relay(loop, server);
  Native native;
  open(native, relay.front.address);
  relay.passes = [](Bytes packet) { return packet[0] != udp_mark; };
  native.connection->send(bytes_of("once"));
  settle();
  const Buffer genuine = relay.up.back();
  relay.passes = [](Bytes /*packet*/) { return true; };

  const auto total = [&] {
    const Drops all = dropped();
    return all.malformed + all.unknown + all.tampered + all.replayed;
  };
  const auto is_dropped = [&](Bytes packet) {
    const std::uint64_t before = total();
    relay.backs.back().socket.send(server, packet);
    return eventually([&] { return total() > before; });
  };
  for (std::size_t size = 0; size < genuine.size(); ++size)
    ASSERT_TRUE(is_dropped(Bytes(genuine).first(size))) << size;
  EXPECT_EQ(dropped().malformed, genuine.size());

  for (std::size_t bit = 0; bit < genuine.size() * 8; ++bit) {
    Buffer tampered = genuine;
    tampered[bit / 8] ^= 1U << (bit % 8);
    ASSERT_TRUE(is_dropped(tampered)) << bit;
  }
  EXPECT_GE(dropped().tampered, (genuine.size() - udp_header_bytes - 13) * 8);

  // Records of every length, the too short for a tag among them.
  Random random{1};
  for (std::size_t size = 0; size < 2000; size += 1 + (size / 20)) {
    Buffer noise(size);
    for (std::uint8_t& byte : noise) byte = random.bits();
    ASSERT_TRUE(is_dropped(noise)) << size;
    noise.insert(noise.begin(), genuine.begin(), genuine.begin() + udp_header_bytes + 13);
    write_number(size, std::span(noise).subspan(udp_header_bytes + 11, 2));
    ASSERT_TRUE(is_dropped(noise)) << size;
  }
  EXPECT_TRUE(native.heard.empty());

  relay.backs.back().socket.send(server, genuine);
  ASSERT_TRUE(eventually([&] { return native.heard.size() == 1; }));
  const std::uint64_t replayed = dropped().replayed;
  const std::vector<Buffer> recorded = relay.up;
  for (const Buffer& packet : recorded) ASSERT_TRUE(is_dropped(packet));
  EXPECT_GE(dropped().replayed, replayed + recorded.size());

  // Nor does the client take any of it.
  for (Buffer packet : std::vector(relay.down)) {
    relay.front.socket.send(relay.client, packet);
    relay.front.socket.send(relay.client, Bytes(packet).first(packet.size() / 2));
    packet.back() ^= 1;
    relay.front.socket.send(relay.client, packet);
  }
  EXPECT_TRUE(echoes_to(native, "still there"));
  EXPECT_EQ(std::ranges::count(native.heard, "once"), 1);
}

TEST_F(Udp, RecordedTrafficIsUselessAfterTheConnectionAndAfterARestart) {
  Relay relay(loop, server);
  Native native;
  open(native, relay.front.address);
  ASSERT_TRUE(echoes_to(native, "buy"));
  const std::vector<Buffer> recorded = relay.up;
  native.connection->close("");
  ASSERT_TRUE(eventually([&] { return peers() == 0; }));

  for (const bool restarted : {false, true}) {
    if (restarted) start({100, 100, 600s}, port->number());
    const std::size_t answers = relay.down.size();
    for (const Buffer& packet : recorded) {
      relay.backs.back().socket.send(server, packet);
      settle();
    }
    EXPECT_GT(relay.down.size(), answers);
    EXPECT_EQ(echoes.size(), 1U);
    EXPECT_EQ(port->stats().opening, peers());
  }
  EXPECT_EQ(peers(), 0U);
}

TEST_F(Udp, AConnectionFollowsItsClientToANewAddress) {
  Relay relay(loop, server);
  Native native;
  open(native, relay.front.address);
  for (const char* text : {"first move", "second move"}) {
    relay.move();
    EXPECT_TRUE(echoes_to(native, text));
  }
  EXPECT_EQ(echoes.size(), 1U);
}

TEST_F(Udp, PacketsThatAreRacedFromAnotherAddressDoNotDivertIt) {
  Relay relay(loop, server);
  Native native;
  open(native, relay.front.address);
  Mailbox victim(loop);
  std::size_t forged = 0;
  relay.passes = [&](Bytes packet) {
    if (packet[0] != udp_mark) return true;
    forged += packet.size();
    victim.socket.send(server, packet);
    return false;
  };
  const std::string large(max_datagram_bytes, 'x');
  for (std::size_t round = 1; round <= 20; ++round) {
    native.connection->send({});
    settle();
    echoes.front().connection->send(bytes_of(large));
    ASSERT_TRUE(
        eventually([&] { return std::cmp_equal(std::ranges::count(native.heard, large), round); }));
    ASSERT_LE(victim.bytes, forged);
  }
  EXPECT_GT(victim.bytes, 0U);
}

TEST_F(Udp, HandshakesBeyondTheLimitAreRefusedAndCounted) {
  start({100, 3, 600s});
  for (int i = 0; i < 4; ++i) abandon_handshake();
  EXPECT_EQ(port->stats().opening, 3U);
  EXPECT_GE(dropped().refused, 1U);
}

TEST_F(Udp, AThousandThatComeAndGoOrNeverFinishLeaveNothing) {
  start({2000, 2000, 1s});
  const auto churn = [&](int count) {
    for (int i = 0; i < count; ++i) {
      Native native;
      open(native, server.remote);
      native.connection->close("");
      abandon_handshake();
    }
    ASSERT_TRUE(eventually([&] { return peers() == 0; }));
    settle();
    EXPECT_EQ(port->stats().opening, 0U);
    EXPECT_EQ(std::exchange(echoes, {}).size(), static_cast<std::size_t>(count));
  };
  expect_a_thousand_to_leave_nothing(churn);
}

}  // namespace
}  // namespace tandem::detail::host
