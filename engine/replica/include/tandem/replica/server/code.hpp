#pragma once

#include <cstddef>
#include <cstdint>

#include <tandem/core/bits.hpp>

namespace tandem::detail {

/// A row's bits: in place if they are few, or else where they start in some store.
class Code {
 public:
  static constexpr unsigned inline_bits = 44;

  Code() = default;
  Code(std::uint64_t payload, std::size_t length, bool foreseen)
      : packed_((payload << payload_shift) | length | (foreseen ? foreseen_bit : 0) |
                (length <= inline_bits ? in_place_bit : 0)) {}

  explicit operator bool() const { return packed_ != 0; }
  std::uint64_t payload() const { return packed_ >> payload_shift; }
  unsigned length() const { return static_cast<std::uint16_t>(packed_); }
  bool foreseen() const { return (packed_ & foreseen_bit) != 0; }
  /// False also if there is none.
  bool in_place() const { return (packed_ & in_place_bit) != 0; }

  static bool all_in_place(Code a, Code b, Code c, Code d) {
    return (a.packed_ & b.packed_ & c.packed_ & d.packed_ & in_place_bit) != 0;
  }
  /// They are all in place. Their flags for that add up to a bit beyond the count.
  static unsigned count_foreseen(Code a, Code b, Code c, Code d) {
    return ((a.packed_ + b.packed_ + c.packed_ + d.packed_) / foreseen_bit) % 8;
  }

 private:
  static constexpr std::uint64_t foreseen_bit = 1U << 16;
  static constexpr std::uint64_t in_place_bit = 8 * foreseen_bit;
  static constexpr unsigned payload_shift = 64 - inline_bits;

  std::uint64_t packed_ = 0;
};

}  // namespace tandem::detail
