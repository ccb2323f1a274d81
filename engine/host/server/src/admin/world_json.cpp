#include "admin/world_json.hpp"

#include <algorithm>

namespace tandem::detail::host {
namespace {

/// A string, because JavaScript's numbers cannot hold 64 bits.
Json id_json(Id id) { return std::to_string(id.bits); }

Json row_json(const Explanation::Row& row) {
  return {{"table", row.table}, {"id", id_json(row.id)}, {"owner", row.owner.number}};
}

}  // namespace

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json json_of(const detail::World& world, std::size_t most_rows) {
  Json tables = Json::array();
  for (const detail::TableData& table : world.tables) {
    Json rows = Json::array();
    for (std::size_t i = 0; i < std::min(table.size(), most_rows); ++i) {
      rows.push_back({{"id", id_json(table.head(i).id)},
                      {"owner", table.head(i).owner.number},
                      {"fields", to_json(table.layout(), table.row(i))}});
    }
    tables.push_back(
        {{"name", table.layout().name}, {"size", table.size()}, {"rows", std::move(rows)}});
  }
  return {{"tick", world.tick}, {"tables", std::move(tables)}};
}

Json json_of(const Explanation& miss) {
  return {{"sentence", miss.sentence()},
          {"kind", kind_names[static_cast<std::size_t>(miss.kind)]},
          {"cause", name_of(miss.cause)},
          {"player", miss.player.number},
          {"row", row_json(miss.row)},
          {"field", miss.field},
          {"noticed", miss.noticed},
          {"predicted", miss.predicted},
          {"truth", miss.truth},
          {"size", miss.size},
          {"place", miss.place ? Json{miss.place->x, miss.place->y} : Json()},
          {"tick", miss.tick},
          {"first_field", miss.first_field},
          {"rule", miss.rule},
          {"other", miss.other ? row_json(*miss.other) : Json()}};
}

}  // namespace tandem::detail::host
