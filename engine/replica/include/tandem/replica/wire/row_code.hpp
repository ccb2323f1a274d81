#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include <tandem/replica/wire/code_book.hpp>
#include <tandem/schema/detail/operations.hpp>

// One row on the wire. Its state is the value of each of its section's leaves, then each one's
// rate: how much it changed since the snapshot before, or 0 if it does not move. The rates are part
// of what is sent, so every client with the same baseline extrapolates alike and can share one
// code.
namespace tandem::detail {

/// A rate as it is kept. Any value is safe, as the codes only extrapolate from it.
inline std::int32_t rate_between(const Leaf& leaf, std::int32_t before, std::int32_t now) {
  return static_cast<std::int32_t>(difference(leaf, before, now));
}

/// A moving leaf `age` snapshots on, if its rate changed evenly by `rate_change` on the way. It has
/// yet to be confined to its range.
inline std::int64_t extrapolate(std::int32_t value, std::int32_t rate, std::int64_t rate_change,
                                std::int64_t age) {
  return value + (age * rate) + (rate_change * (age + 1) / 2);
}

/// Makes a state of `count` values, at rest. A row is short, so this beats a call of memcpy.
inline void copy_values(const std::int32_t* values, std::size_t count, std::int32_t* state) {
  constexpr std::size_t block = 4;
  constexpr std::array<std::int32_t, block> zeros{};
  if (count < block) {
    std::fill_n(std::copy_n(values, count, state), count, 0);
    return;
  }
  for (std::size_t next = 0; next < count; next += block) {
    const std::size_t at = std::min(next, count - block);
    std::memcpy(state + at, values + at, sizeof zeros);
    std::memcpy(state + count + at, zeros.data(), sizeof zeros);
  }
}

/// A datagram's checksum is the sum of these over its rows.
std::uint32_t checksum_of_row(const Section& section, Id id, const std::int32_t* state);
std::uint32_t checksum_of_held(Id id);

class RowCode {
 public:
  enum class Fit : std::uint8_t { foreseen, coded, needs_whole };

  RowCode(const Section& section, const CodeBook& book)
      : section_(&section), book_(&book), count_(section.leaves.size()) {}

  void write_whole(const std::int32_t* state, BitWriter& out) const;
  void read_whole(BitReader& in, std::int32_t* state) const;

  /// The difference from the state `age` snapshots before. After `needs_whole`, discard the output.
  Fit write_delta(const std::int32_t* base, const std::int32_t* state, std::int64_t age,
                  BitWriter& out) const;
  /// What `write_delta` writes for a row that was at rest then, and still is.
  void write_rest(std::int64_t age, BitWriter& out) const;
  /// What `read_delta` takes in place of a difference.
  void write_escape(const std::int32_t* state, BitWriter& out) const;
  void read_delta(BitReader& in, const std::int32_t* base, std::int64_t age,
                  std::int32_t* state) const;

  /// Adds up, by leaf, the bits of a difference. False for an escape.
  bool measure_delta(BitReader& in, std::int64_t age, std::size_t* bits) const;

  /// The state that a `foreseen` row has.
  void foresee(const std::int32_t* base, std::int64_t age, std::int32_t* state) const;

  /// An id, after its row. `tick` is the snapshot's.
  void write_id(Id id, const std::int32_t* state, Tick tick, BitWriter& out) const;
  Id read_id(BitReader& in, const std::int32_t* state, Tick tick) const;

 private:
  /// All but the hot leaves.
  void foresee_cold(const std::int32_t* base, std::int64_t age, std::int32_t* state) const;

  const Section* section_;
  const CodeBook* book_;
  std::size_t count_;  ///< Of leaves.
};

}  // namespace tandem::detail
