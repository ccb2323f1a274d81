#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tandem/replica/wire/sections.hpp>

namespace tandem::detail {

/// A block of bytes for each of the last `depth` snapshots. Snapshots between which nothing changed
/// share one, and a block is made only when it is needed.
class FrameRing {
 public:
  explicit FrameRing(SnapshotNumber depth);

  SnapshotNumber depth() const { return depth_; }
  const std::byte* at(SnapshotNumber snapshot) const { return bytes_of_[index_of(snapshot)]; }

  /// Each block grows at its next turn, so that no one snapshot pays for all. What they hold stays.
  void resize(std::size_t bytes) { size_ = bytes; }
  /// Makes all the blocks that can ever be needed, so that `begin` allocates nothing.
  void fill_up();

  struct Block {
    std::byte* bytes;
    SnapshotNumber stale_as_of;  ///< The snapshot that was last written to it.
  };
  /// The block of a new snapshot, to be written.
  Block begin(SnapshotNumber snapshot);
  /// Every snapshot since the latest, up to this one, is as that was.
  void repeat_until(SnapshotNumber snapshot);

 private:
  struct Frame {
    std::vector<std::byte> bytes;
    SnapshotNumber last_used;
    SnapshotNumber written = no_snapshot;
  };

  std::size_t index_of(SnapshotNumber snapshot) const {
    return static_cast<std::size_t>(snapshot) & (bytes_of_.size() - 1);
  }

  SnapshotNumber depth_;
  std::size_t size_ = 0;
  std::vector<Frame> frames_;  ///< In the order of their use, going round.
  std::vector<const std::byte*>
      bytes_of_;  ///< By snapshot, in a ring whose size is a power of two.
  std::size_t latest_ = 0;
};

}  // namespace tandem::detail
