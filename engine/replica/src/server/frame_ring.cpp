#include <tandem/replica/server/frame_ring.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace tandem::detail {

FrameRing::FrameRing(SnapshotNumber depth)
    : depth_(depth), frame_of_(std::bit_ceil(static_cast<std::size_t>(depth))) {}

void FrameRing::add_frame() { frames_.push_back({std::vector<std::int32_t>(size_), -depth_}); }

void FrameRing::fill_up() {
  while (std::cmp_less(frames_.size(), depth_)) add_frame();
}

FrameRing::Block FrameRing::begin(SnapshotNumber snapshot) {
  const auto spare = std::ranges::find_if(
      frames_, [&](const Frame& frame) { return frame.last_used + depth_ <= snapshot; });
  latest_ = static_cast<std::uint8_t>(spare - frames_.begin());
  if (spare == frames_.end()) add_frame();
  frames_[latest_].last_used = snapshot;
  // The size has slack already, and `resize` alone would double it.
  frames_[latest_].numbers.reserve(size_);
  frames_[latest_].numbers.resize(size_);
  frame_of_[index_of(snapshot)] = latest_;
  return {frames_[latest_].numbers.data(), std::exchange(frames_[latest_].written, snapshot)};
}

void FrameRing::repeat_until(SnapshotNumber snapshot) {
  const SnapshotNumber known = std::exchange(frames_[latest_].last_used, snapshot);
  for (SnapshotNumber each = snapshot; each > std::max(known, snapshot - depth_); --each) {
    frame_of_[index_of(each)] = latest_;
  }
}

}  // namespace tandem::detail
