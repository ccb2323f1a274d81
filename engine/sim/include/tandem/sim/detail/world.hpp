#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tandem/core/random.hpp>
#include <tandem/schema/fields.hpp>
#include <tandem/sim/detail/history.hpp>
#include <tandem/sim/detail/table.hpp>

namespace tandem {

/// Holds any player's name.
using Name = Text<64>;

}  // namespace tandem

namespace tandem::detail {

inline constexpr std::size_t max_name_bytes = Name::capacity();

/// How far behind its input's tick a player's display was. It travels with the input.
using ViewLag = Real<0, 1, 250>;

/// A row of `input_table`, keyed by its player. The lag's leaf comes first, the input's after.
template <class Input>
struct HeldInput {
  ViewLag lag;
  Input input;
  TANDEM_FIELDS(lag, input)
};

/// A row of `player_table`, keyed by its player.
struct Seat {
  Name name;
  bool bot = false;
  Int<0, 255> team;
  bool away = false;  ///< Between `Dropped` and `Returned`.
  TANDEM_FIELDS(name, bot, team, away)
};

/// Game time per network tick.
struct GameSpeed {
  static constexpr std::int32_t normal = 256;
  static constexpr std::int32_t fastest = 16 * normal;

  std::int32_t steps = normal;
  std::int32_t carry = 0;  ///< The part of a timer step that has passed but is not yet counted.

  bool stopped() const { return steps == 0; }
  double factor() const { return steps / double{normal}; }
  bool operator==(const GameSpeed&) const = default;
};

/// All the state of a game. A copy is a complete, independent world.
struct World {
  explicit World(std::span<const TableInfo> infos) : tables(empty_tables(infos)) {}

  Tick tick = 0;  ///< The last that was run.
  std::uint64_t seed = 0;
  GameSpeed speed;
  std::vector<TableData> tables;
  History history;

  // Only on the server.
  bool started = false;
  std::uint64_t next_id = 1;
  KeyedRandom secret;
  std::vector<std::byte> options;

  /// Null for a player who is not in the room.
  const Seat* seat(PlayerId player) const;

  /// The player's HeldInput, or a neutral one.
  const void* held_input(PlayerId player) const;
  void hold_input(PlayerId player, const void* held);
  /// Whether `held` has another input than the player holds. The lag does not count.
  bool input_differs(PlayerId player, const void* held) const;

  std::uint64_t hash() const;
};

}  // namespace tandem::detail
