#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tandem/replica/wire/sections.hpp>

namespace tandem::detail {

/// A block of numbers for each of the last `depth` snapshots. Snapshots between which nothing
/// changed share one, and a block is made only when it is needed.
class FrameRing {
 public:
  explicit FrameRing(SnapshotNumber depth);

  SnapshotNumber depth() const { return depth_; }
  const std::int32_t* at(SnapshotNumber snapshot) const {
    return frames_[frame_of_[index_of(snapshot)]].numbers.data();
  }

  /// Each block grows at its next turn, so that no one snapshot pays for all. What they hold stays.
  void resize(std::size_t numbers) { size_ = numbers; }
  /// Makes all the blocks that can ever be needed, so that `begin` allocates nothing.
  void fill_up();

  struct Block {
    std::int32_t* numbers;
    SnapshotNumber stale_as_of;  ///< The snapshot that was last written to it.
  };
  /// The block of a new snapshot, to be written.
  Block begin(SnapshotNumber snapshot);
  /// Every snapshot since the latest, up to this one, is as that was.
  void repeat_until(SnapshotNumber snapshot);

 private:
  struct Frame {
    std::vector<std::int32_t> numbers;
    SnapshotNumber last_used;
    SnapshotNumber written = no_snapshot;
  };

  std::size_t index_of(SnapshotNumber snapshot) const {
    return static_cast<std::size_t>(snapshot) & (frame_of_.size() - 1);
  }
  void add_frame();

  SnapshotNumber depth_;
  std::size_t size_ = 0;
  std::vector<Frame> frames_;
  std::vector<std::uint8_t> frame_of_;  ///< By snapshot, in a ring whose size is a power of two.
  std::uint8_t latest_ = 0;
};

}  // namespace tandem::detail
