#pragma once

#include <cstddef>
#include <vector>

#include <tandem/view.hpp>

#include "../facing.hpp"
#include "treasure.hpp"

namespace towers::art {

/// The orbs that lie on the field, and those that fly to their takers.
class Orbs {
 public:
  static constexpr std::size_t most_flying = 48;

  void collect(const Orb& orb) {
    if (flying_.size() < most_flying) flying_.push_back({orb});
  }

  void draw(const Frame<Towers>& frame, Canvas& canvas, Facing facing) {
    for (const auto [id, owner, orb] : frame.all<Orb>()) {
      const Vec at = facing.point(orb.pos);
      const double size = size_of(orb);
      const double bob = maths::sin((3.5 * canvas.seconds()) + static_cast<double>(id.bits % 11));
      const Vec foot = at + Vec{0, 0.42 * size};
      canvas.line(foot - Vec{0.16 * size, 0}, foot + Vec{0.16 * size, 0}, 0.24 * size,
                  palette::shadow);
      draw_one(canvas, orb, at - Vec{0, 0.05 + (0.04 * bob)}, size, 0.12 * bob);
    }
    for (Flying& flying : flying_) {
      const double share = flying.age / flight_seconds;
      const Vec from = facing.point(flying.orb.pos);
      const Vec way = goal_of(flying.orb, frame, canvas, facing) - from;
      const Vec at = from + (way * share * share) - Vec{0, 1.6 * share * (1 - share)};
      draw_one(canvas, flying.orb, at, size_of(flying.orb) * (1.25 - (0.7 * share * share)), 0);
      flying.age += canvas.dt();
    }
    std::erase_if(flying_, [](const Flying& old) { return old.age >= flight_seconds; });
  }

 private:
  struct Flying {
    Orb orb;
    double age = 0;
  };

  static constexpr double flight_seconds = 0.32;

  static double size_of(const Orb& orb) { return 0.36 + (0.17 * orb.grade); }

  static void draw_one(Canvas& canvas, const Orb& orb, Vec at, double size, double angle) {
    draw_gem(Pen(canvas, at, size, angle).edged(0.035), orb.grade);
  }

  /// One's own pointer is ahead of one's cursor's row.
  static Vec goal_of(const Orb& orb, const Frame<Towers>& frame, const Canvas& canvas,
                     Facing facing) {
    const Controls& controls = canvas.controls();
    if (orb.taker == frame.me() && controls.device() != Device::gamepad) return controls.pointer();
    const auto* cursor = frame.find<Cursor>(Id::of(orb.taker));
    return facing.point(cursor != nullptr ? Vec{cursor->pos} : Vec{orb.pos});
  }

  std::vector<Flying> flying_;
};

}  // namespace towers::art
