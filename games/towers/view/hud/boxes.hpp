#pragma once

#include <cstddef>

#include <tandem/view.hpp>

// Laying out by cutting pieces off a box. All measures are in points.
namespace towers::hud {
using namespace tandem;

/// The least that a finger can hit.
inline constexpr double touch_target = 44;

constexpr double width(const Box& box) { return box.size().x; }
constexpr double height(const Box& box) { return box.size().y; }
constexpr Vec left_of(const Box& box) { return {box.low.x, box.centre().y}; }
constexpr Vec right_of(const Box& box) { return {box.high.x, box.centre().y}; }

// Each takes a strip, and a gap after it, away from `rest`.

constexpr Box cut_top(Box& rest, double size, double gap = 0) {
  const Box strip{rest.low, {rest.high.x, rest.low.y + size}};
  rest.low.y += size + gap;
  return strip;
}
constexpr Box cut_bottom(Box& rest, double size, double gap = 0) {
  const Box strip{{rest.low.x, rest.high.y - size}, rest.high};
  rest.high.y -= size + gap;
  return strip;
}
constexpr Box cut_left(Box& rest, double size, double gap = 0) {
  const Box strip{rest.low, {rest.low.x + size, rest.high.y}};
  rest.low.x += size + gap;
  return strip;
}
constexpr Box cut_right(Box& rest, double size, double gap = 0) {
  const Box strip{{rest.high.x - size, rest.low.y}, rest.high};
  rest.high.x -= size + gap;
  return strip;
}

/// One of `count` equal parts, side by side.
constexpr Box column_of(const Box& box, std::size_t index, std::size_t count, double gap) {
  const double pitch = (width(box) + gap) / static_cast<double>(count);
  const double left = box.low.x + (pitch * static_cast<double>(index));
  return {{left, box.low.y}, {left + pitch - gap, box.high.y}};
}
constexpr Box row_of(const Box& box, std::size_t index, std::size_t count, double gap) {
  const double pitch = (height(box) + gap) / static_cast<double>(count);
  const double top = box.low.y + (pitch * static_cast<double>(index));
  return {{box.low.x, top}, {box.high.x, top + pitch - gap}};
}

/// In the middle of `room`, and no larger than that.
constexpr Box centred(const Box& room, Vec size) {
  return Box::centred(room.centre(),
                      Vec{maths::min(size.x, width(room)), maths::min(size.y, height(room))});
}

/// The largest box of these proportions in the middle of `room`.
constexpr Box fitted(const Box& room, Vec shape) {
  const double scale = maths::min(width(room) / shape.x, height(room) / shape.y);
  return Box::centred(room.centre(), shape * maths::max(scale, 0.01));
}

constexpr Box kept_inside(const Box& box, const Box& room) {
  const Vec last = room.high - box.size();
  const Vec low{maths::max(maths::min(box.low.x, last.x), room.low.x),
                maths::max(maths::min(box.low.y, last.y), room.low.y)};
  return box.moved(low - box.low);
}

/// How many things of this size fit in a length.
constexpr std::size_t count_in(double length, double each) {
  return static_cast<std::size_t>(maths::max(length / each, 0));
}

}  // namespace towers::hud
