#include <tandem/replica/server/stored_row.hpp>

#include <algorithm>

namespace tandem::detail {

StoredFormat::StoredFormat(const TableInfo& table) : info(&table) {
  if (table.bulk) return;
  const auto rounded_up = [](std::size_t size, std::size_t to) {
    return (size + to - 1) / to * to;
  };
  // A game's filter is handed stored rows, so they are aligned as its own are.
  const std::size_t size = table.layout->size;
  const bool has_id = std::ranges::count(table.layout->leaves, Kind::id, &Leaf::kind) > 0;
  trailer = rounded_up(size, sizeof(std::uint32_t));
  stride = rounded_up(trailer + sizeof(std::uint32_t), has_id ? alignof(Id) : 1);
  value_bits.resize(trailer / sizeof(std::uint32_t));
  for (const Leaf& leaf : table.layout->leaves) {
    has_arrays |= leaf.element_leaves > 0;
    StoredLeaf{leaf}.cover(value_bits);
  }
}

StoredLeaf::StoredLeaf(const Leaf& leaf)
    : offset(leaf.offset),
      mask(static_cast<std::uint32_t>(low_bits(UINT32_MAX, 8U * leaf.width))),
      sign(leaf.min < 0 ? (mask / 2) + 1 : 0) {}

void StoredLeaf::cover(std::vector<std::uint32_t>& words) const {
  words[offset / 4] |= mask << (8 * (offset % 4));
}

std::vector<Probe> probes_of(const Section& section, const StoredFormat& format) {
  const auto trailer = static_cast<std::uint32_t>(format.trailer);
  std::vector<Probe> probes;
  probes.reserve(section.leaves.size());
  const auto add = [&](const Leaf& as_stored) {
    const Leaf& leaf = section.leaves[probes.size()];
    probes.push_back({{static_cast<std::uint32_t>(probes.size()), leaf, {}},
                      StoredLeaf{as_stored},
                      leaf.draw_step != 1 ? &leaf : nullptr});
  };
  for (const Leaf& leaf : section.info->layout->leaves) add(leaf);
  add({.offset = trailer, .width = 2});
  add({.offset = trailer + 2, .width = 1});
  return probes;
}

}  // namespace tandem::detail
