#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include <tandem/replica/wire/row_code.hpp>

// A ledger keeps a row as its own bytes, with unused elements reset, and then a trailer.
namespace tandem::detail {

inline std::uint32_t word_at(const std::byte* at) {
  std::uint32_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

/// Where things are in the stored rows of one table.
struct StoredFormat {
  /// In the trailer: the row goes on from the snapshot before. It has not jumped, nor changed owner
  /// or audience.
  static constexpr std::uint32_t continues = 1U << 24;
  /// Leaves are read a word at a time, so the last row needs this much after it.
  static constexpr std::size_t overhang = 4;

  explicit StoredFormat(const TableInfo& table);

  static std::uint32_t trailer_of(const RowHead& head) {
    return head.owner.number | (std::uint32_t{head.warps} << 16);
  }

  const TableInfo* info;
  std::size_t trailer = 0;
  std::size_t stride = 0;  ///< 0 for a bulk table, whose rows are not kept.
  bool has_arrays = false;
  std::vector<std::uint32_t> value_bits;  ///< By word before the trailer: all but padding.
};

/// Reads one leaf of a stored row, without a branch on its width.
struct StoredLeaf {
  explicit StoredLeaf(const Leaf& leaf);

  std::int32_t load(const std::byte* row) const {
    return static_cast<std::int32_t>(((word_at(row + offset) & mask) ^ sign) - sign);
  }
  /// Sets its bits among a row's words.
  void cover(std::vector<std::uint32_t>& words) const;

  std::uint32_t offset;
  std::uint32_t mask;
  std::uint32_t sign;
};

/// A stored row at some snapshot.
struct Sighting {
  const std::byte* row;
  const std::byte* before;  ///< At the snapshot before. If it has no rates, `row` again.
};

/// One leaf of a section, as it is found in stored rows.
struct Probe : CodedLeaf {
  std::int32_t value(const std::byte* row) const {
    const std::int32_t exact = stored.load(row);
    return coarse == nullptr ? exact : to_draw_grid(*coarse, exact);
  }

  /// It may have lost its highest bit. That is safe, as the codes only extrapolate from it.
  std::int32_t rate(const Sighting& seen) const {
    return static_cast<std::int32_t>(difference(value(seen.before), value(seen.row)));
  }

  Surprise surprise_if_still(const Sighting& base, const Sighting& now) const {
    return {difference(value(base.row), value(now.row))};
  }
  Surprise surprise_if_moving(const Sighting& base, const Sighting& now, std::int64_t age) const {
    const std::int32_t base_rate = rate(base);
    const std::int64_t change = std::int64_t{rate(now)} - base_rate;
    const std::int32_t expected = confine(extrapolate(value(base.row), base_rate, change, age));
    return {change, difference(expected, value(now.row))};
  }

  StoredLeaf stored;
  const Leaf* coarse;  ///< Null unless the section has it on a coarser grid.
};

/// One for each of the section's leaves, with no code yet.
std::vector<Probe> probes_of(const Section& section, const StoredFormat& format);

}  // namespace tandem::detail
