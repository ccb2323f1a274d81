#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <tandem/replica/server/budget.hpp>
#include <tandem/replica/server/bulk_sender.hpp>
#include <tandem/replica/server/selector.hpp>
#include <tandem/replica/server/snapshot_writer.hpp>
#include <tandem/replica/server/traffic_meter.hpp>

namespace tandem::detail {

/// All that replication keeps about one client.
struct Viewer {
  Viewer(const Sections& sections, PlayerId viewer)
      : player(viewer), baselines(sections), known_books(sections.all.size(), -1) {}

  PlayerId player;
  Baselines baselines;
  Budget budget;
  BulkView bulk;
  std::vector<CodeCache::BookVersion> known_books;
  SnapshotNumber first_snapshot = no_snapshot;
  int unanswered = 0;  ///< Snapshots sent since the newest that was acknowledged.
  SnapshotNumber last_sent = no_snapshot;
};

/// Sends a room's world to its viewers.
class Replicator {
 public:
  struct Limits {
    std::size_t bytes;  ///< Of one snapshot.
    bool congested;
    bool away;  ///< Nothing gets through for now, so what must be kept for them is kept small.
  };

  struct Outcome {
    bool sent = false;
    bool overflowed = false;  ///< The viewer is too far behind to be kept.
    std::size_t visible_rows = 0;
  };

  explicit Replicator(const ServerInfo& server);
  Replicator(const Replicator&) = delete;
  Replicator& operator=(const Replicator&) = delete;
  ~Replicator() = default;

  const Sections& sections() const { return sections_; }

  /// After every tick, while there are viewers.
  void note_destroyed(const Simulation& simulation, Tick tick);
  /// In place of `capture`. A later snapshot could not say when those rows ended.
  void forget_destroyed();
  /// At every snapshot tick, while there are viewers. `checked`: its datagrams carry checksums.
  void capture(const World& world, bool checked);
  /// For every viewer, after each `capture`.
  Outcome send(Viewer& viewer, Link& link, Simulation& simulation, World& world,
               SnapshotStatus status, const Limits& limits, Time now);

  void acknowledge(Viewer& viewer, Link::Sequence sequence) const;

  /// The meter, which runs for a few seconds after each call.
  const TrafficMeter& measure(Tick now);
  std::uint64_t bulk_bytes(std::size_t table) const { return bulk_.bytes_sent(table); }

 private:
  /// What is the same for every room of a game.
  struct Common;

  static std::shared_ptr<const Common> common_to(const GameInfo& game);
  bool keeps_up(const Viewer& viewer) const;
  void meter(PlayerId viewer, std::span<const RowPlace> rows);

  std::shared_ptr<const Common> common_;
  const Sections& sections_;
  std::vector<std::int32_t> scratch_;
  std::vector<Ledger> ledgers_;
  std::vector<CodeCache> codes_;
  Selector selector_;
  SnapshotWriter writer_;
  BulkSender bulk_;
  std::vector<Item> items_;
  SnapshotNumber snapshot_ = 0;
  bool checked_ = false;
  bool played_ = false;  ///< A room that has only ever waited keeps little memory.
  std::size_t capacity_ = 0;

  std::unique_ptr<TrafficMeter> meter_;
  SnapshotNumber metered_until_ = no_snapshot;
  int viewers_ = 0;       ///< Who have had this snapshot,
  int last_viewers_ = 0;  ///< and the one before.
};

}  // namespace tandem::detail
