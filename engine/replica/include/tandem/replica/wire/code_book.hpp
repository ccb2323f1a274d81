#pragma once

#include <cstdint>
#include <vector>

#include <tandem/core/bits.hpp>
#include <tandem/replica/wire/sections.hpp>

namespace tandem::detail {

/// How one leaf's changes are coded. The orders are those of `BitWriter::number`.
struct LeafCode {
  static constexpr std::uint8_t max_order = 15;

  bool undrawn = false;           ///< This section does not carry it.
  bool moving = false;            ///< It has a rate of change, from which it is extrapolated.
  bool hot = false;               ///< It is in every row's code, not only when it surprises.
  std::uint8_t change_order = 0;  ///< Of the change in its rate if it moves, or else in its value.
  std::uint8_t residual_order = 0;  ///< Of what that leaves unexplained, over several snapshots.
  std::uint8_t rate_order = 0;      ///< Of the rate itself, when the row is sent whole.

  bool operator==(const LeafCode&) const = default;
};

/// How a section's rows are coded. The server fits it to the game as it runs, and sends it along.
class CodeBook {
 public:
  /// A first guess from the leaves' types.
  explicit CodeBook(const Section& section);

  /// Allocates nothing.
  void assign(const std::vector<LeafCode>& leaves);

  void write(const Section& section, BitWriter& out) const;
  void read(const Section& section, BitReader& in);

  const std::vector<LeafCode>& leaves() const { return leaves_; }
  const std::vector<std::uint32_t>& moving() const { return moving_; }
  const std::vector<std::uint32_t>& hot() const { return hot_; }
  const std::vector<std::uint32_t>& cold() const { return cold_; }
  /// Of an index into `cold`. One past its end says that the row follows whole.
  unsigned cold_index_bits() const { return bits_for(cold_.size()); }

 private:
  void sort_leaves();

  std::vector<LeafCode> leaves_;
  std::vector<std::uint32_t> moving_, hot_, cold_;
};

}  // namespace tandem::detail
