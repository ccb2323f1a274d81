#pragma once

#include <array>

namespace tandem::detail {

/// In texels along the side of a square that has the view's area.
struct Resolution {
  double light = 0;
  double field = 0;
};

/// Chooses the finest resolution that holds 60 frames a second. It knows only the times between
/// frames, which a display rounds up, so it finds headroom by trying.
class Governor {
 public:
  static constexpr std::array<Resolution, 7> levels{
      {{64, 64}, {88, 80}, {120, 100}, {164, 128}, {224, 160}, {300, 200}, {400, 240}}};
  static constexpr int finest = levels.size() - 1;

  void count_frame(double seconds);
  /// Rules out the levels whose light has more texels than this, but for the coarsest.
  void limit(double light_texels);

  int level() const { return level_; }
  Resolution resolution() const { return levels[level_]; }

 private:
  /// Frames that are judged together.
  struct Window {
    int frames = 0;
    double seconds = 0;
    double longest = 0;
  };

  /// Where an unbroken run of slow windows began.
  struct Descent {
    int level = 0;
    double frame_seconds = 0;  ///< 0 if there is none.
  };

  static constexpr double aim = 1.0 / 60;
  static constexpr double least_patience = 2;

  void fall(double frame_seconds);
  void climb(double frame_seconds, double window_seconds);

  int level_ = 4;
  int ceiling_ = finest;
  Window window_;
  Descent descent_;
  double pace_ = aim;                 ///< The best frame time that the display is thought to allow.
  double patience_ = least_patience;  ///< How long it stays calm before it tries a finer level.
  double calm_ = 0;
  double paced_ = 0;  ///< How long the pace has gone unquestioned.
  bool on_trial_ = false;
};

}  // namespace tandem::detail
