#include "upgrade.hpp"

#include <algorithm>
#include <utility>

#include <tandem/store/detail/store.hpp>

#include "text.hpp"

namespace tandem::detail::stored {
namespace {

/// The earliest that applies to rows of that name and version.
const Migration* next_migration(const ServerInfo& server, std::string_view name, int version) {
  const Migration* next = nullptr;
  for (const Migration& migration : server.migrations) {
    if (migration.from->name != name || migration.version < version) continue;
    if (next != nullptr && next->version == migration.version) {
      throw StoreError("two migrations take " + std::string{name} + " from version " +
                       std::to_string(migration.version) + ": remove one");
    }
    if (next == nullptr || migration.version < next->version) next = &migration;
  }
  return next;
}

}  // namespace

Upgrade::Upgrade(const Schema& from, const ServerInfo& server) : server_(&server) {
  if (from.version > server.saves.version) {
    throw StoreError("it was saved by version " + std::to_string(from.version) +
                     " of the game, and this is version " + std::to_string(server.saves.version) +
                     ": use a newer server");
  }
  // Rows would be looked for under the wrong chunks.
  const bool has_chunks = std::ranges::any_of(
      server.tables, [](const TableInfo& table) { return table.saved == Saved::with_chunk; });
  if (has_chunks && from.chunk_side != 0 && from.chunk_side != server.chunk_side()) {
    throw StoreError("its chunks have a side of " + json_number(from.chunk_side) +
                     ", and the game's now have " + json_number(server.chunk_side()) +
                     ": a saved world keeps the side of its chunks");
  }
  try {
    for (const Schema::Table& table : from.tables) routes_.push_back(route_of(table, from.version));
  } catch (const StoreError& error) {
    throw StoreError("in its saves of version " + std::to_string(from.version) + ", " +
                     error.what());
  }
}

Upgrade::Route Upgrade::route_of(const Schema::Table& from, int version) const {
  Route route;
  std::string_view name = from.shape.name;
  while (const Migration* next = next_migration(*server_, name, version)) {
    if (next->to == nullptr) return {.conversions = {Conversion{from.shape, nullptr}}};
    route.migrations.push_back(next);
    name = next->to->name;
    version = next->version + 1;
  }

  const auto table = std::ranges::find_if(server_->tables, [name](const TableInfo& candidate) {
    return candidate.saved != Saved::no && candidate.layout->name == name;
  });
  if (table == server_->tables.end()) {
    needs_migration("there is a table " + std::string{name} + ", which the game does not save");
  }
  if (table->saved != from.saved && route.migrations.empty()) {
    needs_migration(std::string{name} + " was saved " + std::string{name_of(from.saved)} +
                    ", and is now saved " + std::string{name_of(table->saved)});
  }
  route.table = table - server_->tables.begin();

  Shape shape = from.shape;
  for (const Migration* migration : route.migrations) {
    route.conversions.emplace_back(shape, migration->from);
    shape = shape_of(*migration->to);
  }
  route.conversions.emplace_back(shape, table->layout);
  return route;
}

void Upgrade::add_row(Record& record, std::size_t table, Id id, std::optional<Audience> audience,
                      Unpacker& in) const {
  const Route& route = routes_[table];
  std::vector<std::byte> row = route.conversions.front().read(in);
  for (std::size_t i = 0; i < route.migrations.size(); ++i) {
    const Migration& migration = *route.migrations[i];
    std::vector<std::byte> result(migration.to->size);
    migration.call(row.data(), result.data());
    Packer packer;
    packer.row(*migration.to, result.data());
    const Buffer packed = packer.finish();
    Unpacker unpacker{packed};
    row = route.conversions[i + 1].read(unpacker);
  }
  if (!route.table) return;
  record.rows.push_back({*route.table, id,
                         audience.value_or(server_->tables[*route.table].audience),
                         std::make_shared<std::vector<std::byte>>(std::move(row))});
}

void Upgrade::order_rows(Record& record) const {
  const auto place = [](const SavedRow& row) { return std::pair{row.table, row.id.bits}; };
  if (!std::ranges::is_sorted(record.rows, {}, place)) std::ranges::sort(record.rows, {}, place);
  const auto twin = std::ranges::adjacent_find(record.rows, {}, place);
  if (twin == record.rows.end()) return;
  throw StoreError("two rows of " + std::string{server_->tables[twin->table].layout->name} +
                   " have the id " + std::to_string(twin->id.bits));
}

}  // namespace tandem::detail::stored
