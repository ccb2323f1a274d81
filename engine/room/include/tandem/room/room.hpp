#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/core/random.hpp>
#include <tandem/explain/detail/explanation.hpp>
#include <tandem/link/transport.hpp>
#include <tandem/room/identity.hpp>
#include <tandem/room/protocol.hpp>
#include <tandem/sim/detail/info.hpp>
#include <tandem/sim/detail/world.hpp>
#include <tandem/store/stats.hpp>

namespace tandem::detail {
struct Arrivals;
class Border;
class Clip;
class Crew;
class Disk;
class Warden;

/// The server's end of a connection.
class Peer : public Transport {
 public:
  /// The room has told the client why, and forgotten the connection. Send what is queued, then
  /// hang up. `reason` is the room's own text, never a player's.
  virtual void close(std::string_view reason) = 0;
  /// Where it comes from, in the host's own terms.
  virtual std::string_view origin() const { return {}; }
};

/// Where a room's counters begin. Tests start them just below their limits.
struct Counters {
  Tick tick = 0;
  std::uint64_t id = 1;
  std::uint16_t sequence = 0;
};

/// See docs/limits.md.
struct RoomLimits {
  int name_bytes = max_name_bytes;     ///< A longer name is cut,
  int text_bytes = max_message_bytes;  ///< as is a longer text in a command.
  /// A player who passes one of these three is sent away.
  int command_bytes = max_message_bytes;
  int commands_per_second = 200;  ///< With up to five seconds' worth at once.
  int waiting_commands = 256;
  int rows = 250'000;  ///< With more in a table, `update` throws.
};

struct RoomOptions {
  std::uint64_t seed = 1;          ///< Of shared randomness, so clients learn it.
  SecretKey secret{};              ///< Of secret randomness. A real host draws it from the system.
  SecretKey token_secret{};        ///< Keeps tokens secret, and new, even if `secret` is not.
  std::string code;                ///< Its clients are told it.
  int seats = -1;                  ///< 1 to 4,096. Negative: the game's default.
  int bots = -1;                   ///< The most that fill free seats. Negative: the game's default.
  int snapshot_rate = 0;           ///< It divides the tick rate. Otherwise: the game's.
  int bytes_per_second = 128'000;  ///< The snapshot budget of each client.
  Duration checksum_interval = 1s;
  Duration hold = 30s;       ///< A seat is held for this long once its last connection is gone,
  Duration timeout = 10min;  ///< and for this long while its client is connected but silent.
  /// The game's own options, laid out as `ServerInfo::options` says. Empty: their defaults.
  std::vector<std::byte> game;
  Counters first;
  RoomLimits limits;
  Warden* warden = nullptr;  ///< It must outlive the room. Null: anyone plays.

  // For finding out what went wrong.
  /// How much of its past it keeps, for replays and for explaining misses. 0: none, and neither.
  /// In WebAssembly, where it would only lengthen the download, these options do nothing.
  Duration memory = 30s;
  /// Is handed a recording of everything, a piece at a time, until the room is destroyed.
  std::function<void(Bytes)> record;
  std::string game_name;  ///< For that recording.
  /// Called from within `investigate`.
  std::function<void(const Explanation&)> on_explained;
  bool explain_all = false;  ///< Lifts the limits on reports. Only for clients that can be trusted.
  /// If set, every tick is run a second time, and this is told whenever that gives another result.
  std::function<void(const Nondeterminism&)> on_nondeterminism;
  /// For checkers: what is about to enter the world.
  std::function<void(const Arrivals&)> on_arrivals;

  // For a game with saved tables.
  Disk* disk = nullptr;  ///< It must outlive the room. Null: the world lasts as the room does.
  /// Empty: everyone is a guest, with a token drawn from `secret`.
  std::function<Identity(const Credentials&)> identify;

  /// For a game with portals, as is `identify`. It must outlive the room. Null: they lead nowhere.
  Border* border = nullptr;
};

struct RoomStats {
  Tick ticks = 0;  ///< Run since the room opened.
  int seats = 0;
  int humans = 0;
  int away = 0;  ///< Humans whose seats are being held.
  int bots = 0;
  double pace = 1;  ///< The share of the game's tick rate that the room keeps up.
  std::uint64_t snapshots = 0;
  std::uint64_t skipped_snapshots = 0;  ///< Not sent, because the client was not keeping up.
  std::uint64_t visible_rows = 0;       ///< Summed over snapshots.
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t drops = 0;           ///< Times that a human went away.
  std::uint64_t backlog_rows = 0;    ///< Held back by budgets in the latest snapshots.
  std::uint64_t missing_inputs = 0;  ///< Samples that had not arrived by their tick.
  std::uint64_t arrivals = 0;        ///< Through portals.
  std::uint64_t departures = 0;
  std::uint64_t turned_back = 0;
  std::uint64_t overflows = 0;  ///< Messages dropped at a limit.
  /// The sessions, and attempts at one, that the room has ended, by `Ending`.
  std::array<std::uint32_t, static_cast<std::size_t>(Ending::travelled) + 1> endings{};
  MissStats misses;
};

/// A human in a room.
struct PlayerStats {
  PlayerId player;
  bool away = false;
  bool on_datagrams = false;
  Duration rtt{};
  double loss = 0;  ///< Of what is sent to them, from 0 to 1.
  std::uint64_t bytes_sent = 0;
  std::uint64_t corrections = 0;  ///< By their own account.
  std::string origin;             ///< Of their latest connection.
  std::string identity;           ///< Empty in a match, unless they came through a portal.
  bool muted = false;
};

/// What one field has cost, to all of a room's clients.
struct Traffic {
  std::string_view table;  ///< Or event.
  std::string_view field;  ///< Empty for rows that were sent whole, bulk rows and events.
  std::uint64_t bytes = 0;
};

using ConnectionId = std::uint64_t;

/// Who may come in by a connection.
enum class Admit : std::uint8_t { anyone, seated_only };

/// One running game and its players. It does no I/O: the host brings datagrams and the time.
class Room {
 public:
  /// With fewer, waking a crew costs more than it saves.
  static constexpr std::size_t fewest_players_to_share = 32;

  /// `server` is `server_info<YourServer>()`.
  Room(const ServerInfo& server, const RoomOptions& options, Time now);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  /// The connection gets a seat once its handshake succeeds, or becomes one more way to a client
  /// that has one. `peer` must live until `disconnect` or its own `close`.
  ConnectionId connect(Peer& peer, Time now, Admit admit = Admit::anyone);

  /// Takes any bytes. A malformed or oversized datagram closes its connection. Here and below, a
  /// connection that has ended is ignored.
  void receive(ConnectionId connection, Bytes datagram, Time now);

  /// A hint that `receive` is about to be called. The room fetches what it will need meanwhile.
  void expect(ConnectionId connection) const;

  /// The transport is gone; its peer is not called again. If it was a client's last, their seat is
  /// held.
  void disconnect(ConnectionId connection, Time now);

  /// Tells the client why, frees their seat and closes their peers.
  void dismiss(ConnectionId connection, std::string_view reason);
  void dismiss(PlayerId player, std::string_view reason);
  void dismiss_all(std::string_view reason);
  /// The same for a server that is stopping: the clients keep trying to come back.
  void adjourn(std::string_view reason);

  /// Asks its warden about everyone again.
  void review_players();

  /// Runs the next tick if it is due. One at most, so that the host can do I/O while catching up.
  /// While the game stands still and nobody stirs, an update is due only every 1.3 s, so ask for
  /// `next_update` again after every other call. With a crew, a room of many players shares out
  /// their snapshots. It sends the same bytes, and still from this thread.
  void update(Time now, Crew* crew = nullptr);
  Time next_update() const;

  /// Reads what its border has to tell.
  void attend(Time now);
  /// Holds a seat for the traveller with that identity. False if there is none.
  bool await(const std::string& identity, Time now);
  /// The game says that ending the room now would cut no match short.
  bool between_matches();

  /// Between two ticks: the simulation is inspecting the world, which `look` must leave as it is.
  void inspect(const std::function<void(Simulation&)>& look) const;
  /// For tests: the next tick runs `change` as it would a server rule. No recording has it.
  void arrange(std::function<void(Simulation&)> change, Time now);

  /// Saves a persistent world now. To lose nothing, stop calling `update`, and call this until it
  /// says that the disk has everything.
  bool flush();

  /// Does a little of the work of explaining reported misses, about as much as a few ticks take.
  /// False if there is none for now. The host decides how much time that gets: without `may_begin`,
  /// it only goes on with a miss that it has begun.
  bool investigate(bool may_begin = true);
  /// The room's recent past: see <tandem/replay/detail/tape.hpp>. Null if it keeps none. If a rule
  /// has thrown, it ends with that tick.
  std::unique_ptr<Clip> clip() const;
  /// The first tick that a clip would have.
  Tick remembers_from() const;

  void set_bytes_per_second(int budget);

  /// The game's, with this room's snapshot rate.
  const Settings& settings() const;
  /// Humans, away or not, connections that are still in the handshake, and awaited travellers.
  std::size_t occupancy() const;
  RoomStats stats() const;
  std::vector<PlayerStats> players() const;
  /// Fields are measured only for three seconds after each call, so subtract one call's figures
  /// from the next's. The rest of `RoomStats::bytes_sent` is headers, framing and repeats.
  std::vector<Traffic> measure_traffic();
  StoreStats store_stats() const;
  const World& world() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::detail
