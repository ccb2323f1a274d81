#include <tandem/replica/wire/number_code.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

constexpr unsigned symbol_count_order = 2;

}  // namespace

constexpr std::array<NumberCode::Range, NumberCode::symbols> NumberCode::ranges = [] {
  std::array<Range, symbols> each{Range{.bits = 64}};
  for (unsigned symbol = zero; symbol < symbols; ++symbol) {
    each[symbol] = {static_cast<std::uint16_t>(least_of(symbol)),
                    static_cast<std::uint16_t>((1U << plain_bits(symbol)) - 1),
                    static_cast<std::uint16_t>(plain_bits(symbol))};
  }
  return each;
}();

NumberCode::NumberCode(const Lengths& lengths) {
  // Shortest first, each takes the lowest pattern that is free, and all that begin like it.
  unsigned free = 0;
  for (unsigned length = 1; length <= longest; ++length) {
    for (unsigned symbol = 0; symbol < symbols; ++symbol) {
      if (lengths[symbol] != length) continue;
      for (unsigned next = free; next < entries_.size(); next += 1U << length)
        entries_[next] = static_cast<std::uint8_t>((symbol << length_width) | length);
      while (free < entries_.size() && entries_[free] != 0) ++free;
    }
  }
  if (free == 0) entries_.fill(zero << length_width);
}

std::uint8_t NumberCode::pattern_of(unsigned symbol) const {
  const auto found = std::ranges::find_if(
      entries_, [symbol](unsigned entry) { return entry != 0 && entry >> length_width == symbol; });
  return static_cast<std::uint8_t>(found - entries_.begin());
}

void NumberCode::write_lengths(const Lengths& lengths, BitWriter& out) {
  unsigned count = symbols;
  while (count > 0 && lengths[count - 1] == 0) --count;
  out.number(count, symbol_count_order);
  for (unsigned symbol = 0; symbol < count; ++symbol) out.bits(lengths[symbol], length_width);
}

NumberCode::Lengths NumberCode::read_lengths(BitReader& in) {
  Lengths lengths{};
  const auto count = static_cast<unsigned>(in.number_up_to(symbols, symbol_count_order));
  for (unsigned symbol = 0; symbol < count; ++symbol)
    lengths[symbol] = static_cast<std::uint8_t>(in.bits(length_width));
  return lengths;
}

}  // namespace tandem::detail
