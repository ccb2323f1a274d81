#pragma once

#include <vector>

#include <tandem/frame/detail/frame_data.hpp>
#include <tandem/replay/detail/playback.hpp>

namespace tandem::detail {

/// Makes a view's frames of a playback: what one player was allowed to know, as it truly was.
class Projector {
 public:
  /// The playback must have a world, outlive this, and be moved only through this.
  Projector(Playback& playback, const Recording& recording);

  /// Both are a cut: in the next frame, every row has just entered the view.
  void seek(Tick tick);
  /// Nobody: the first human, or else the first bot.
  void watch(PlayerId viewer);
  int cuts() const { return cuts_; }

  /// Moves on by that many ticks, or to the end. Valid until the next call.
  const FrameData& frame(double ticks, double dt);
  bool ended() const;
  PlayerId viewer() const { return frame_.me; }

 private:
  void cut();
  /// Takes in what the playback's last tick did.
  void note_tick();
  World view();
  void show(std::size_t table);
  void list_comings_and_goings(std::size_t table);

  Playback* playback_;
  const Recording* recording_;
  PlayerId chosen_;
  int cuts_ = 0;
  double time_ = 0;  ///< In ticks. It is after `before_`, and at most that of `now_`.
  World before_;
  World now_;
  /// All that there was at the last frame, seen or not; and what the viewer has since seen end.
  std::vector<TableData> existed_;
  std::vector<TableData> destroyed_;
  FrameData frame_;
  std::vector<std::byte> row_;
};

}  // namespace tandem::detail
