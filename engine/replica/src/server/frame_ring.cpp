#include <tandem/replica/server/frame_ring.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace tandem::detail {

FrameRing::FrameRing(SnapshotNumber depth)
    : depth_(depth), bytes_of_(std::bit_ceil(static_cast<std::size_t>(depth))) {}

void FrameRing::fill_up() {
  const auto after_latest = static_cast<std::ptrdiff_t>(std::min(latest_ + 1, frames_.size()));
  frames_.insert(frames_.begin() + after_latest, static_cast<std::size_t>(depth_) - frames_.size(),
                 {std::vector<std::byte>(size_), -depth_});
}

FrameRing::Block FrameRing::begin(SnapshotNumber snapshot) {
  latest_ = latest_ + 1 < frames_.size() ? latest_ + 1 : 0;
  if (frames_.empty() || frames_[latest_].last_used + depth_ > snapshot)
    frames_.insert(frames_.begin() + static_cast<std::ptrdiff_t>(latest_), Frame{});
  Frame& frame = frames_[latest_];
  frame.last_used = snapshot;
  // The size has slack already, and `resize` alone would double it.
  frame.bytes.reserve(size_);
  frame.bytes.resize(size_);
  bytes_of_[index_of(snapshot)] = frame.bytes.data();
  return {frame.bytes.data(), std::exchange(frame.written, snapshot)};
}

void FrameRing::repeat_until(SnapshotNumber snapshot) {
  const SnapshotNumber known = std::exchange(frames_[latest_].last_used, snapshot);
  for (SnapshotNumber each = snapshot; each > std::max(known, snapshot - depth_); --each) {
    bytes_of_[index_of(each)] = frames_[latest_].bytes.data();
  }
}

}  // namespace tandem::detail
