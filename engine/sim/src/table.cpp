#include <tandem/sim/detail/table.hpp>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>

#include <tandem/core/random.hpp>
#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

/// Closes the gaps at `indexes` in a vector whose entries are `stride` items each.
template <class T>
void remove_entries(std::vector<T>& items, std::span<const std::size_t> indexes,
                    std::size_t stride) {
  const auto at = [&](std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(index * stride);
  };
  auto kept_end = at(indexes[0]);
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    const auto run_end = i + 1 < indexes.size() ? at(indexes[i + 1]) : items.end();
    kept_end = std::move(at(indexes[i] + 1), run_end, kept_end);
  }
  items.erase(kept_end, items.end());
}

}  // namespace

void* TableData::edit_bulk(std::size_t index) {
  BulkRow& row = bulk_rows_[index];
  if (row.shared.use_count() > 1)
    row = BulkRow{std::make_shared<std::vector<std::byte>>(*row.shared)};
  return row.bytes;
}

void TableData::assign(std::size_t index, const void* value) {
  if (info_->bulk && std::memcmp(row(index), value, row_size_) == 0) return;
  std::memcpy(edit(index), value, row_size_);
}

void TableData::lacks_row() const {
#ifdef __cpp_exceptions
  throw std::out_of_range("a rule needs a row of " + std::string{layout().name} +
                          " that is not there");
#else
  __builtin_trap();
#endif
}

std::size_t TableData::lower_bound(Id id) const {
  // Without branches on the comparison, which a processor cannot predict.
  if (heads_.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t count = heads_.size(); count > 1; count -= count / 2) {
    first += heads_[first + (count / 2) - 1].id.bits < id.bits ? count / 2 : 0;
  }
  return first + (heads_[first].id.bits < id.bits ? 1 : 0);
}

std::size_t TableData::find(PlayerId owner) const {
  if (const std::size_t keyed = find(Id::of(owner)); keyed != absent) return keyed;
  for (std::size_t i = 0; i < size(); ++i) {
    if (heads_[i].owner == owner) return i;
  }
  return absent;
}

std::size_t TableData::put(const RowHead& head, const void* value) {
  const std::size_t index = lower_bound(head.id);
  if (index < size() && heads_[index].id == head.id) {
    heads_[index] = head;
    assign(index, value);
  } else {
    insert(index, head, value);
  }
  return index;
}

std::size_t TableData::put(const RowHead& head, const SharedRow& value) {
  const std::size_t index = put(head, value->data());
  if (info_->bulk) bulk_rows_[index] = BulkRow{value};
  return index;
}

SharedRow TableData::share(std::size_t index) const {
  if (info_->bulk) return bulk_rows_[index].shared;
  const auto* bytes = static_cast<const std::byte*>(row(index));
  return std::make_shared<std::vector<std::byte>>(bytes, bytes + row_size_);
}

void TableData::append(const RowHead& head, const void* value) { insert(size(), head, value); }

void TableData::append(const TableData& from, std::size_t index) {
  if (!info_->bulk) return append(from.head(index), from.row(index));
  heads_.push_back(from.head(index));
  bulk_rows_.push_back(from.bulk_rows_[index]);
}

void TableData::insert(std::size_t index, const RowHead& head, const void* value) {
  const auto place = static_cast<std::ptrdiff_t>(index);
  const auto* bytes = static_cast<const std::byte*>(value);
  heads_.insert(heads_.begin() + place, head);
  if (info_->bulk) {
    bulk_rows_.emplace(bulk_rows_.begin() + place,
                       std::make_shared<std::vector<std::byte>>(bytes, bytes + row_size_));
  } else {
    rows_.insert(rows_.begin() + (place * static_cast<std::ptrdiff_t>(row_size_)), bytes,
                 bytes + row_size_);
  }
}

void TableData::erase(std::size_t index) { erase(std::span{&index, 1}); }

void TableData::erase(std::span<const std::size_t> indexes) {
  if (indexes.empty()) return;
  remove_entries(heads_, indexes, 1);
  if (info_->bulk) {
    remove_entries(bulk_rows_, indexes, 1);
  } else {
    remove_entries(rows_, indexes, row_size_);
  }
}

void TableData::clear() {
  heads_.clear();
  rows_.clear();
  bulk_rows_.clear();
}

void TableData::reserve(std::size_t rows) {
  heads_.reserve(rows);
  if (info_->bulk) {
    bulk_rows_.reserve(rows);
  } else {
    rows_.reserve(rows * row_size_);
  }
}

bool TableData::has_rows_of(const TableData& other) const {
  const auto same_head = [](const RowHead& a, const RowHead& b) {
    return a.id == b.id && a.owner == b.owner && a.audience == b.audience && a.warps == b.warps;
  };
  return std::ranges::equal(heads_, other.heads_, same_head) && bulk_rows_ == other.bulk_rows_ &&
         (rows_.empty() || std::memcmp(rows_.data(), other.rows_.data(), rows_.size()) == 0);
}

std::uint64_t TableData::hash(std::uint64_t hash) const {
  for (std::size_t i = 0; i < size(); ++i) {
    const RowHead& row_head = heads_[i];
    hash = mix(mix(hash, row_head.id.bits), row_head.owner.number);
    hash = mix(mix(hash, static_cast<std::uint64_t>(row_head.audience)), row_head.warps);
    hash = hash_object(layout(), row(i), hash);
  }
  return mix(hash, size());
}

std::vector<TableData> empty_tables(std::span<const TableInfo> infos) {
  return {infos.begin(), infos.end()};
}

}  // namespace tandem::detail
