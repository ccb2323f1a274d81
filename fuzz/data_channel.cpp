// Two data channels, back to back, whose SCTP packets are damaged behind their checksum.

#include "sctp.hpp"

#include <algorithm>
#include <utility>

#include <boost/crc.hpp>

#include <tandem/link/transport.hpp>

#include "io/text.hpp"
#include "support/target.hpp"

namespace tandem::detail::fuzz {
namespace {

using namespace host;

/// RFC 9260, 3.1 and appendix A.
void mend_checksum(Buffer& packet) {
  constexpr std::size_t at = 8;
  if (packet.size() < at + 4) return;
  std::fill_n(packet.begin() + at, 4, 0);
  boost::crc_optimal<32, 0x1edc6f41, 0xffffffff, 0xffffffff, true, true> checksum;
  checksum.process_bytes(packet.data(), packet.size());
  for (std::size_t i = 0; i < 4; ++i) packet[at + i] = (checksum.checksum() >> (8 * i)) & 0xff;
}

struct End final : DataChannel::Owner {
  explicit End(SctpStack& sctp) : channel(sctp, *this) {}

  void send_sctp(Bytes packet) override { sent.emplace_back(packet.begin(), packet.end()); }
  void on_message(Bytes message) override {
    require(!message.empty() && message.size() <= max_datagram_bytes + 1, "a message is bounded");
  }
  void on_channel_ended(std::string_view /*reason*/) override { channel.close(); }

  std::vector<Buffer> sent;
  SctpChannel channel;
};

class Pair {
 public:
  explicit Pair(SctpStack& sctp) : server_(sctp), page_(sctp) {
    require(server_.channel.start(page_.channel.local_port()) &&
                page_.channel.start(server_.channel.local_port()),
            "channels open, however many came before");
  }

  void step(Script& script) {
    switch (script.below(8)) {
      case 0:
      case 1: return exchange();
      case 2: return page_.channel.send(script.piece());
      case 3: return server_.channel.send(script.piece());
      case 4:
      case 5: return next_.push_back(script.damage());
      case 6: return deliver(last_);
      default: {
        // Any chunks, under a true header.
        Buffer packet = last_;
        packet.resize(12);
        std::ranges::copy(script.piece(), std::back_inserter(packet));
        deliver(packet);
      }
    }
  }

 private:
  void exchange() {
    for (const Buffer& packet : std::exchange(page_.sent, {})) deliver(last_ = packet);
    for (const Buffer& packet : std::exchange(server_.sent, {})) page_.channel.receive(packet);
  }

  void deliver(Buffer packet) {
    for (const Damage& damage : std::exchange(next_, {})) damage.apply(packet);
    mend_checksum(packet);
    server_.channel.receive(packet);
  }

  End server_, page_;
  Buffer last_;
  std::vector<Damage> next_;
};

}  // namespace

void try_input(Bytes input) {
  // The library is one for the process, and frees a closed association from a timer.
  static EventLoop loop{0ms};
  static SctpStack sctp{loop};
  loop.poll();
  Pair pair{sctp};
  Script script{input};
  for (int step = 0; step < 64 && !script.ended(); ++step) pair.step(script);
}

std::vector<Buffer> seeds() {
  std::vector<Buffer> scripts = Script::random_ones();
  for (Buffer& script : scripts) script.insert(script.begin(), 3, 0);  // The handshake.
  return scripts;
}

}  // namespace tandem::detail::fuzz
