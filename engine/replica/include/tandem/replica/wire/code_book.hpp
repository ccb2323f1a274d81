#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <tandem/core/bits.hpp>
#include <tandem/replica/wire/number_code.hpp>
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
  /// Of a hot leaf's own codes. Its orders then serve only in rows that those do not cover.
  NumberCode::Lengths change_lengths{};
  NumberCode::Lengths residual_lengths{};

  bool operator==(const LeafCode&) const = default;
};

/// A leaf with its code, small enough for the loops that run once a row to keep in registers.
struct CodedLeaf {
  CodedLeaf(std::uint32_t leaf_index, const Leaf& leaf, const LeafCode& code)
      : index(leaf_index),
        min(leaf.min),
        max(leaf.max),
        wrapping_bits(leaf.wraps() ? leaf.bits : std::uint8_t{0}),
        moving(code.moving),
        change_order(code.change_order),
        residual_order(code.residual_order) {}

  std::uint32_t index;
  std::int32_t min;
  std::int32_t max;
  std::uint8_t wrapping_bits;  ///< 0 unless it wraps.
  bool moving;
  std::uint8_t change_order;
  std::uint8_t residual_order;

  // As the functions of these names do with a Leaf.
  std::int32_t confine(std::int64_t value) const {
    return static_cast<std::int32_t>(wrapping_bits > 0 ? value & max
                                                       : std::clamp<std::int64_t>(value, min, max));
  }
  std::int64_t difference(std::int64_t from, std::int64_t to) const {
    return wrapping_bits > 0 ? widen(static_cast<std::uint64_t>(to - from), wrapping_bits, 0)
                             : to - from;
  }
};

/// How a section's rows are coded. The server fits it to the game as it runs, and sends it along.
class CodeBook {
 public:
  /// With more, a book and a row might not fit one datagram.
  static constexpr std::size_t most_hot = 16;
  /// Where no leaf is hot, the code that begins a row has only the mark and 0.
  static constexpr NumberCode::Lengths plain_lengths{1, 1};

  /// A first guess from the leaves' types.
  explicit CodeBook(const Section& section);

  /// From then on, `assign` allocates nothing.
  void reserve();
  void assign(const std::vector<LeafCode>& leaves);

  void write(BitWriter& out) const;
  void read(BitReader& in);

  const std::vector<LeafCode>& leaves() const { return leaves_; }
  const std::vector<std::uint32_t>& moving() const { return moving_; }
  const std::vector<CodedLeaf>& hot() const { return hot_; }
  const std::vector<CodedLeaf>& cold() const { return cold_; }
  const std::vector<CodedLeaf>& cold_and_moving() const { return cold_and_moving_; }
  /// For each hot leaf, of its change and then of its residual. The first begins every row.
  const std::vector<NumberCode>& number_codes() const { return number_codes_; }

  /// After a mark comes an exception: an index into `cold`, or one of these.
  std::size_t whole_exception() const { return cold_.size(); }
  std::size_t wild_exception() const { return cold_.size() + 1; }
  unsigned exception_bits() const { return bits_for(wild_exception()); }

 private:
  void sort_leaves();

  const Section* section_;
  std::vector<LeafCode> leaves_;
  std::vector<std::uint32_t> moving_;
  std::vector<CodedLeaf> hot_, cold_, cold_and_moving_;
  std::vector<NumberCode> number_codes_;
};

}  // namespace tandem::detail
