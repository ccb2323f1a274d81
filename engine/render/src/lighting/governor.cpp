#include "governor.hpp"

#include <algorithm>
#include <utility>

namespace tandem::detail {
namespace {

constexpr double window_seconds = 0.4;
constexpr int window_frames = 4;
/// As multiples of the pace. Between the first two, nothing changes.
constexpr double calm_below = 1.06;
constexpr double slow_above = 1.18;
constexpr double crawling_above = 2.5;
/// No display is slower than this, even when it saves power.
constexpr double slowest_pace = 1.0 / 28;
constexpr double most_patience = 64;
constexpr double trial_seconds = 2;
constexpr double pace_seconds = 90;

}  // namespace

void Governor::count_frame(double seconds) {
  if (!(seconds > 0)) return;
  ++window_.frames;
  window_.seconds += seconds;
  window_.longest = std::max(window_.longest, seconds);
  if (window_.seconds < window_seconds || window_.frames < window_frames) return;

  // One long frame is a hiccup, or a return from another tab.
  const Window window = std::exchange(window_, {});
  const double frame_seconds = (window.seconds - window.longest) / (window.frames - 1);
  if (frame_seconds * slow_above < pace_) pace_ = aim;
  paced_ += window.seconds;
  if (pace_ > aim && paced_ > pace_seconds) {
    // What passed for a slow display may have been a spell of other work. One window tells.
    pace_ = aim;
    descent_ = {.level = std::exchange(level_, 0), .frame_seconds = frame_seconds};
  } else if (frame_seconds > pace_ * slow_above) {
    fall(frame_seconds);
  } else {
    climb(frame_seconds, window.seconds);
  }
}

void Governor::limit(double light_texels) {
  ceiling_ = finest;
  while (ceiling_ > 0 && levels[ceiling_].light > light_texels) --ceiling_;
  level_ = std::min(level_, ceiling_);
}

void Governor::fall(double frame_seconds) {
  calm_ = 0;
  const bool failed_trial = std::exchange(on_trial_, false);
  if (failed_trial) patience_ = std::min(2 * patience_, most_patience);
  if (descent_.frame_seconds == 0) descent_ = {.level = level_, .frame_seconds = frame_seconds};

  if (level_ > 0) {
    const bool crawling = !failed_trial && frame_seconds > pace_ * crawling_above;
    level_ = std::max(level_ - (crawling ? 2 : 1), 0);
  } else if (frame_seconds < slowest_pace) {
    // If the whole descent gained nothing, it is the display that sets the pace.
    pace_ = frame_seconds;
    paced_ = 0;
    if (descent_.frame_seconds < pace_ * calm_below) level_ = std::min(descent_.level, ceiling_);
  }
}

void Governor::climb(double frame_seconds, double seconds) {
  descent_ = {};
  calm_ = frame_seconds < pace_ * calm_below ? calm_ + seconds : 0;
  if (on_trial_ && calm_ >= trial_seconds) {
    on_trial_ = false;
    patience_ = least_patience;
  }
  if (calm_ < patience_ || level_ == ceiling_) return;
  ++level_;
  calm_ = 0;
  on_trial_ = true;
}

}  // namespace tandem::detail
