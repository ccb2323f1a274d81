#pragma once

#include <cstdint>

#include <tandem/geometry/box.hpp>

// The choices that a game makes about its netcode.
namespace tandem {

/// Which rows of a table a client simulates ahead of the server.
enum class Predict : std::uint8_t { none, owned, visible };

/// When a table's rows are shown. A client's own predicted rows are always shown now.
enum class Show : std::uint8_t {
  past,  ///< Interpolated between snapshots.
  now,   ///< Predicted, or else extrapolated from the newest snapshots.
};

/// Whether a table keeps the history that `seen` needs.
enum class Lag : std::uint8_t { ignored, compensated };

/// Who may know of a row. Its owner always does, unless that is `nobody`.
enum class Audience : std::uint8_t {
  in_range,  ///< Viewers whose interest covers it; all of them if it has no position.
  everyone,
  team,  ///< Its owner's team, wherever they are.
  owner,
  nobody,
};

/// What a table's rows are stored with. A game with any saved table has one persistent world.
enum class Saved : std::uint8_t {
  no,
  with_chunk,   ///< The one that holds the row's position, or that of another row with its id.
  with_player,  ///< Its owner. It leaves the world with them, and comes back with them.
  with_world,   ///< It is always loaded.
};

/// A table option: its rows are keyed by Cell, and each covers a square of this side.
struct Cells {
  double side = 1;
};

/// A table option: how fast its rows move up the queue when a client's budget is short.
struct Priority {
  double weight = 1;
};

struct Settings {
  int tick_rate = 60;
  int snapshot_rate = 20;  ///< Divides the tick rate. A room may be given another.
  int input_rate = 0;      ///< Divides the tick rate. 0: every tick.

  int blend_ms = 60;             ///< A correction is blended away over this long,
  double jump_distance = 1e300;  ///< unless it moves a row farther than this.
  int delay_ms = 100;            ///< The past is at least this, and two snapshots, behind.
  int rewind_ms = 350;           ///< The cap of lag compensation; at most 1,000.
  int predicted_rows = 128;  ///< A client predicts this many at most: its own, then the nearest.

  constexpr bool allows_snapshot_rate(int rate) const {
    return rate >= 1 && rate <= 128 && tick_rate % rate == 0;
  }
  constexpr int ticks_per_snapshot() const { return tick_rate / snapshot_rate; }
  constexpr int ticks_per_input() const { return input_rate == 0 ? 1 : tick_rate / input_rate; }
};

struct Seats {
  int count = 16;
  int bots = 0;     ///< The most bots that fill free seats. One leaves when a human needs its seat.
  int most = 4096;  ///< The highest count that a config may ask for.
  /// Friends meet by a room's code: the page creates rooms, and offers no public one.
  bool by_code = false;
};

struct Saves {
  /// Raise it with each `migrate`. A server refuses the saves of a later version.
  int version = 1;
  int grace_seconds = 5;  ///< How long a chunk stays loaded once nobody hears of it.
};

/// What a row or a piece of cargo holds of the things that must be neither doubled nor lost. The
/// row that keeps the books gives the negative of what there should be. A storm checks that each
/// sum is zero, modulo 2^30, so that books which wrap round fit in a field.
struct Stock {
  std::int64_t count = 0;
  std::int64_t serials = 0;  ///< Added up. It shows a loss that a copy would hide.
};

/// The part of the world that a viewer hears of. A row's place is its `pos` or `position` field.
using Interest = Box;

}  // namespace tandem
