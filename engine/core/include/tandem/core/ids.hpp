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

  /// The id of a row that is keyed by a cell, a player or a number.
  static constexpr Id of(Cell cell);
  static constexpr Id of(PlayerId player);
  static constexpr Id of(std::uint32_t key);

  /// The key that `of` was given.
  constexpr Cell cell() const;
  constexpr PlayerId player() const;
  constexpr std::uint32_t key() const;

  constexpr explicit operator bool() const { return bits != 0; }
  constexpr auto operator<=>(const Id&) const = default;
};

namespace detail {

/// An id's top two bits, which keep the sources of ids apart.
enum class IdSpace : std::uint8_t { server, predicted, cell, key };

inline constexpr std::uint64_t id_value_mask = (std::uint64_t{1} << 62) - 1;
inline constexpr std::uint64_t cell_bias = std::uint64_t{1} << 30;
inline constexpr std::uint64_t cell_mask = (std::uint64_t{1} << 31) - 1;
inline constexpr std::uint64_t first_number_key = std::uint64_t{1} << 16;

constexpr Id id_in(IdSpace space, std::uint64_t value) {
  return {(static_cast<std::uint64_t>(space) << 62) | (value & id_value_mask)};
}
constexpr IdSpace space_of(Id id) { return static_cast<IdSpace>(id.bits >> 62); }
constexpr std::uint64_t value_of_id(Id id) { return id.bits & id_value_mask; }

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
    return id_in(IdSpace::predicted, (value << ordinal_bits) | ordinal);
  }

  static constexpr SpawnId unpack(Id id) {
    const std::uint64_t value = value_of_id(id);
    return {.tick = static_cast<Tick>(value >> (16 + table_bits + ordinal_bits)),
            .owner = {static_cast<std::uint16_t>(value >> (table_bits + ordinal_bits))},
            .table = static_cast<std::uint32_t>(value >> ordinal_bits) & ((1U << table_bits) - 1),
            .ordinal = static_cast<std::uint32_t>(value) & ((1U << ordinal_bits) - 1)};
  }
};

}  // namespace detail

constexpr Id Id::of(Cell cell) {
  const auto biased = [](std::int32_t v) {
    return (static_cast<std::uint64_t>(v) + detail::cell_bias) & detail::cell_mask;
  };
  return detail::id_in(detail::IdSpace::cell, (biased(cell.y) << 31) | biased(cell.x));
}
constexpr Id Id::of(PlayerId player) { return detail::id_in(detail::IdSpace::key, player.number); }
constexpr Id Id::of(std::uint32_t key) {
  return detail::id_in(detail::IdSpace::key, key + detail::first_number_key);
}

constexpr Cell Id::cell() const {
  return {static_cast<std::int32_t>((bits & detail::cell_mask) - detail::cell_bias),
          static_cast<std::int32_t>(((bits >> 31) & detail::cell_mask) - detail::cell_bias)};
}
constexpr PlayerId Id::player() const { return {static_cast<std::uint16_t>(bits)}; }
constexpr std::uint32_t Id::key() const {
  return static_cast<std::uint32_t>(bits - detail::first_number_key);
}

/// The id of a table's only row, such as the state of a match. Calls that take no key mean this
/// one.
inline constexpr Id sole_id = Id::of(0U);

}  // namespace tandem
