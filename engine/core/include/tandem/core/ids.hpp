#pragma once

#include <compare>
#include <cstdint>

#include <tandem/core/time.hpp>

namespace tandem {

/// A player in a room, human or bot. The default value means nobody.
struct PlayerId {
  std::uint16_t number = 0;

  constexpr explicit operator bool() const { return number != 0; }
  constexpr auto operator<=>(const PlayerId&) const = default;
};

/// A square of a grid, such as a chunk of terrain. Both coordinates lie within ±2^30.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  constexpr bool operator==(const Cell&) const = default;
};

/// Names a row, alike on every machine. Rows of several tables may share one, and are then
/// destroyed together. The default value names no row.
struct Id {
  std::uint64_t bits = 0;

  /// The top two bits, which keep the sources of ids apart.
  enum class Space : std::uint8_t { server, predicted, cell, key };

  /// The id of a row that is keyed by a cell, a player or a number.
  static constexpr Id of(Cell cell) {
    const auto biased = [](std::int32_t v) {
      return (static_cast<std::uint64_t>(v) + cell_bias) & cell_mask;
    };
    return in(Space::cell, (biased(cell.y) << 31) | biased(cell.x));
  }
  static constexpr Id of(PlayerId player) { return in(Space::key, player.number); }
  static constexpr Id of(std::uint32_t key) { return in(Space::key, key + first_number_key); }

  static constexpr Id in(Space space, std::uint64_t value) {
    return {(static_cast<std::uint64_t>(space) << 62) | (value & value_mask)};
  }

  constexpr Space space() const { return static_cast<Space>(bits >> 62); }
  constexpr std::uint64_t value() const { return bits & value_mask; }

  /// The key that `of` was given.
  constexpr Cell cell() const {
    return {static_cast<std::int32_t>((bits & cell_mask) - cell_bias),
            static_cast<std::int32_t>(((bits >> 31) & cell_mask) - cell_bias)};
  }
  constexpr PlayerId player() const { return {static_cast<std::uint16_t>(value())}; }
  constexpr std::uint32_t key() const {
    return static_cast<std::uint32_t>(value() - first_number_key);
  }

  constexpr explicit operator bool() const { return bits != 0; }
  constexpr auto operator<=>(const Id&) const = default;

  static constexpr std::uint64_t value_mask = (std::uint64_t{1} << 62) - 1;

 private:
  static constexpr std::uint64_t cell_bias = std::uint64_t{1} << 30;
  static constexpr std::uint64_t cell_mask = (std::uint64_t{1} << 31) - 1;
  static constexpr std::uint64_t first_number_key = std::uint64_t{1} << 16;
};

namespace detail {

/// The parts of the id of a row that a shared rule spawns for a player. The player's client knows
/// them all, and each table counts its own ordinals so that one miss does not shift other ids.
struct SpawnId {
  static constexpr int tick_bits = 34;
  static constexpr int table_bits = 5;
  static constexpr int ordinal_bits = 7;
  static constexpr std::uint64_t tick_mask = (std::uint64_t{1} << tick_bits) - 1;

  Tick tick = 0;
  PlayerId owner;
  std::uint32_t table = 0;
  std::uint32_t ordinal = 0;

  constexpr Id pack() const {
    std::uint64_t value = static_cast<std::uint64_t>(tick) & tick_mask;
    value = (value << 16) | owner.number;
    value = (value << table_bits) | table;
    return Id::in(Id::Space::predicted, (value << ordinal_bits) | ordinal);
  }

  static constexpr SpawnId unpack(Id id) {
    const std::uint64_t value = id.value();
    return {.tick = static_cast<Tick>(value >> (16 + table_bits + ordinal_bits)),
            .owner = {static_cast<std::uint16_t>(value >> (table_bits + ordinal_bits))},
            .table = static_cast<std::uint32_t>(value >> ordinal_bits) & ((1U << table_bits) - 1),
            .ordinal = static_cast<std::uint32_t>(value) & ((1U << ordinal_bits) - 1)};
  }
};

}  // namespace detail
}  // namespace tandem
