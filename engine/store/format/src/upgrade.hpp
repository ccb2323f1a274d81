#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <tandem/store/detail/record.hpp>

#include "conversion.hpp"

namespace tandem::detail::stored {

/// Takes the rows of one schema through the game's migrations to its present tables.
class Upgrade {
 public:
  /// Throws StoreError if the game cannot read that schema.
  Upgrade(const Schema& from, const ServerInfo& server);

  std::size_t table_count() const { return routes_.size(); }

  /// Reads a row of the schema's `table` into `record`, unless a migration drops it. One without
  /// an audience of its own gets its table's. Throws StoreError.
  void add_row(Record& record, std::size_t table, Id id, std::optional<Audience> audience,
               Unpacker& in) const;

  /// After the last row. Throws StoreError if a table has an id twice.
  void order_rows(Record& record) const;

 private:
  struct Route {
    std::vector<const Migration*> migrations;
    std::vector<Conversion> conversions;  ///< Into each migration, and then into the table.
    std::optional<std::size_t> table;     ///< Nothing if its rows are dropped.
  };

  Route route_of(const Schema::Table& from, int version) const;

  const ServerInfo* server_;
  std::vector<Route> routes_;
};

}  // namespace tandem::detail::stored
