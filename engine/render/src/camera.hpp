#pragma once

#include <tandem/core/vec.hpp>

namespace tandem::detail {

/// A shift and a scale. The centre is subtracted first and in double, so that a place far from the
/// world's origin is drawn as exactly as one beside it.
struct Mapping {
  Vec centre;
  Vec origin;  ///< Where the centre lands.
  double scale = 1;

  Vec apply(Vec point) const { return ((point - centre) * scale) + origin; }
  Vec invert(Vec point) const { return ((point - origin) / scale) + centre; }
};

/// Maps the world to the screen's points.
class Camera {
 public:
  void begin_frame(Vec screen_size, double dt);

  /// Both ignore a place that is not finite, and a scale that is not positive.
  void look_at(Vec centre, double scale);
  void follow(Vec target, double scale);
  void shake(double points);

  /// Without the shake, which must not disturb aiming.
  const Mapping& mapping() const { return mapping_; }
  Vec shake_offset() const;
  Vec target() const { return target_; }
  Vec screen_size() const { return mapping_.origin * 2; }

 private:
  Mapping mapping_;
  Vec target_;
  double dt_ = 0;
  double shake_ = 0;
  double shake_phase_ = 0;
  bool placed_ = false;
};

}  // namespace tandem::detail
