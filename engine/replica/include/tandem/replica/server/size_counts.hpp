#pragma once

#include <array>
#include <cstdint>

#include <tandem/replica/wire/number_code.hpp>

namespace tandem::detail {

/// How often numbers of each size occurred, and which codes would suit them. Costs are in bits.
class SizeCounts {
 public:
  void add(std::int64_t number);
  void fade(float kept);
  float total() const;
  /// With as many more zeros as bring its total to `count`.
  SizeCounts filled_to(float count) const;
  /// Those that `lengths` does not cover.
  SizeCounts beyond(const NumberCode::Lengths& lengths) const;

  /// By `BitWriter::number`.
  float cost(unsigned order) const;
  std::uint8_t best_order() const;

  /// By a `NumberCode`. A number that it does not cover costs `penalty` beside its plain bits.
  float cost(const NumberCode::Lengths& lengths, float penalty) const;
  /// With a mark, if there are any `marks` to write.
  NumberCode::Lengths best_lengths(float penalty, float marks = 0) const;

 private:
  /// By symbol, with a few beyond those of a code. The last stands for all that are larger.
  std::array<float, 28> counts_{};
};

}  // namespace tandem::detail
