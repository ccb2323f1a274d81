// A real UDP port on loopback, and a native client that damages its packets before and after it
// encrypts them, repeats them, and changes its address.

#include <deque>
#include <map>

#include "datagrams/udp_format.hpp"
#include "io/text.hpp"
#include "support/loopback_port.hpp"
#include "support/target.hpp"
#include "tls/trust.hpp"

namespace tandem::detail::fuzz {
namespace {

using namespace host;

class Native final : Dtls::Owner {
 public:
  explicit Native(LoopbackPort& server)
      : server_(&server),
        dtls_(server.loop, trust().connect(Security::dtls, server.port.udp_fingerprint()), *this,
              drops_) {
    move();
  }
  ~Native() override { server_->settle(); }

  void step(Script& script) {
    switch (script.below(10)) {
      case 0: return start();
      case 1: return send_message(dtls_, UdpMessage::open, script.piece());
      case 2: return send_message(dtls_, UdpMessage::datagram, script.piece());
      case 3: return dtls_.send(script.piece());
      case 4: return sockets_.back().send({server_->address()}, script.piece());
      case 5: return repeat(script);
      case 6: return move();
      case 7:
      case 8: {
        const std::size_t number = sent_.size() + script.below(4);
        return static_cast<void>(outgoing_.emplace(number, script.damage()));
      }
      default: {
        const std::size_t number = received_ + script.below(4);
        incoming_.emplace(number, script.damage());
      }
    }
  }

  void start() {
    if (!std::exchange(started_, true)) dtls_.start();
    for (int flight = 0; flight < 3; ++flight) server_->settle();
  }

 private:
  using Plan = std::multimap<std::size_t, Damage>;

  static Trust& trust() {
    static Trust only{"127.0.0.1", "", ""};
    return only;
  }

  static Buffer damaged(Bytes packet, const Plan& plan, std::size_t number) {
    Buffer copy(packet.begin(), packet.end());
    for (auto [each, end] = plan.equal_range(number); each != end; ++each) each->second.apply(copy);
    return copy;
  }

  void move() {
    sockets_.emplace_back(server_->loop, loopback_socket(), [this](const Route&, Bytes packet) {
      dtls_.receive(damaged(packet, incoming_, received_++));
    });
  }

  void repeat(Script& script) {
    if (sent_.empty()) return;
    Buffer packet = sent_[script.below(sent_.size())];
    if (script.below(2) == 1) script.damage().apply(packet);
    sockets_.back().send({server_->address()}, packet);
  }

  void send_packet(Bytes packet) override {
    Buffer whole(udp_header_bytes, udp_mark);
    whole.insert(whole.end(), packet.begin(), packet.end());
    sockets_.back().send({server_->address()}, damaged(whole, outgoing_, sent_.size()));
    sent_.push_back(std::move(whole));
  }
  void on_established() override {}
  void on_record(Bytes content, bool /*newest*/) override {
    if (static_cast<UdpMessage>(content[0]) == UdpMessage::challenge)
      send_message(dtls_, UdpMessage::response, content.subspan(1));
  }
  void on_ended(std::string_view /*reason*/) override {}

  LoopbackPort* server_;
  Drops drops_;
  std::deque<UdpSocket> sockets_;
  Dtls dtls_;
  bool started_ = false;
  std::vector<Buffer> sent_;
  std::size_t received_ = 0;
  Plan outgoing_, incoming_;
};

}  // namespace

void try_input(Bytes input) {
  LoopbackPort server;
  Native native{server};
  Script script{input};
  for (int step = 0; step < 32 && !script.ended(); ++step) {
    native.step(script);
    server.settle();
  }
  server.port.stop();
  server.settle();
  require(server.port.stats().udp == 0 && server.port.stats().opening == 0, "no peer is left");
}

std::vector<Buffer> seeds() {
  std::vector<Buffer> scripts = Script::random_ones();
  // Shake hands, open, say something, move, and say it again.
  scripts.push_back({0, 1, 1, 'g', 2, 1, 'x', 6, 2, 1, 'x', 2, 1, 'x'});
  Buffer& check = scripts.emplace_back(1, 4);
  Script::add_piece(check, stun_request({}, "ours:theirs", "password"));
  return scripts;
}

}  // namespace tandem::detail::fuzz
