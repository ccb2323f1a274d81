#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <tandem/core/ids.hpp>
#include <tandem/sim/detail/info.hpp>

namespace tandem::detail {

/// What the engine keeps beside each row.
struct RowHead {
  static constexpr std::uint8_t last_warp = 15;

  Id id;
  PlayerId owner;
  Audience audience = Audience::in_range;
  std::uint8_t warps = 0;  ///< Counts teleports. Nothing is blended across one.
  bool simulated = true;   ///< False for the rows that a client does not predict.
};

using SharedRow = std::shared_ptr<std::vector<std::byte>>;

/// Rows of one type, in id order. A copy shares bulk rows until either side writes one.
class TableData {
 public:
  static constexpr std::size_t absent = SIZE_MAX;

  explicit TableData(const TableInfo& info) : info_(&info), row_size_(info.layout->size) {}

  const TableInfo& info() const { return *info_; }
  const Layout& layout() const { return *info_->layout; }
  std::size_t size() const { return heads_.size(); }

  const RowHead& head(std::size_t index) const { return heads_[index]; }
  RowHead& head(std::size_t index) { return heads_[index]; }

  const void* row(std::size_t index) const {
    return info_->bulk ? bulk_rows_[index].bytes : &rows_[index * row_size_];
  }
  void* edit(std::size_t index) {
    return info_->bulk ? edit_bulk(index) : &rows_[index * row_size_];
  }
  /// Rows of this size or less are never bulk, and lie side by side from `small_rows()` on.
  static constexpr std::size_t small_row_bytes = max_snapshot_row_bits / 8;
  const void* small_rows() const { return rows_.data(); }
  void* small_rows() { return rows_.data(); }
  /// Leaves a bulk row shared if it already has this value.
  void assign(std::size_t index, const void* value);

  /// Throws, or in WebAssembly traps.
  [[noreturn]] void lacks_row() const;

  /// The index of the first row whose id is not below `id`.
  std::size_t lower_bound(Id id) const;
  std::size_t find(Id id) const {
    if (heads_.empty() || id < heads_.front().id || id > heads_.back().id) return absent;
    // Players' numbers, and rows that were spawned together, have ids without gaps.
    const std::uint64_t guess = id.bits - heads_.front().id.bits;
    if (guess < size() && heads_[guess].id == id) return static_cast<std::size_t>(guess);
    const std::size_t index = lower_bound(id);
    return heads_[index].id == id ? index : absent;
  }
  /// The first row of this owner.
  std::size_t find(PlayerId owner) const;

  /// Adds the row, or replaces the one with its id. Returns its index.
  std::size_t put(const RowHead& head, const void* value);
  /// The same with a value from `share`.
  std::size_t put(const RowHead& head, const SharedRow& value);
  /// The row's value as it now is, which costs no copy for a bulk row.
  SharedRow share(std::size_t index) const;
  /// Adds a row after all the others, without regard to order.
  void append(const RowHead& head, const void* value);
  void append(const TableData& from, std::size_t index);

  void erase(std::size_t index);
  /// `indexes` ascend.
  void erase(std::span<const std::size_t> indexes);
  void clear();
  void reserve(std::size_t rows);

  /// Whether heads and bytes are the same. Equal values may differ in their padding.
  bool has_rows_of(const TableData& other) const;

  /// Of ids, owners, audiences and values.
  std::uint64_t hash(std::uint64_t hash) const;

 private:
  struct BulkRow {
    explicit BulkRow(SharedRow row) : bytes(row->data()), shared(std::move(row)) {}
    bool operator==(const BulkRow& other) const { return bytes == other.bytes; }

    std::byte* bytes;  ///< Saves a cache miss for each look at the row.
    SharedRow shared;
  };

  void* edit_bulk(std::size_t index);
  void insert(std::size_t index, const RowHead& head, const void* value);

  const TableInfo* info_;
  std::size_t row_size_;
  std::vector<RowHead> heads_;
  std::vector<std::byte> rows_;
  std::vector<BulkRow> bulk_rows_;
};

std::vector<TableData> empty_tables(std::span<const TableInfo> infos);

}  // namespace tandem::detail
