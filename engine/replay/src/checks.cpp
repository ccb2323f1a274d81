#include <tandem/replay/detail/checks.hpp>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

/// Much cheaper than `mix`, which each column gets once at its end.
void add(std::uint64_t& sum, std::uint64_t value) { sum = (sum + value + 1) * 0x9e3779b97f4a7c15; }

}  // namespace

std::span<const std::uint64_t> ColumnHasher::hash(const World& world) {
  // Of one table's leaves. A server may have a thousand rooms that wait, so they share it.
  thread_local std::vector<std::uint64_t> sums;
  columns_.clear();
  std::uint64_t counters = mix(world.next_id, world.secret.drawn());
  add(counters, static_cast<std::uint64_t>(world.speed.steps));
  add(counters, static_cast<std::uint64_t>(world.speed.carry));
  columns_.push_back(mix(0, counters));

  for (const TableData& table : world.tables) {
    const Layout& layout = table.layout();
    const bool bulk = table.info().bulk;
    sums.assign(bulk ? 0 : layout.leaves.size(), 0);
    std::uint64_t rows = 0;
    for (std::size_t i = 0; i < table.size(); ++i) {
      const RowHead& head = table.head(i);
      add(rows, head.id.bits);
      add(rows, (head.owner.number << 8) | (static_cast<int>(head.audience) << 4) | head.warps);
      const auto used = [&, row = table.row(i)](std::size_t leaf) {
        const std::int32_t value = layout.leaves[leaf].load(row);
        add(sums[leaf], static_cast<std::uint32_t>(value));
        return value;
      };
      walk(layout.leaves, 0, sums.size(), used, [](std::size_t) {});
    }
    columns_.push_back(mix(0, rows));
    if (bulk) continue;
    auto leaf = sums.begin();
    for (const Node& field : layout.root.children) {
      std::uint64_t sum = 0;
      for (std::uint32_t i = 0; i < field.leaf_count; ++i) sum = mix(sum, *leaf++);
      columns_.push_back(sum);
    }
  }
  return columns_;
}

std::uint64_t ColumnHasher::total(std::span<const std::uint64_t> columns) {
  std::uint64_t sum = 0;
  for (const std::uint64_t column : columns) add(sum, column);
  return mix(0, sum);
}

std::vector<std::string> ColumnHasher::names(std::span<const TableInfo> tables) {
  std::vector<std::string> names{"the world's speed, ids or secret draws"};
  for (const TableInfo& table : tables) {
    const std::string name(table.layout->name);
    names.push_back(name + " (its rows)");
    if (table.bulk) continue;
    for (const Node& field : table.layout->root.children) {
      names.push_back(name + "." + std::string(field.name));
    }
  }
  return names;
}

}  // namespace tandem::detail
