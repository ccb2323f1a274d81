#pragma once

#include <cstdint>

#include <tandem/replica/wire/code_book.hpp>
#include <tandem/schema/detail/operations.hpp>

// One row on the wire. Its state is the value of each of its section's leaves, then each one's
// rate: how much it changed since the snapshot before, or 0 if it does not move. The rates are part
// of what is sent, so every client with the same baseline extrapolates alike and can share one
// code.
namespace tandem::detail {

/// A moving leaf `age` snapshots on, if its rate changed evenly by `rate_change` on the way. It has
/// yet to be confined to its range.
inline std::int64_t extrapolate(std::int32_t value, std::int32_t rate, std::int64_t rate_change,
                                std::int64_t age) {
  return value + (age * rate) + (rate_change * (age + 1) / 2);
}

/// What extrapolating from a baseline leaves unexplained of one leaf.
struct Surprise {
  std::int64_t change = 0;  ///< Of its rate if it moves, or else of its value.
  std::int64_t residual = 0;

  bool any() const { return (change | residual) != 0; }
};

/// A datagram's checksum is the sum of these over its rows.
std::uint32_t checksum_of_row(const Section& section, Id id, const std::int32_t* state);
std::uint32_t checksum_of_held(Id id);

/// Differences are written by the server's `RowEncoder`, straight from its ledger.
class RowCode {
 public:
  RowCode(const Section& section, const CodeBook& book)
      : section_(&section), book_(&book), count_(section.leaves.size()) {}

  void write_whole(const std::int32_t* state, BitWriter& out) const;
  void read_whole(BitReader& in, std::int32_t* state) const;

  /// The difference from the state `age` snapshots before.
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
