#pragma once

#include <cstdint>

#include <tandem/core/bits.hpp>

// A datagram of a snapshot covers a range of places, in runs. A run lies within one section and has
// one baseline; its tokens say what became of that baseline's rows, in order, and which are new.
namespace tandem::detail {

enum class Token : std::uint8_t {
  coded,     ///< A count, and that many rows' differences.
  foreseen,  ///< A count of rows that went as extrapolated.
  sparse,   ///< An order, a count, and that many times: a count of foreseen rows, and a difference.
  entered,  ///< A gap in slots, whether it was just spawned, the whole row and its id.
  left,     ///< The row is out of view.
  end,      ///< Whether the run reaches the section's end; if not, a gap to the slot where it ends.
  destroyed,  ///< How many ticks ago, and the difference to its last state.
  held,       ///< A count of rows for which there was no budget. They stay as they were.
  fleeting,   ///< A row that the baseline lacks and is gone: ticks ago, then as `entered`.
};

/// Before each run.
enum class RunStart : std::uint8_t {
  empty_to_section_end,
  run,
  at_rest_to_section_end,  ///< The rows of the last run's baseline, all as they were, with no
                           ///< rates.
  datagram_end,
};

inline constexpr unsigned count_order = 2;
inline constexpr unsigned gap_order = 3;
inline constexpr unsigned sparse_order_width = 3;
inline constexpr unsigned ticks_ago_order = 2;
inline constexpr unsigned first_slot_order = 8;

// A prefix code: the usual tokens are the short ones.
inline void write_token(BitWriter& out, Token token) {
  switch (token) {
    case Token::coded: return out.bits(0b00, 2);
    case Token::end: return out.bits(0b01, 2);
    case Token::foreseen: return out.bits(0b010, 3);
    case Token::entered: return out.bits(0b110, 3);
    case Token::left: return out.bits(0b011, 3);
    case Token::held: return out.bits(0b00111, 5);
    case Token::sparse: return out.bits(0b10111, 5);
    case Token::destroyed: return out.bits(0b01111, 5);
    case Token::fleeting: return out.bits(0b11111, 5);
  }
}

inline Token read_token(BitReader& in) {
  const std::uint64_t first = in.bits(2);
  if (first < 2) return first == 0 ? Token::coded : Token::end;
  if (first == 2) return in.flag() ? Token::entered : Token::foreseen;
  if (!in.flag()) return Token::left;
  if (!in.flag()) return in.flag() ? Token::sparse : Token::held;
  return in.flag() ? Token::fleeting : Token::destroyed;
}

inline void write_run_start(BitWriter& out, RunStart start) {
  out.flag(start != RunStart::empty_to_section_end);
  if (start == RunStart::empty_to_section_end) return;
  out.flag(start != RunStart::run);
  if (start != RunStart::run) out.flag(start == RunStart::datagram_end);
}

inline RunStart read_run_start(BitReader& in) {
  if (!in.flag()) return RunStart::empty_to_section_end;
  if (!in.flag()) return RunStart::run;
  return in.flag() ? RunStart::datagram_end : RunStart::at_rest_to_section_end;
}

/// The first two bits of a reliable message from the server, and from a client.
enum class ToClient : std::uint8_t { event, bulk_put, bulk_patch, bulk_drop };
enum class ToServer : std::uint8_t { command, forget_baselines, miss, stalls };

}  // namespace tandem::detail
