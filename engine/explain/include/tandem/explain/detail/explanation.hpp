#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tandem/core/ids.hpp>
#include <tandem/core/vec.hpp>

namespace tandem::detail {

/// Why a client's guess was wrong. docs/debugging.md gives their precedence.
enum class Cause : std::uint8_t {
  late_input,      ///< The player's input reached the server after its tick,
  lost_input,      ///< or never.
  late_command,    ///< Their command ran at a later tick than they had predicted it for.
  unseen_row,      ///< The client did not know of something.
  remote_row,      ///< Another player or thing was not where, or as, the client guessed.
  server_rule,     ///< A rule that only the server runs, such as damage.
  external,        ///< A join, a leave, a load or the outside.
  nondeterminism,  ///< The same state and input gave another result.
  unknown,
};

inline constexpr std::array<std::string_view, 9> cause_names{
    "late_input",  "lost_input", "late_command",   "unseen_row", "remote_row",
    "server_rule", "external",   "nondeterminism", "unknown"};
constexpr std::string_view name_of(Cause cause) {
  return cause_names[static_cast<std::size_t>(cause)];
}

/// One miss. It tells of hidden state, so it is for the game's developer and never for a player.
/// Its views last as the program does.
struct Explanation {
  enum class Kind : std::uint8_t {
    own,            ///< Of a predicted row that the player owns: a correction.
    other,          ///< Of another predicted row.
    extrapolation,  ///< Of where the display drew a row for want of a snapshot.
  };

  struct Row {
    std::string_view table;
    Id id;
    PlayerId owner;
  };

  Kind kind = Kind::own;
  Cause cause = Cause::unknown;
  PlayerId player;

  Row row;
  std::string field;  ///< Such as "pos.x"; or "(missing)" or "(extra)" for a whole row.
  Tick noticed = 0;   ///< When it had these values, in the field's own unit:
  double predicted = 0;
  double truth = 0;
  double size = 0;           ///< How far apart they are. 1 for a whole row.
  std::optional<Vec> place;  ///< Of the row, or else of the player.

  Tick tick = 0;             ///< The first at which the row differed, or changed course,
  std::string first_field;   ///< and in what.
  std::string_view rule;     ///< That wrote it then; or empty.
  std::optional<Row> other;  ///< That it was interacting with.

  /// All of that in plain words, with no text of a player's.
  std::string sentence() const;
};

inline constexpr std::array<std::string_view, 3> kind_names{"own", "other", "extrapolation"};

/// What a room's clients have said of their mistakes, and what came of it.
struct MissStats {
  /// Snapshots that corrected a client's own predicted row, or another.
  std::uint64_t corrections = 0;
  std::uint64_t other_corrections = 0;
  /// How often displays ran out of snapshots, and for how long in all.
  std::uint64_t stalls = 0;
  std::uint64_t stalled_ms = 0;

  /// Of the sample that was explained, by kind and cause.
  std::array<std::array<std::uint64_t, cause_names.size()>, 3> explained{};
  std::uint64_t dropped_reports = 0;  ///< Beyond a limit, or of ticks that are no longer kept.
  std::uint64_t false_reports = 0;    ///< At odds with what the server knows.

  std::uint64_t count(Explanation::Kind kind, Cause cause) const {
    return explained[static_cast<std::size_t>(kind)][static_cast<std::size_t>(cause)];
  }
  MissStats& operator+=(const MissStats& other);
};

/// A tick that gave another result when it was run again from a restored copy of its world.
struct Nondeterminism {
  Tick tick = 0;
  std::string_view rule;  ///< The first whose effect differed.
  std::string field;      ///< Such as "Ship.pos.x", if one still differed at the tick's end.

  std::string sentence() const;
};

}  // namespace tandem::detail
