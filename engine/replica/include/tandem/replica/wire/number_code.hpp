#pragma once

#include <array>
#include <cstdint>

#include <tandem/core/bits.hpp>

namespace tandem::detail {

/// A prefix code for signed numbers, which the server fits to one leaf. A symbol stands for a range
/// of zigzagged numbers, and plain bits after it say which.
class NumberCode {
 public:
  static constexpr unsigned symbols = 20;
  static constexpr unsigned longest = 7;
  /// The one symbol that is no number: an exception follows.
  static constexpr unsigned mark = 0;
  static constexpr unsigned zero = 1;

  /// In bits, by symbol; 0 if it is left out. With all left out, the number is 0 and takes no bits.
  using Lengths = std::array<std::uint8_t, symbols>;

  /// It may be past the last.
  static constexpr unsigned symbol_of(std::uint64_t zigzagged) {
    return zigzagged < 3 ? zero + static_cast<unsigned>(zigzagged) : 4 + bits_for(zigzagged - 3);
  }
  static constexpr unsigned plain_bits(unsigned symbol) { return symbol > 5 ? symbol - 5 : 0; }
  static constexpr std::uint32_t least_of(unsigned symbol) {
    return symbol < 5 ? symbol - zero : 3 + (1U << (symbol - 5));
  }

  static void write_lengths(const Lengths& lengths, BitWriter& out);
  static Lengths read_lengths(BitReader& in);

  /// Symbols for which the lengths leave no room are left out.
  explicit NumberCode(const Lengths& lengths);

  /// What `symbol` is written as. It has one.
  std::uint8_t pattern_of(unsigned symbol) const;

  /// Reads the mark, if it is next.
  bool takes_mark(BitReader& in) const {
    const unsigned entry = entries_[in.peek(longest)];
    if (entry >> length_width != mark || entry == 0) return false;
    in.bits(entry);
    return in.ok();
  }

  /// Gives the number that is `used` bits into `ahead`, and counts its bits. Anything else counts
  /// for more bits than a reader can take at once.
  [[gnu::always_inline]] std::int64_t decode(std::uint64_t ahead, unsigned& used) const {
    ahead >>= used % 64;
    const unsigned entry = entries_[low_bits(ahead, longest)];
    const unsigned symbol = entry >> length_width;
    const unsigned length = entry & longest;
    const Range range = ranges[symbol];
    used += length + range.bits;
    return unzigzag(range.least + ((ahead >> length) & range.mask));
  }

  std::int64_t read(BitReader& in) const {
    unsigned used = 0;
    const std::int64_t number = decode(in.peek(BitWriter::widest), used);
    used <= BitWriter::widest ? in.bits(used) : in.fail();
    return number;
  }

 private:
  static constexpr unsigned length_width = 3;

  struct Range {
    std::uint16_t least;
    std::uint16_t mask;
    std::uint16_t bits;
  };
  static const std::array<Range, symbols> ranges;

  /// By the next `longest` bits: the symbol, above its length. 0 if there is none.
  std::array<std::uint8_t, 1U << longest> entries_{};
};

}  // namespace tandem::detail
