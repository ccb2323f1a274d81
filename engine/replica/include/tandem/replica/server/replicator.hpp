#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <tandem/core/crew.hpp>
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
  std::vector<BookKeeper::Version> known_books;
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
    bool last_will_arrive;  ///< The snapshot before is sure to get there first.
  };

  /// One viewer's part in a snapshot.
  struct Turn {
    Simulation* simulation;  ///< No other thread uses it meanwhile.
    World* world;
    std::size_t index;  ///< Among the snapshot's viewers.
    Time now;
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
  void capture(const World& world, bool checked, std::size_t viewers, Crew* crew);
  /// For every viewer, after each `capture`: on any of the threads of its crew, if it had one.
  /// Which makes no difference to what is sent.
  Outcome send(Viewer& viewer, Link& link, SnapshotStatus status, const Limits& limits,
               const Turn& turn);

  void acknowledge(Viewer& viewer, Link::Sequence sequence) const;

  /// The meter, which runs for a few seconds after each call.
  const TrafficMeter& measure(Tick now);
  std::uint64_t bulk_bytes(std::size_t table) const { return bulk_.bytes_sent(table); }

 private:
  /// What is the same for every room of a game.
  struct Common;

  /// What a thread writes snapshots with. All rooms share it, which keeps it in the cache.
  struct Desk;

  static std::shared_ptr<const Common> common_to(const GameInfo& game);
  Desk& desk() const;
  template <class Work>
  void exclusively(const Work& work) const;
  void review_books();
  bool keeps_up(const Viewer& viewer) const;
  /// False if some rows had to wait.
  bool write(Viewer& viewer, const Selection& selection, const SnapshotStatus& status,
             std::size_t budget_bytes, Desk& desk) const;
  void sample(const Turn& turn, std::span<const RowPlace> rows, Desk& desk);

  const ServerInfo* server_;
  std::shared_ptr<const Common> common_;
  const Sections& sections_;
  std::vector<Ledger> ledgers_;
  std::vector<BookKeeper> books_;
  BulkSender bulk_;
  bool played_ = false;  ///< A room that has only ever waited keeps little memory.
  SnapshotNumber next_review_ = 0;
  int calm_reviews_ = 0;  ///< Since any book last changed.

  // Of the latest capture.
  std::uint64_t capture_ = 0;  ///< No other, of any room, has this number.
  SnapshotNumber snapshot_ = 0;
  bool checked_ = false;
  std::size_t viewers_ = 0;
  Crew* crew_ = nullptr;

  std::unique_ptr<TrafficMeter> meter_;
  SnapshotNumber metered_until_ = no_snapshot;
};

}  // namespace tandem::detail
