#include <tandem/room/client.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <tandem/link/detail/handshake.hpp>

#include "handicap.hpp"
#include "messages.hpp"
#include "routes.hpp"
#include "session.hpp"

namespace tandem::detail {

namespace {

constexpr Duration connect_timeout = 10s;
/// A longer gap between two updates is the client's own stall, in which it was not listening.
constexpr Duration longest_step = 100ms;
/// A change of transport takes less, and is not worth showing.
constexpr Duration patience_before_reconnecting = 1s;

constexpr std::string_view malformed_by_server = "The server sent a malformed packet.";

std::uint32_t stamp_of(Time time) { return static_cast<std::uint32_t>(time.count()); }

}  // namespace

/// The handshakes and the ending, around the sessions in between.
class Client::State {
 public:
  State(const GameInfo& game_info, ClientOptions options, Time now)
      : game(game_info),
        empty_frame(game_info),
        empty_world(game_info.tables),
        options_(std::move(options)),
        schema_(game_info.schema_hash()),
        last_update_(now) {}

  /// Commands that are sent now will arrive, unless the seat is lost.
  bool in_session() const { return session && !adjourned_ && ending == Ending::none; }

  /// The room should have answered by now.
  bool overdue() const { return !in_session() || waited_ > session->patience(); }

  ClientStatus status() const {
    if (ending != Ending::none) return ClientStatus::closed;
    if (!session) return ClientStatus::connecting;
    const bool lost =
        routes.current() == nullptr || waited_ > session->patience() + patience_before_reconnecting;
    return lost ? ClientStatus::reconnecting : ClientStatus::playing;
  }

  bool wants_stream() const {
    // A new stream gets time for its hello, which may have to wait for a disk.
    const bool greeting = !in_session() || routes.greets_stream();
    const bool stuck = overdue() && (!greeting || waited_ - attached_at_ > 3s);
    return ending == Ending::none && (!routes.has_stream() || stuck);
  }

  void attach(Transport& transport) {
    routes.attach(transport);
    attached_at_ = waited_;
  }

  void end(Ending why, std::string_view text) {
    if (ending != Ending::none) return;
    ending = why;
    ending_text = text;
  }

  void hang_up(Ending why, std::string_view text) {
    // On every transport, as datagrams may lose it.
    while (ending == Ending::none) {
      Transport* transport = routes.take_any();
      if (transport == nullptr) break;
      send(*transport, Goodbye{static_cast<std::uint8_t>(why), {}});
    }
    end(why, text);
  }

  void receive(Transport& from, Bytes datagram, Time now) {
    if (ending != Ending::none || !routes.has(from)) return;
    stats.bytes_down += datagram.size();
    BitReader in{datagram};
    const PacketKind kind = read_kind(in);
    if (kind == PacketKind::hello || datagram.size() > max_datagram_bytes) in.fail();
    const bool is_data = kind == PacketKind::data && in_session() && routes.was_welcomed(from);
    if (in.ok() && is_data && !handicap.holds_up(datagram, now)) return read_data(datagram, now);
    if (in.ok() && kind == PacketKind::welcome) read_welcome(from, in, now);
    if (in.ok() && kind == PacketKind::goodbye) read_goodbye(from, in);
    if (!in.ok()) hang_up(Ending::bad_packet, malformed_by_server);
  }

  void update(Time now) {
    while (const Buffer* datagram = handicap.pass(now)) {
      if (in_session()) read_data(*datagram, now);
    }
    if (ending != Ending::none) return;
    waited_ += std::min(now - std::exchange(last_update_, now), longest_step);
    if (waited_ > (session ? options_.timeout : connect_timeout)) {
      return end(Ending::timed_out, "The server does not answer.");
    }
    if (overdue()) routes.fall_back(now);
    while (Transport* transport = routes.next_to_greet(now, overdue())) {
      send(*transport, Hello{.schema = schema_,
                             .stamp = stamp_of(now),
                             .name = options_.name,
                             .login = options_.login,
                             .resume = options_.resume,
                             .session = key_,
                             .ticket = options_.ticket});
    }
    // Sequence numbers are short, and must not run far ahead of the last that the room has seen.
    const bool heard = routes.current() != nullptr && waited_ < silence_before_away;
    if (in_session()) session->update(now, heard);
  }

  bool send_command(std::size_t type, const void* command) {
    if (!in_session()) return false;
    // The quiet until now was no sign of trouble.
    if (!session->expects_answers() && !overdue()) waited_ = -stats.rtt;
    return session->send_command(type, command);
  }

  Time next_update() const {
    if (ending != Ending::none) return Time::max();
    if (routes.has_ungreeted()) return last_update_;
    const Time latest = std::min(last_update_ + longest_step, handicap.next_due());
    return in_session() ? std::min(session->next_update(), latest) : latest;
  }

  GameInfo game;  ///< A copy, which gets the room's snapshot rate.
  Routes routes;
  Handicap handicap{routes};
  std::optional<Session> session;
  ClientCounters stats;
  Ending ending = Ending::none;
  std::string ending_text;
  Welcome welcomed;
  FrameData empty_frame;
  World empty_world;

 private:
  template <class Packet>
  static void send(Transport& transport, const Packet& packet) {
    BitWriter out;
    packet.write(out);
    transport.send(out.data());
  }

  void read_data(Bytes datagram, Time now) {
    BitReader in{datagram};
    read_kind(in);
    if (session->receive(in, now)) waited_ = attached_at_ = {};
    if (!in.ok()) hang_up(Ending::bad_packet, malformed_by_server);
  }

  void read_welcome(Transport& from, BitReader& in, Time now) {
    const Welcome welcome = Welcome::read(in);
    if (!game.settings.allows_snapshot_rate(welcome.snapshot_rate)) in.fail();
    if (!in.ok()) return;
    const Duration rtt = std::min<Duration>(Duration{stamp_of(now) - welcome.stamp}, 1s);
    const bool needed = overdue() || routes.current() == nullptr;
    if (welcome.session != key_) {
      // The room would go on from what was acknowledged there, which is gone.
      if (std::ranges::find(abandoned_, welcome.session) != abandoned_.end()) {
        send(from, Goodbye{static_cast<std::uint8_t>(Ending::left), {}});
        return routes.detach(from);
      }
      if (!needed) return;
      begin(welcome, rtt, now);
    }
    if (adjourned_) return;
    // What is sent from now on takes a round trip to be answered.
    if (needed) waited_ = attached_at_ = -rtt;
    routes.welcome(from, needed);
  }

  void begin(const Welcome& welcome, Duration rtt, Time now) {
    session.reset();
    handicap.clear();
    routes.forget_welcomes();
    game.settings.snapshot_rate = welcome.snapshot_rate;
    welcomed = welcome;
    if (key_) abandoned_[stats.sessions % abandoned_.size()] = *key_;
    key_ = welcome.session;
    options_.resume = {welcome.token, false};
    if (options_.ticket) options_.ticket = Ticket{};
    adjourned_ = false;
    ending_text.clear();
    session.emplace(game, handicap, options_, stats, welcome, rtt, now);
  }

  void read_goodbye(Transport& from, BitReader& in) {
    const Goodbye goodbye = Goodbye::read(in);
    if (!in.ok()) return;
    const bool known = goodbye.code > 0 && goodbye.code <= static_cast<int>(Ending::travelled);
    const Ending why = known ? static_cast<Ending>(goodbye.code) : Ending::dismissed;
    // The refusal of a spare transport costs only that.
    const bool spare = !routes.was_welcomed(from) && !overdue() && routes.current() != nullptr;
    routes.detach(from);
    if (spare && why != Ending::travelled) return;
    if (why != Ending::adjourned) return end(why, goodbye.text);
    adjourned_ = true;
    ending_text = goodbye.text;
    routes.forget_welcomes();
  }

  ClientOptions options_;
  std::uint64_t schema_;  ///< Of the game as it was built, with its own snapshot rate.
  std::optional<SessionKey> key_;
  /// The latest sessions before this one. First hellos on two transports each begin one.
  std::array<SessionKey, 4> abandoned_{};
  bool adjourned_ = false;
  Time last_update_;
  Duration waited_{};       ///< For a sign that the room hears this client.
  Duration attached_at_{};  ///< What that was when a transport was last attached.
};

Client::Client(const GameInfo& game, ClientOptions options, Time now)
    : state_(std::make_unique<State>(game, std::move(options), now)) {}

Client::~Client() = default;

void Client::attach(Transport& transport) { state_->attach(transport); }
void Client::detach(Transport& transport) { state_->routes.detach(transport); }
bool Client::wants_stream() const { return state_->wants_stream(); }
const Transport* Client::transport() const { return state_->routes.current(); }

void Client::receive(Transport& from, Bytes datagram, Time now) {
  state_->receive(from, datagram, now);
}

void Client::update(Time now) { state_->update(now); }
Time Client::next_update() const { return state_->next_update(); }

const FrameData& Client::frame(Time now) {
  state_->update(now);
  return state_->session ? state_->session->frame(now) : state_->empty_frame;
}

const World& Client::world() {
  return state_->session ? state_->session->world() : state_->empty_world;
}

const World& Client::confirmed_world() const {
  return state_->session ? state_->session->confirmed_world() : state_->empty_world;
}

bool Client::send_command(std::size_t type, const void* command) {
  return state_->send_command(type, command);
}

void Client::set_weather(const Weather& weather) { state_->handicap.set(weather); }
void Client::leave() { state_->hang_up(Ending::left, "You left."); }

void Client::give_up() {
  // A server that has asked it to come back has also said why.
  const std::string said = state_->ending_text;
  state_->end(Ending::lost, said.empty() ? "The connection was lost." : said);
}

ClientStatus Client::status() const { return state_->status(); }
Ending Client::ending() const { return state_->ending; }
std::string_view Client::ending_text() const { return state_->ending_text; }
std::string_view Client::room_code() const { return state_->welcomed.room_code; }
ResumeToken Client::resume_token() const { return state_->welcomed.token; }
const ClientCounters& Client::stats() const { return state_->stats; }

std::vector<Miss> Client::misses() const {
  return state_->session ? state_->session->misses() : std::vector<Miss>{};
}

bool Client::decoded_view(World& view) {
  return state_->session && state_->session->decoded_view(view);
}

}  // namespace tandem::detail
