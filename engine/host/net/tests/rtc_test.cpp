#include <gmock/gmock.h>

#include <fmt/core.h>

#include "datagrams/signalling.hpp"
#include "echo_port.hpp"
#include "sctp.hpp"

namespace tandem::detail::host {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view password = "0123456789abcdefghijklmn";

/// A browser's end, made of the server's own parts. Real ones are in the browser tests.
class Browser final : Dtls::Owner, DataChannel::Owner {
 public:
  Browser(EventLoop& loop, SctpStack& sctp, const Certificates& certificates, const Address& server)
      : channel(sctp, *this),
        loop_(loop),
        certificates_(certificates),
        server_{server},
        mailbox_(loop) {
    mailbox_.on_packet = [this](const Route& /*from*/, Bytes packet) { receive(packet); };
  }

  Description offer() const {
    return {"page", std::string(password), Certificates::fingerprint(certificates_.for_rtc()), "0",
            channel.local_port()};
  }

  void check() {
    mailbox_.socket.send(server_, stun_request({}, answer.ufrag + ":page", answer.password));
  }

  void close() {
    channel.close();
    if (dtls_) dtls_->close();
  }

  Description answer;
  SctpChannel channel;
  bool answers_checks = true;
  bool shakes_hands = true;
  int checks_answered = 0;
  bool ended = false;
  std::vector<std::string> heard;

 private:
  void receive(Bytes packet) {
    const std::optional<StunMessage> stun = StunMessage::read(packet);
    // The system may have given it the port of a browser that the server still talks to.
    if (!stun && dtls_) dtls_->receive(packet);
    if (!stun) return;
    EXPECT_TRUE(stun->is_signed_with(stun->is_request ? password : answer.password));
    if (stun->is_request) {
      if (answers_checks) send_packet(stun_response(stun->transaction, server_.remote, password));
      return;
    }
    if (checks_answered++ > 0 || !shakes_hands) return;
    Ssl ssl = make_ssl(certificates_.for_rtc());
    SSL_set_connect_state(ssl.get());
    require_fingerprint(*ssl, answer.fingerprint);
    dtls_.emplace(loop_, std::move(ssl), static_cast<Dtls::Owner&>(*this), drops_).start();
  }

  void send_packet(Bytes packet) override { mailbox_.socket.send(server_, packet); }
  void on_established() override { EXPECT_TRUE(channel.start(answer.sctp_port)); }
  void on_record(Bytes content, bool /*newest*/) override { channel.receive(content); }
  void on_ended(std::string_view /*reason*/) override { ended = true; }
  void send_sctp(Bytes packet) override { dtls_->send(packet); }
  void on_message(Bytes message) override { heard.emplace_back(text_of(message)); }
  void on_channel_ended(std::string_view /*reason*/) override { ended = true; }

  EventLoop& loop_;
  const Certificates& certificates_;
  Route server_;
  Mailbox mailbox_;
  Drops drops_;
  std::optional<Dtls> dtls_;
};

class Rtc : public EchoPort {
 protected:
  void SetUp() override { start(); }

  Browser& visit(const Address& address) {
    Browser& browser = browsers.emplace_back(loop, sctp, own_certificates, address);
    browser.answer = port->expect(browser.offer(), "dots?join=A").value();
    browser.check();
    return browser;
  }

  void leave_all() {
    for (Browser& browser : browsers) browser.close();
    settle();
    browsers.clear();
  }
  void TearDown() override { leave_all(); }

  bool echoes_to(Browser& browser, const std::string& text) {
    return eventually([&] {
      if (std::ranges::count(browser.heard, text) > 0) return true;
      browser.channel.send(bytes_of(text));
      return false;
    });
  }

  SctpStack sctp{loop};
  Certificates own_certificates;
  std::list<Browser> browsers;
};

TEST_F(Rtc, CarriesMessagesInSinglePacketsAndNeverSendsOneAgain) {
  Relay relay(loop, server);
  Browser& browser = visit(relay.front.address);
  ASSERT_TRUE(echoes_to(browser, "hello"));
  EXPECT_EQ(echoes.front().target, "dots?join=A");
  settle();
  browser.heard.clear();

  // A fifth is lost. The rest leave at once, however that shrinks SCTP's window.
  Connection& connection = *echoes.front().connection;
  int large = 0;
  relay.passes = [&](Bytes packet) { return packet.size() < 1200 || ++large % 5 != 0; };
  for (int round = 0; round < 50; ++round) {
    for (int i = 0; i < 4; ++i) {
      ASSERT_FALSE(connection.congested());
      connection.send(Buffer(max_datagram_bytes, 'x'));
    }
    settle();
  }
  loop.run_for(1200ms, [] { return false; });
  EXPECT_EQ(large, 200);
  EXPECT_EQ(browser.heard.size(), 160U);
  for (const Buffer& packet : relay.down) EXPECT_LE(packet.size(), 1320U);
}

TEST_F(Rtc, DropsRatherThanQueuesWhileNothingIsAcknowledged) {
  Relay relay(loop, server);
  Browser& browser = visit(relay.front.address);
  ASSERT_TRUE(echoes_to(browser, "hello"));
  Connection& connection = *echoes.front().connection;
  relay.passes = [](Bytes /*packet*/) { return false; };
  for (int i = 0; i < 1000; ++i) connection.send(Buffer(1000, 'x'));
  EXPECT_TRUE(connection.congested());
  settle();
  browser.heard.clear();
  relay.passes = [](Bytes /*packet*/) { return true; };
  EXPECT_TRUE(echoes_to(browser, "again"));
  EXPECT_LE(std::ranges::count(browser.heard, std::string(1000, 'x')), 1);
}

TEST_F(Rtc, MovesToANewAddressOnlyOnceThatHasAnsweredACheck) {
  Relay relay(loop, server);
  Browser& browser = visit(relay.front.address);
  ASSERT_TRUE(echoes_to(browser, "hello"));
  settle();
  browser.answers_checks = false;
  relay.move();
  const std::size_t first = relay.up.size();
  browser.check();
  for (int i = 0; i < 10; ++i) {
    browser.channel.send(bytes_of("unverified"));
    settle();
  }
  std::size_t sent = 0;
  for (std::size_t i = first; i < relay.up.size(); ++i) sent += relay.up[i].size();
  EXPECT_LE(relay.backs.back().bytes, sent);
  EXPECT_THAT(browser.heard, Not(testing::Contains("unverified")));
  browser.answers_checks = true;
  EXPECT_TRUE(echoes_to(browser, "moved"));
}

TEST_F(Rtc, ChecksWithoutThePasswordGetNoAnswerAndAreCounted) {
  const Description answer = port->expect({"page", std::string(password)}, "").value();
  Mailbox stranger(loop);
  const Buffer right = stun_request({}, answer.ufrag + ":page", answer.password);
  stranger.socket.send(server, stun_request({}, answer.ufrag + ":page", password));
  stranger.socket.send(server, stun_request({}, "nobody:page", answer.password));
  for (std::size_t size = 0; size < right.size(); ++size) {
    stranger.socket.send(server, Bytes(right).first(size));
    settle();
  }
  EXPECT_EQ(stranger.bytes, 0U);
  EXPECT_EQ(dropped().tampered, 1U);
  EXPECT_EQ(dropped().unknown, 1U);
  EXPECT_EQ(dropped().malformed, right.size());

  stranger.socket.send(server, right);
  ASSERT_TRUE(eventually([&] { return stranger.bytes > 0; }));
  EXPECT_LE(stranger.bytes, right.size());
}

TEST_F(Rtc, ABrowserMustShowTheCertificateOfItsOffer) {
  Browser& browser = browsers.emplace_back(loop, sctp, own_certificates, server.remote);
  Description offer = browser.offer();
  offer.fingerprint.bytes[0] ^= 1;
  browser.answer = port->expect(offer, "").value();
  browser.check();
  EXPECT_TRUE(eventually([&] { return browser.ended && peers() == 0; }));
  EXPECT_TRUE(echoes.empty());
}

TEST_F(Rtc, AThousandThatComeAndGoOrNeverFinishLeaveNothing) {
  start({2000, 2000, 1s});
  const auto churn = [&](int count) {
    for (int i = 0; i < count; ++i) {
      ASSERT_TRUE(echoes_to(visit(server.remote), "hello"));
      visit(server.remote).shakes_hands = false;
      leave_all();
    }
    ASSERT_TRUE(eventually([&] { return peers() == 0; }));
    loop.run_for(200ms, [] { return false; });
    echoes.clear();
  };
  expect_a_thousand_to_leave_nothing(churn);
}

std::string offer_with(std::string_view from, std::string_view to) {
  std::string sdp = fmt::format(
      "v=0\r\na=fingerprint:sha-256 {}\r\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n"
      "a=ice-ufrag:a+b/\r\na=ice-pwd:{}\r\na=setup:actpass\r\na=mid:data\r\na=sctp-port:5001\r\n",
      Fingerprint{{1}}.text(), password);
  return sdp.replace(sdp.find(from), from.size(), to);
}

TEST(Sdp, ReadsAnOfferOfOneDataChannelAndNoOther) {
  const Description offer = read_offer(offer_with("\r\n", "\n")).value();
  EXPECT_EQ(offer.ufrag + " " + offer.mid, "a+b/ data");
  EXPECT_EQ(offer.sctp_port, 5001);
  EXPECT_EQ(offer.fingerprint, Fingerprint{{1}});
  const std::pair<std::string_view, std::string_view> mistakes[] = {
      {"sha-256", "sha-1"}, {"01:00", "01"}, {"01:00", "0g:00"},      {"application", "audio"},
      {"v=0", "m=video 9"}, {"a+b/", "a"},   {"mid:data", "mid:a b"}, {"mid:data", "mid:"},
      {"5001", "70000"},    {"5001", "0"},   {"actpass", "passive"},  {"ice-pwd", "x"}};
  for (const auto& [from, to] : mistakes) EXPECT_FALSE(read_offer(offer_with(from, to))) << to;
}

class Signals : public Rtc {
 protected:
  std::optional<std::string> answer(std::string_view url, bool proxied = false) {
    options.port = &*port;
    Signalling signalling(options, "dots", {loopback(), *Address::parse("127.0.0.9"), proxied});
    return signalling(request(url));
  }
  static std::string request(std::string_view url) {
    std::string sdp = offer_with("", "");
    for (std::size_t at = 0; (at = sdp.find("\r\n")) != std::string::npos;)
      sdp.replace(at, 2, "\\n");
    return fmt::format(R"({{"url": "{}", "room": "A", "sdp": "{}"}})", url, sdp);
  }

  Signalling::Options options;
};

TEST_F(Signals, SendAPageToItsOwnUrlUnlessThereIsAPublicAddress) {
  const std::string reached = fmt::format(" 127.0.0.9 {} typ", port->number());
  EXPECT_THAT(*answer("ws://127.0.0.5:81/a/ws"), HasSubstr(" 127.0.0.5 81 typ"));
  EXPECT_THAT(*answer("ws://127.0.0.5:81/a/ws"), Not(HasSubstr(reached)));
  EXPECT_THAT(*answer("wss://[::1]/a/ws"), HasSubstr(" ::1 443 typ"));
  EXPECT_THAT(*answer("ws://localhost/a/ws"), HasSubstr(" localhost 80 typ"));
  EXPECT_THAT(*answer("ws://localhost/a/ws"), HasSubstr(reached));
  EXPECT_THAT(*answer("ws://localhost/a/ws", true), Not(HasSubstr(reached)));

  options.public_addresses = {*Address::parse("127.0.0.7", 7000)};
  EXPECT_THAT(*answer("ws://localhost/a/ws"), HasSubstr(" 127.0.0.7 7000 typ"));
  EXPECT_THAT(*answer("ws://localhost/a/ws"), Not(HasSubstr("localhost")));
  Signalling native(options, "dots", {loopback()});
  const Directions told = Directions::read(*native(Directions::request)).value();
  EXPECT_EQ(told.fingerprint, port->udp_fingerprint());
  EXPECT_EQ(told.address, options.public_addresses[0]);
}

TEST_F(Signals, OneSocketHoldsOneConnectionAndMayNotSendNonsense) {
  options.port = &*port;
  Signalling signalling(options, "dots", {loopback()});
  for (int i = 0; i < 1000; ++i) signalling(request("ws://127.0.0.1/"));
  EXPECT_EQ(peers(), 1U);
  for (const char* text :
       {"", "[]", "{", R"({"sdp": 1})", R"({"sdp": "", "url": "a", "room": "&"})"})
    EXPECT_FALSE(signalling(text)) << text;
}

}  // namespace
}  // namespace tandem::detail::host
