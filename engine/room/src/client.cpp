#include <tandem/room/client.hpp>

#include <algorithm>
#include <optional>
#include <utility>

#include <tandem/link/detail/handshake.hpp>

#include "messages.hpp"
#include "session.hpp"

namespace tandem {

using namespace detail;

namespace {

constexpr Duration hello_interval = 200ms;
constexpr Duration connect_timeout = 10s;

std::uint32_t stamp_of(Time time) { return static_cast<std::uint32_t>(time.count()); }

}  // namespace

/// The handshake and the ending, around the session in between.
class Client::State {
 public:
  State(const GameInfo& game_info, Transport& transport, ClientOptions options, Time now)
      : game(game_info),
        empty_frame(game_info),
        empty_world(game_info.tables),
        transport_(&transport),
        options_(std::move(options)),
        last_heard_(now),
        last_update_(now),
        next_hello_(now) {}

  bool playing() const { return session && ending == Ending::none; }

  void end(Ending why, std::string_view text) {
    if (ending != Ending::none) return;
    ending = why;
    ending_text = text;
  }

  void hang_up(Ending why, std::string_view text) {
    if (ending == Ending::none) send(Goodbye{static_cast<std::uint8_t>(why), {}});
    end(why, text);
  }

  void receive(Bytes datagram, Time now) {
    if (ending != Ending::none) return;
    last_heard_ = now;
    stats.bytes_down += datagram.size();
    BitReader in{datagram};
    const PacketKind kind = read_kind(in);
    if (kind == PacketKind::hello || datagram.size() > max_datagram_bytes) in.fail();
    if (in.ok() && kind == PacketKind::data && session) session->receive(in, now);
    if (in.ok() && kind == PacketKind::welcome) begin(Welcome::read(in), in, now);
    if (in.ok() && kind == PacketKind::goodbye) {
      const Goodbye goodbye = Goodbye::read(in);
      const bool known = goodbye.code > 0 && goodbye.code <= static_cast<int>(Ending::refused);
      if (in.ok()) end(known ? static_cast<Ending>(goodbye.code) : Ending::dismissed, goodbye.text);
    }
    if (!in.ok()) hang_up(Ending::bad_packet, "The server sent a malformed packet.");
  }

  void update(Time now) {
    if (ending != Ending::none) return;
    // A client that was itself stopped has not been listening.
    if (const Duration pause = now - std::exchange(last_update_, now); pause > 2s) {
      last_heard_ = std::min(last_heard_ + pause, now);
    }
    if (now - last_heard_ > (session ? options_.timeout : connect_timeout)) {
      return hang_up(Ending::timed_out, "The server does not answer.");
    }
    if (session) return session->update(now);
    if (now < next_hello_) return;
    next_hello_ = now + hello_interval;
    send(Hello{.schema = game.schema_hash(),
               .stamp = stamp_of(now),
               .name = options_.name,
               .login = options_.login,
               .resume = options_.resume});
  }

  Time next_update() const {
    if (ending != Ending::none) return Time::max();
    return session ? session->next_update() : next_hello_;
  }

  GameInfo game;  ///< A copy, which gets the room's snapshot rate.
  std::optional<Session> session;
  ClientStats stats;
  Ending ending = Ending::none;
  std::string ending_text;
  Welcome welcomed;
  FrameData empty_frame;
  World empty_world;

 private:
  template <class Packet>
  void send(const Packet& packet) {
    BitWriter out;
    packet.write(out);
    transport_->send(out.data());
  }

  void begin(const Welcome& welcome, BitReader& in, Time now) {
    if (!game.settings.allows_snapshot_rate(welcome.snapshot_rate)) in.fail();
    if (!in.ok() || session) return;
    game.settings.snapshot_rate = welcome.snapshot_rate;
    welcomed = welcome;
    const Duration rtt{static_cast<std::uint32_t>(stamp_of(now) - welcome.stamp)};
    session.emplace(game, *transport_, options_, stats, welcome, std::min<Duration>(rtt, 1s), now);
  }

  Transport* transport_;
  ClientOptions options_;
  Time last_heard_;
  Time last_update_;
  Time next_hello_;
};

Client::Client(const GameInfo& game, Transport& transport, ClientOptions options, Time now)
    : state_(std::make_unique<State>(game, transport, std::move(options), now)) {}

Client::~Client() = default;

void Client::receive(Bytes datagram, Time now) { state_->receive(datagram, now); }
void Client::update(Time now) { state_->update(now); }
Time Client::next_update() const { return state_->next_update(); }

const FrameData& Client::frame(Time now) {
  state_->update(now);
  return state_->session ? state_->session->frame(now) : state_->empty_frame;
}

const World& Client::world() {
  return state_->session ? state_->session->world() : state_->empty_world;
}

bool Client::send_command(std::size_t type, const void* command) {
  return state_->playing() && state_->session->send_command(type, command);
}

void Client::leave() { state_->hang_up(Ending::left, "You left."); }
void Client::connection_lost() { state_->end(Ending::lost, "The connection was lost."); }

ClientStatus Client::status() const {
  if (state_->ending != Ending::none) return ClientStatus::closed;
  return state_->session ? ClientStatus::playing : ClientStatus::connecting;
}

Ending Client::ending() const { return state_->ending; }
std::string_view Client::ending_text() const { return state_->ending_text; }
std::string_view Client::room_code() const { return state_->welcomed.room_code; }
ResumeToken Client::resume_token() const { return state_->welcomed.token; }
const ClientStats& Client::stats() const { return state_->stats; }

std::vector<Miss> Client::misses() const {
  return state_->session ? state_->session->misses() : std::vector<Miss>{};
}

bool Client::decoded_view(World& view) {
  return state_->session && state_->session->decoded_view(view);
}

}  // namespace tandem
