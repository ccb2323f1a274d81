#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/frame/detail/frame_data.hpp>
#include <tandem/link/resume.hpp>
#include <tandem/link/transport.hpp>
#include <tandem/link/weather.hpp>
#include <tandem/room/client_stats.hpp>
#include <tandem/room/protocol.hpp>
#include <tandem/sim/detail/info.hpp>
#include <tandem/sim/detail/outbox.hpp>

namespace tandem::detail {

struct ClientOptions {
  std::string name;  ///< Cleaned, and cut to fit a Name, by the server.
  /// In a persistent world the token is a guest's identity, and it always takes over.
  std::optional<Resume> resume;
  std::string login;  ///< For a persistent world with a login service. At most 880 bytes.
  /// From a `Passage`. Zeros, with `resume`, continue a visit whose ticket has been used.
  std::optional<Ticket> ticket;
  /// The room is in this process, so nothing is lost or late, and the display need hardly trail it.
  bool local = false;
  /// Fills in the game's Input, which starts neutral. `update` calls it once per input sample.
  std::function<void(void* input)> sample_input;
  /// Real time, with which one `update` keeps its replaying within `replay_budget`.
  std::function<Time()> stopwatch;
  Duration replay_budget = 6ms;
  Duration timeout = 5min;  ///< How long it keeps trying to reconnect.
  /// A client that predicts nothing saves the work of putting rows together until it is first asked
  /// for them, and then has them a snapshot later. This makes it start at once.
  bool follow_rows = false;
  /// It describes one mistake to the server in each of these, after the first few. 0: every one.
  Duration report_interval = 2s;
  std::uint16_t first_sequence = 0;
};

/// For `ClientOptions::sample_input`.
template <class Input>
std::function<void(void*)> sampler_of(std::function<Input()> choose) {
  return [choose = std::move(choose)](void* input) { *static_cast<Input*>(input) = choose(); };
}

/// One player's end of a game. It does no I/O: the host brings transports, datagrams and the time.
///
/// It outlasts its transports. While it has none that works, its status is `reconnecting`, and
/// commands wait. If the room has meanwhile forgotten it, as after a restart, it begins a new
/// session: `stats().sessions` grows, and frames start again from nothing.
class Client final : public CommandSink {
 public:
  /// `game` is `game_info<YourGame>()`.
  Client(const GameInfo& game, ClientOptions options, Time now);
  ~Client() override;

  /// Adds an open transport to the room, in place of any earlier one of its kind: the client has at
  /// most one stream, and one other. It must live until it is replaced or detached.
  void attach(Transport& transport);
  void detach(Transport& transport);
  /// It has no stream, or hears nothing. The host should open another, and attach it if this is
  /// still so then.
  bool wants_stream() const;
  /// The one that it sends on; or null.
  const Transport* transport() const;

  /// Takes any bytes.
  void receive(Transport& from, Bytes datagram, Time now);

  /// Samples input, predicts and sends. Call it at `next_update()` from a timer of its own, so
  /// that slow drawing does not delay input. Calling it more often does no harm.
  void update(Time now);
  Time next_update() const;

  /// Updates, and gives what to draw: wrap it in `Frame<YourGame>`. Valid until the next call.
  const FrameData& frame(Time now);

  /// The newest state, with predicted rows as of the input tick: what a bot looks at.
  const World& world();
  /// The same as of the newest snapshot, with nothing predicted.
  const World& confirmed_world() const;

  /// False, with nothing sent, if it is too long, too many wait, or there is no session.
  bool send_command(std::size_t type, const void* command) override;

  /// Makes the link that much worse, for trying a game out.
  void set_weather(const Weather& weather);

  /// Says goodbye, which frees the seat at once.
  void leave();
  /// Stops for good, with `Ending::lost`, and tells the room nothing.
  void give_up();

  ClientStatus status() const;
  Ending ending() const;
  std::string_view ending_text() const;  ///< A sentence for the player; maybe while reconnecting.

  /// From the welcome on: the room's code, and what a later client can resume with.
  std::string_view room_code() const;
  ResumeToken resume_token() const;

  const ClientCounters& stats() const;
  /// The latest 256, oldest first.
  std::vector<Miss> misses() const;

  /// For checkers: the server's state as this client decoded it, at the newest tick of which
  /// everything arrived. False if there is none yet.
  bool decoded_view(World& view);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::detail
