#include <tandem/replica/server/bulk_sender.hpp>

#include <algorithm>
#include <cstring>
#include <utility>

namespace tandem::detail {

BulkSender::BulkSender(const GameInfo& game, std::span<const Ledger> ledgers) : ledgers_(ledgers) {
  for (std::size_t t = 0; t < game.tables.size(); ++t) {
    const TableInfo& table = game.tables[t];
    if (table.bulk) streams_.push_back({t, BulkCode{*table.layout}});
  }
}

void BulkSender::capture(const World& world, SnapshotNumber snapshot) {
  tick_ = world.tick;
  snapshot_ = snapshot;
  patches_.clear();
  for (Stream& stream : streams_) {
    const TableData& table = world.tables[stream.table];
    auto was = stream.last.begin();
    for (std::size_t i = 0; i < table.size(); ++i) {
      const RowHead& head = table.head(i);
      while (was != stream.last.end() && was->id < head.id) ++was;
      const bool known = was != stream.last.end() && was->id == head.id;
      if (known && was->owner == head.owner && was->bytes == table.row(i)) {
        captured_.push_back(std::move(*was));
        continue;
      }
      captured_.push_back({head.id, head.owner, table.row(i), table.share(i)});
      if (!known || (was->owner == head.owner &&
                     std::memcmp(was->bytes, table.row(i), table.layout().size) == 0))
        continue;
      message_.clear();
      BulkHeader{ToClient::bulk_patch, stream.table, tick_, head.id, head.owner}.write(message_);
      stream.code.write(was->bytes, table.row(i), message_);
      patches_.push_back({stream.table, head.id, {message_.data().begin(), message_.data().end()}});
    }
    stream.last.assign(std::make_move_iterator(captured_.begin()),
                       std::make_move_iterator(captured_.end()));
    captured_.clear();
  }
}

bool BulkSender::send(BulkView& view, std::span<const RowPlace> visible,
                      SnapshotNumber first_snapshot, Link& link) {
  const auto row_at = [this](RowPlace place) -> const Ledger::Row& {
    return ledgers_[section_of(place)].row(slot_of(place));
  };
  bool ok = true;
  next_rows_.clear();

  // Drops go first, as a new row may have the key of a destroyed one.
  for (const BulkView::Known& row : view.rows) {
    const bool in_view = std::binary_search(visible.begin(), visible.end(), row.place);
    if (!in_view || row_at(row.place).destroyed >= 0) ok &= drop(view, row, in_view, link);
  }
  auto known = view.rows.begin();
  for (const RowPlace place : visible) {
    if (row_at(place).destroyed >= 0) continue;
    while (known != view.rows.end() && known->place < place) ++known;
    if (known != view.rows.end() && known->place == place) {
      ok &= patch(view, place, link);
    } else if (link.backlog_bytes() < backlog_for_new_rows) {
      ok &= put(view, place, first_snapshot, link);
    } else {
      continue;
    }
    next_rows_.push_back({place, row_at(place).head.id});
  }
  view.rows = next_rows_;
  // A client would take a number that is half its range behind for one that is yet to come.
  if (static_cast<std::uint16_t>(view.sent - view.needed) >= 1U << 14) view.needed = view.sent;
  return ok;
}

std::uint64_t BulkSender::bytes_sent(std::size_t table) const {
  return std::ranges::find(streams_, table, &Stream::table)->bytes_sent;
}

BulkSender::Stream& BulkSender::stream_of(std::size_t table) {
  return *std::ranges::find(streams_, table, &Stream::table);
}

bool BulkSender::post(std::size_t table, Bytes message, Link& link) {
  stream_of(table).bytes_sent += message.size();
  return link.send_reliable(message);
}

bool BulkSender::put(BulkView& view, RowPlace place, SnapshotNumber first_snapshot, Link& link) {
  const std::size_t table = section_of(place);
  const Ledger::Row& row = ledgers_[table].row(slot_of(place));
  const bool spawned = row.born == snapshot_ && row.born > first_snapshot;
  message_.clear();
  BulkHeader{ToClient::bulk_put, table, tick_, row.head.id, row.head.owner, spawned}.write(
      message_);
  stream_of(table).code.write(nullptr, ledgers_[table].value(slot_of(place)), message_);
  ++view.sent;
  return post(table, message_.data(), link);
}

bool BulkSender::patch(BulkView& view, RowPlace place, Link& link) {
  const std::pair key{section_of(place), ledgers_[section_of(place)].row(slot_of(place)).head.id};
  const auto found = std::partition_point(patches_.begin(), patches_.end(), [&](const Patch& p) {
    return std::pair{p.table, p.id} < key;
  });
  if (found == patches_.end() || std::pair{found->table, found->id} != key) return true;
  view.needed = ++view.sent;
  return post(found->table, found->message, link);
}

bool BulkSender::drop(BulkView& view, const BulkView::Known& row, bool destroyed, Link& link) {
  message_.clear();
  BulkHeader{ToClient::bulk_drop, section_of(row.place), tick_, row.id, {}, destroyed}.write(
      message_);
  ++view.sent;
  return post(section_of(row.place), message_.data(), link);
}

}  // namespace tandem::detail
