#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tandem/link/detail/link.hpp>
#include <tandem/replica/server/ledger.hpp>
#include <tandem/replica/wire/bulk_code.hpp>

namespace tandem::detail {

/// The bulk rows that one viewer has been sent.
struct BulkView {
  struct Known {
    RowPlace place;
    Id id;
  };

  std::vector<Known> rows;
  std::uint16_t sent = 0;
  std::uint16_t needed = 0;  ///< `sent`, as of the latest patch, unless that is long ago.
};

/// Streams bulk rows. Each row's changes are coded once a snapshot, for all who have the row.
class BulkSender {
 public:
  /// New rows wait while this much is unacknowledged, so that patches and events are not held up.
  static constexpr std::size_t backlog_for_new_rows = std::size_t{16} * 1024;

  BulkSender(const GameInfo& game, std::span<const Ledger> ledgers);

  /// After the ledgers have captured `world`.
  void capture(const World& world, SnapshotNumber snapshot);

  /// Must be called for every snapshot. False if the link's backlog overflowed.
  bool send(BulkView& view, std::span<const RowPlace> visible, SnapshotNumber first_snapshot,
            Link& link);
  /// To all viewers, ever.
  std::uint64_t bytes_sent(std::size_t table) const;

 private:
  /// It shares its value with the world, so a row that was written has moved.
  struct Captured {
    Id id;
    PlayerId owner;
    const void* bytes;
    SharedRow value;
  };
  struct Stream {
    std::size_t table;
    BulkCode code;
    std::vector<Captured> last;  ///< By id.
    std::uint64_t bytes_sent = 0;
  };
  struct Patch {
    std::size_t table;
    Id id;
    Buffer message;
  };

  Stream& stream_of(std::size_t table);
  bool post(std::size_t table, Bytes message, Link& link);
  bool put(BulkView& view, RowPlace place, SnapshotNumber first_snapshot, Link& link);
  bool patch(BulkView& view, RowPlace place, Link& link);
  bool drop(BulkView& view, const BulkView::Known& row, bool destroyed, Link& link);

  std::span<const Ledger> ledgers_;
  std::vector<Stream> streams_;
  std::vector<Captured> captured_;
  std::vector<Patch> patches_;  ///< By table and id.
  Tick tick_ = 0;
  SnapshotNumber snapshot_ = 0;
  std::vector<BulkView::Known> next_rows_;
  BitWriter message_;
};

}  // namespace tandem::detail
