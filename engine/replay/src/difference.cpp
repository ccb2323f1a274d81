#include <tandem/replay/detail/difference.hpp>

#include <cmath>
#include <vector>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {

std::string RowDifference::field(const Layout& layout) const {
  return leaf == whole_row ? "(the row)" : layout.leaf_name(leaf);
}

const void* find_row(const World& world, std::size_t table, Id id) {
  const TableData& rows = world.tables[table];
  const std::size_t index = rows.find(id);
  return index == TableData::absent ? nullptr : rows.row(index);
}

std::optional<RowDifference> compare_rows(const Layout& layout, const void* a, const void* b) {
  if (a == b) return std::nullopt;
  if (a == nullptr || b == nullptr) {
    return RowDifference{.in_a = a != nullptr ? 1.0 : 0.0, .in_b = b != nullptr ? 1.0 : 0.0};
  }
  std::optional<RowDifference> first;
  if (std::memcmp(a, b, layout.size) == 0) return first;
  for_each_difference(layout, a, b, [&](std::size_t leaf, std::int32_t in_a, std::int32_t in_b) {
    const double steps = layout.leaves[leaf].steps_per_unit;
    if (!first) first = {.leaf = leaf, .in_a = in_a / steps, .in_b = in_b / steps};
  });
  return first;
}

std::optional<RowDifference> compare_worlds(const World& a, const World& b) {
  for (std::size_t t = 0; t < a.tables.size(); ++t) {
    for (const TableData* table : {&a.tables[t], &b.tables[t]}) {
      for (std::size_t i = 0; i < table->size(); ++i) {
        const Id id = table->head(i).id;
        auto found = compare_rows(table->layout(), find_row(a, t, id), find_row(b, t, id));
        if (!found) continue;
        found->table = t;
        found->id = id;
        return found;
      }
    }
  }
  return std::nullopt;
}

void normalise(const Layout& layout, void* row) {
  walk(
      layout.leaves, 0, layout.leaves.size(),
      [&](std::size_t i) { return layout.leaves[i].load(row); },
      [&](std::size_t i) { layout.leaves[i].store(row, layout.leaves[i].initial); });
}

std::string decimal(double value) {
  const auto thousandths = static_cast<std::int64_t>(std::floor((std::abs(value) * 1000) + 0.5));
  std::string text = std::to_string(thousandths / 1000) + "." +
                     std::to_string(1000 + (thousandths % 1000)).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return value < 0 && thousandths > 0 ? "-" + text : text;
}

}  // namespace tandem::detail
