#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <tandem/replay/detail/recording.hpp>

namespace tandem::detail {

/// A part of a tape that has been taken off it. It needs nothing of its room any more, so another
/// thread may do the slow work of making a file of it.
class Clip {
 public:
  Tick first_tick() const { return first_.tick; }
  Tick last_tick() const { return last_.tick; }
  Buffer file(const Label& label) const;

 private:
  friend class Tape;
  Clip(const ServerInfo& server, World first, World last)
      : server_(&server), first_(std::move(first)), last_(std::move(last)) {}

  const ServerInfo* server_;
  int snapshot_rate_ = 0;
  World first_;
  World last_;
  Buffer log_;
};

/// A room's recent past: copies of its world, and the log since the oldest. In a steady tick it
/// allocates nothing.
class Tape {
 public:
  struct Options {
    Duration length = 30s;  ///< At least; and at most 10 s more.
    /// Keeps a world for each of the last few seconds, so that those are quick to go back to.
    bool dense = false;
    int snapshot_rate = 0;
    /// If set, it is handed a file of everything, about a second at a time, with a hash of each
    /// tick.
    std::function<void(Bytes)> sink;
    Label label;  ///< Of that file.
  };

  Tape(const ServerInfo& server, const World& first, Options options);

  /// Around every step, once the world holds its input.
  void before_step(const World& world, const Arrivals& arrivals);
  void after_step(const World& world);
  /// Ends the sink's file. `world` is null after a step that did not finish.
  void finish(const World* world);

  Tick first_tick() const { return reel(0).begin; }
  Tick last_tick() const { return reel(used_ - 1).end; }
  /// The latest at or before that tick, until the next step. Null if the tape begins after it.
  const World* world_before(Tick tick) const;
  /// The one that has the tick after this, until the next step.
  Stretch stretch_after(Tick tick) const;

  Clip clip(const World& now) const;

 private:
  /// About a second of play, or any length of standing still.
  struct Reel {
    Tick begin = 0;
    Tick end = 0;
    BitWriter log;
    std::unique_ptr<World> world;  ///< As of `begin`; or null.
    bool anchor = false;           ///< Its world is kept for as long as it is.

    Stretch stretch() const { return {begin, end, log.data(), log.size()}; }
  };

  Reel& reel(std::size_t index) { return reels_[index]; }
  const Reel& reel(std::size_t index) const { return reels_[index]; }
  Reel& current() { return reel(used_ - 1); }
  Tick ticks_in(Duration time) const;
  void begin_reel(const World& world, bool anchor);
  void trim();
  void release_world(Reel& from);
  void pass_to_sink(const World* frame);

  const ServerInfo* server_;
  Options options_;
  LogWriter writer_;
  std::vector<Reel> reels_;  ///< Oldest first; then spare ones.
  std::size_t used_ = 0;
  std::vector<std::unique_ptr<World>> spare_worlds_;
  bool ends_reel_ = false;
  bool ran_ = false;        ///< Game time has passed since the last anchor.
  std::size_t logged_ = 0;  ///< Bits since then.
  Tick anchored_ = 0;
  Tick framed_ = 0;  ///< The sink's last key frame.
  Buffer outgoing_;
};

}  // namespace tandem::detail
