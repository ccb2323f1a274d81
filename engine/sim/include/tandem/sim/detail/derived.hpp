#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <tandem/sim/detail/strips.hpp>
#include <tandem/sim/detail/table.hpp>

namespace tandem::detail {

/// Values that follow from one table each, such as a spatial index. Each is kept beside a copy of
/// its table and made again when that differs, so keeping them is never state.
class DerivedValues {
 public:
  /// The tables may have changed since the last `get`.
  void expire() { ++epoch_; }

  /// `T{rows}`, where `rows` are those of `table`. It stands at least until `expire`.
  template <class T, class Rows>
  const T& get(const TableData& table, const Rows& rows) {
    std::shared_ptr<const void>& value = value_for(tag_of<T>, table);
    if (!value) value = std::make_shared<const T>(rows);
    return *static_cast<const T*>(value.get());
  }

  /// An index of `point(i)` for each row of `table`. It too stands until `expire`.
  template <class Point>
  const Strips& strips(const TableData& table, Point&& point) {
    Index& index = index_for(table.info());
    if (std::exchange(index.checked, epoch_) != epoch_) index.strips.assign(table.size(), point);
    return index.strips;
  }

 private:
  struct Index {
    const TableInfo* table;
    std::uint64_t checked;
    Strips strips;
  };

  Index& index_for(const TableInfo& table);

  struct Kept {
    TypeTag tag;
    std::uint64_t checked;
    TableData source;
    std::shared_ptr<const void> value;
  };

  /// Empty if it is out of date.
  std::shared_ptr<const void>& value_for(TypeTag tag, const TableData& table);

  std::uint64_t epoch_ = 0;
  std::vector<Kept> kept_;
  std::vector<Index> indexes_;
};

}  // namespace tandem::detail
