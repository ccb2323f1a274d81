#pragma once

#include <optional>
#include <vector>

#include <tandem/replica/client/bulk_receiver.hpp>
#include <tandem/replica/client/timeline.hpp>

namespace tandem::detail {

/// What a client knows of the server's world.
class Mirror {
 public:
  Mirror(const Sections& sections, PlayerId me, Tick tick, std::uint64_t seed);

  /// Rows are decoded in any case, but put together only once something wants to look at them.
  void follow_rows() { following_ = true; }

  /// Neither the display nor a checker will ask for ticks before `horizon`.
  SnapshotReader::Result read(BitReader& in, Tick horizon);
  const SnapshotReader& reader() const { return reader_; }

  /// Moves on to the newest snapshot whose exact rows and bulk changes are all in, if there is a
  /// new one, and gives its status.
  std::optional<SnapshotStatus> confirm();
  /// As of the last `confirm`; null before there is one with rows.
  const World* confirmed() const { return has_world_ ? &world_ : nullptr; }

  Tick confirmed_tick() const { return world_.tick; }

  /// The same, if all of that snapshot has arrived by now.
  bool complete_view(World& view) const;

  Timeline& timeline() { return timeline_; }
  BulkReceiver& bulk() { return bulk_; }

 private:
  struct Whole {
    SnapshotNumber snapshot;
    SnapshotStatus status;
  };

  const Sections* sections_;
  PlayerId me_;
  SnapshotReader reader_;
  Timeline timeline_;
  BulkReceiver bulk_;
  bool following_ = false;
  SnapshotNumber followed_since_ = no_snapshot;

  std::vector<Whole> unconfirmed_;  ///< Oldest first.
  SnapshotNumber confirmed_ = no_snapshot;
  SnapshotNumber complete_ = no_snapshot;
  World world_;
  bool has_world_ = false;
};

}  // namespace tandem::detail
