#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>

#include <tandem/schema/fields.hpp>
#include <tandem/sim/detail/info.hpp>
#include <tandem/sim/detail/table.hpp>
#include <tandem/sim/detail/type_list.hpp>

namespace tandem {
namespace detail {

template <class Option>
constexpr void choose(TablePolicy& policy, Option option) {
  if constexpr (std::is_same_v<Option, Predict>) {
    policy.predict = option;
  } else if constexpr (std::is_same_v<Option, Show>) {
    policy.show = option;
  } else if constexpr (std::is_same_v<Option, Lag>) {
    policy.lag = option;
  } else if constexpr (std::is_same_v<Option, Audience>) {
    policy.audience = option;
  } else if constexpr (std::is_same_v<Option, Saved>) {
    policy.saved = option;
  } else if constexpr (std::is_same_v<Option, Cells>) {
    policy.cell_side = option.side;
  } else {
    static_assert(std::is_same_v<Option, Priority>,
                  "Tandem: a table's options are Predict, Show, Lag, Audience, Saved, Cells and "
                  "Priority");
    policy.priority = option.weight;
  }
}

}  // namespace detail

/// A table of `RowType`, with any of Predict, Show, Lag, Audience, Saved, Cells and Priority.
template <class RowType, auto... Options>
struct Table {
  using Row = RowType;
  static constexpr detail::TablePolicy policy = [] {
    detail::TablePolicy chosen;
    (detail::choose(chosen, Options), ...);
    return chosen;
  }();
};

/// The tables of a world. Each has a row type of its own.
template <class... Each>
struct Tables {
  static constexpr std::size_t count = sizeof...(Each);
  static constexpr std::array<detail::TablePolicy, count> policies{Each::policy...};

  template <class Row>
  static constexpr std::size_t position = detail::index_among<Row, typename Each::Row...>();

  template <class Row>
  static constexpr bool has = position<Row> != detail::not_listed;

  static void describe(std::vector<detail::TableInfo>& infos) {
    (infos.emplace_back(detail::layout_of<typename Each::Row>(), Each::policy), ...);
  }

  static_assert(
      [] {
        [[maybe_unused]] std::size_t next = 0;
        return ((position<typename Each::Row> == next++) && ...);
      }(),
      "Tandem: two tables have the same row type: give each a struct of its own");
};

/// One row with its id and owner: `for (auto [id, owner, ship] : s.all<Ship>())`.
template <class Row>
struct Entry {
  Id id;
  PlayerId owner;
  Row& row;
};

namespace detail {

/// A range over `Source::operator[]`, from 0 to `Source::size()`.
template <class Source>
class Indexed {
 public:
  class Iterator {
   public:
    Iterator(const Source* source, std::size_t index) : source_(source), index_(index) {}
    auto operator*() const { return (*source_)[index_]; }
    Iterator& operator++() {
      ++index_;
      return *this;
    }
    bool operator==(const Iterator& other) const { return index_ == other.index_; }

   private:
    const Source* source_;
    std::size_t index_;
  };

  Iterator begin() const { return {self(), 0}; }
  Iterator end() const { return {self(), self()->size()}; }
  bool empty() const { return self()->size() == 0; }

 private:
  Indexed() = default;
  friend Source;
  const Source* self() const { return static_cast<const Source*>(this); }
};

template <class Row>
Vec position_of_row(const Row& row) {
  if constexpr (requires { row.pos.x; }) {
    return row.pos;
  } else {
    static_assert(
        requires { row.position.x; },
        "Tandem: this row has no place: name its position field pos or position");
    return row.position;
  }
}

/// The same as `rows_near`, without an index.
template <class Row, class Range>
std::vector<Entry<const Row>> scan_near(const Range& rows, Vec centre, double reach) {
  std::vector<Entry<const Row>> found;
  for (const Entry<const Row> entry : rows) {
    if (within(position_of_row(entry.row), centre, reach)) found.push_back(entry);
  }
  return found;
}

/// The place of a shared table among a world's tables.
template <class World, class Row>
constexpr std::size_t shared_table() {
  static_assert(World::template has<Row>,
                "Tandem: this row type is not in the game's shared Tables, so clients do not have "
                "it: add it there, or use it in a server rule that takes the Authority");
  return World::template has<Row> ? first_game_table + World::template position<Row> : 0;
}

}  // namespace detail

/// The rows of a table in id order. `Row` is const where they may only be read.
template <class Row>
class Rows : public detail::Indexed<Rows<Row>> {
  using Data = std::conditional_t<std::is_const_v<Row>, const detail::TableData, detail::TableData>;

 public:
  explicit Rows(Data& table) : table_(&table) {}

  std::size_t size() const { return table_->size(); }

  Entry<Row> operator[](std::size_t index) const {
    return {table_->head(index).id, table_->head(index).owner, *at(index)};
  }

  /// The one nearest to `centre`, of those within `reach` that `accept(entry)` takes. Of two that
  /// are as near, the earlier.
  template <class Accept>
  std::optional<Entry<Row>> nearest(Vec centre, double reach, Accept accept) const {
    std::optional<Entry<Row>> found;
    double least = reach * reach;
    for (const Entry<Row> entry : *this) {
      const Vec away = detail::position_of_row(entry.row) - centre;
      if (!(found ? dot(away, away) < least : dot(away, away) <= least) || !accept(entry)) continue;
      least = dot(away, away);
      found.emplace(entry);
    }
    return found;
  }
  std::optional<Entry<Row>> nearest(Vec centre, double reach) const {
    return nearest(centre, reach, [](const Entry<Row>& /*entry*/) { return true; });
  }

  /// By Id or by Cell; or a player's, which is the one keyed by them or else the first that they
  /// own. Null if there is none, or it is not loaded.
  template <class Key = Id>
  Row* find(Key key = sole_id) const {
    std::size_t index = 0;
    if constexpr (std::is_same_v<Key, Cell>) {
      index = table_->find(Id::of(key));
    } else {
      index = table_->find(key);
    }
    return index == detail::TableData::absent ? nullptr : at(index);
  }

 private:
  Row* at(std::size_t index) const {
    if constexpr (sizeof(Row) <= detail::TableData::small_row_bytes) {
      return static_cast<Row*>(table_->small_rows()) + index;
    } else if constexpr (std::is_const_v<Row>) {
      return static_cast<Row*>(table_->row(index));
    } else {
      return static_cast<Row*>(table_->edit(index));
    }
  }

  Data* table_;
};

}  // namespace tandem
