#include <tandem/sim/detail/derived.hpp>

#include <utility>

namespace tandem::detail {

DerivedValues::Index& DerivedValues::index_for(const TableInfo& table) {
  for (Index& index : indexes_) {
    if (index.table == &table) return index;
  }
  return indexes_.emplace_back(Index{&table, epoch_ - 1});
}

std::shared_ptr<const void>& DerivedValues::value_for(TypeTag tag, const TableData& table) {
  for (Kept& kept : kept_) {
    if (kept.tag != tag) continue;
    if (std::exchange(kept.checked, epoch_) != epoch_ && !kept.source.has_rows_of(table)) {
      kept.source = table;
      kept.value.reset();
    }
    return kept.value;
  }
  kept_.push_back({tag, epoch_, table, nullptr});
  return kept_.back().value;
}

}  // namespace tandem::detail
