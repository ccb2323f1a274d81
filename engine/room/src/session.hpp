#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <tandem/link/detail/handshake.hpp>
#include <tandem/room/client.hpp>

#include "display.hpp"
#include "mirror.hpp"
#include "uplink.hpp"

namespace tandem::detail {

/// A client from its welcome on. It joins the link, the clocks, prediction and the display.
class Session {
 public:
  static constexpr std::size_t misses_kept = 256;
  /// Events wait for the next frame; beyond this many, the oldest are dropped.
  static constexpr std::size_t events_kept = 4096;

  Session(const GameInfo& game, Transport& transport, const ClientOptions& options,
          ClientCounters& stats, const Welcome& welcome, Duration rtt, Time now);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  /// A data datagram, read up to the end of its kind. Fails `in` if it is malformed.
  /// True if it shows that the room hears this client.
  bool receive(BitReader& in, Time now);
  /// False while the game stands still and no command is on its way.
  bool expects_answers() const { return !stopped_ || link_.has_urgent_backlog(); }
  /// How long the room may take to show that again.
  Duration patience() const;
  void update(Time now, bool may_send);
  Time next_update() const;
  const FrameData& frame(Time now);

  const World& world();
  const World& confirmed_world() const { return predictor_.confirmed(); }
  bool send_command(std::size_t type, const void* command);
  std::vector<Miss> misses() const;
  bool decoded_view(World& view);

 private:
  struct Event {
    std::size_t type;
    std::vector<std::byte> value;
  };
  struct Arrival {
    Tick tick;
    Time time;
  };

  /// Says whether the datagram may be acknowledged.
  bool read_snapshot(BitReader& in, Time now);
  void read_status(const SnapshotStatus& status);
  bool read_message(Bytes message);
  /// The game stands still, and there is nothing to say.
  bool idle(Time now) const;
  void confirm(Time now);
  void predict(Time now);
  void refresh_stats(Time now);
  TableDisplay::Moment moment(Time now) const;

  const GameInfo* game_;
  const ClientOptions* options_;
  ClientCounters* stats_;
  Time began_;
  ClientCounters earlier_;  ///< As the sessions before this one left them.
  Sections sections_;
  Link link_;
  Clocks clocks_;
  Uplink uplink_;
  Mirror mirror_;
  Predictor predictor_;
  Reporter reporter_;
  std::vector<TableDisplay> displays_;
  FrameData frame_;
  std::optional<Time> last_frame_;

  SnapshotNumber newest_snapshot_ = no_snapshot;
  Time newest_arrival_{};
  Time last_sent_{};
  bool stopped_ = false;
  std::optional<Arrival> unobserved_;
  std::optional<InputTiming> unobserved_timing_;
  bool unobserved_miss_ = false;
  std::uint8_t missing_inputs_ = 0;
  SnapshotNumber forgot_at_ = no_snapshot;

  Queue<Event> events_;
  Queue<Mistake> mistakes_;
  BitWriter outgoing_;
  Buffer incoming_;
};

}  // namespace tandem::detail
