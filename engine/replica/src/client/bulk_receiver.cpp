#include <tandem/replica/client/bulk_receiver.hpp>

#include <ranges>

#include <tandem/replica/wire/sections.hpp>

namespace tandem::detail {
namespace {

constexpr std::size_t recent_kept = 256;

}  // namespace

BulkReceiver::BulkReceiver(const GameInfo& game)
    : game_(&game), newest_(empty_tables(game.tables)), confirmed_(newest_) {
  for (const TableInfo& table : game.tables) {
    codes_.push_back(table.bulk ? std::optional{BulkCode{*table.layout}} : std::nullopt);
  }
}

void BulkReceiver::receive(ToClient kind, BitReader& in) {
  const BulkHeader header = BulkHeader::read(kind, *game_, in);
  if (!in.ok()) return;
  TableData& table = newest_[header.table];
  std::optional<BulkCode>& code = codes_[header.table];
  std::size_t index = table.find(header.id);
  if (!code || (index == TableData::absent) != (kind == ToClient::bulk_put)) {
    in.fail();
    return;
  }

  Change change{header, TableData{table.info()}};
  if (kind == ToClient::bulk_drop) {
    table.erase(index);
  } else {
    if (kind == ToClient::bulk_put)
      index = table.put({.id = header.id}, table.layout().initial.data());
    table.head(index).owner = header.owner;
    if (!code->read(kind == ToClient::bulk_put, in, table.edit(index))) in.fail();
    change.row.append(table, index);
  }
  ++received_;
  waiting_.push_back(std::move(change));
  if (waiting_.size() > max_waiting) apply_oldest();
}

void BulkReceiver::apply_oldest() {
  const Change& change = waiting_.front();
  TableData& table = confirmed_[change.header.table];
  if (change.row.size() > 0) {
    table.put(change.row.head(0), change.row.row(0));
  } else {
    table.erase(table.find(change.header.id));
  }
  if (change.header.kind != ToClient::bulk_patch) recent_.push_back(change.header);
  if (recent_.size() > recent_kept) recent_.pop_front();
  waiting_.pop_front();
}

void BulkReceiver::fill(World& world, Tick tick, PlayerId client) {
  while (!waiting_.empty() && waiting_.front().header.tick <= tick) apply_oldest();
  for (std::size_t t = 0; t < confirmed_.size(); ++t) {
    if (!confirmed_[t].info().bulk) continue;
    TableData& table = world.tables[t] = confirmed_[t];
    for (std::size_t i = 0; i < table.size(); ++i) {
      table.head(i).simulated = predicted_by(table.info(), table.head(i).owner, client);
    }
  }
}

bool BulkReceiver::began_or_ended(std::size_t table, Id id) const {
  for (const BulkHeader& header : std::views::reverse(recent_)) {
    if (header.table == table && header.id == id) return header.lifetime;
  }
  return false;
}

}  // namespace tandem::detail
