#pragma once

// What key frames and the log write alike.

#include <tandem/core/bits.hpp>
#include <tandem/sim/detail/table.hpp>

namespace tandem::detail {

inline constexpr std::uint64_t greatest_tick = std::uint64_t{1} << 40;

inline void write_player(PlayerId player, BitWriter& out) { out.number(player.number, 2); }
inline PlayerId read_player(BitReader& in) {
  return {static_cast<std::uint16_t>(in.number_up_to(0xffff, 2))};
}

inline void write_audience(Audience audience, BitWriter& out) {
  out.number(static_cast<std::uint64_t>(audience));
}
inline Audience read_audience(BitReader& in) {
  return static_cast<Audience>(in.number_up_to(static_cast<std::uint64_t>(Audience::nobody)));
}

/// Of things that take at least a bit each.
inline std::size_t read_count(BitReader& in) {
  return static_cast<std::size_t>(in.number_up_to(in.remaining()));
}

/// Fails `in`, and gives 0, unless it is below `size`.
inline std::size_t read_index(BitReader& in, std::size_t size) {
  const std::uint64_t index = in.number();
  return static_cast<std::size_t>(index < size ? index : in.fail());
}

}  // namespace tandem::detail
