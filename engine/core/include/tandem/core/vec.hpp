#pragma once

#include <concepts>

#include <tandem/core/maths.hpp>

namespace tandem {

/// A pair of numbers. With a field type inside it is a field; arithmetic always gives a Vec.
template <class T>
struct Vec2 {
  T x{};
  T y{};

  constexpr Vec2() = default;
  constexpr Vec2(std::convertible_to<double> auto across, std::convertible_to<double> auto along)
      : x(static_cast<double>(across)), y(static_cast<double>(along)) {}
  template <class U>
  constexpr Vec2(const Vec2<U>& other) : Vec2(other.x, other.y) {}

  constexpr Vec2& operator+=(Vec2<double> v) {
    x += v.x;
    y += v.y;
    return *this;
  }
  constexpr Vec2& operator-=(Vec2<double> v) {
    x -= v.x;
    y -= v.y;
    return *this;
  }
  constexpr Vec2& operator*=(double k) {
    x *= k;
    y *= k;
    return *this;
  }

  constexpr bool operator==(const Vec2&) const = default;
};

/// The vector that rules and views compute with. A double holds any field's value exactly enough,
/// however large the world.
using Vec = Vec2<double>;

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec operator-(Vec v) { return {-v.x, -v.y}; }
constexpr Vec operator*(Vec v, double k) { return {v.x * k, v.y * k}; }
constexpr Vec operator*(double k, Vec v) { return v * k; }
constexpr Vec operator/(Vec v, double k) { return {v.x / k, v.y / k}; }

constexpr double dot(Vec a, Vec b) { return (a.x * b.x) + (a.y * b.y); }
constexpr double cross(Vec a, Vec b) { return (a.x * b.y) - (a.y * b.x); }
constexpr Vec perpendicular(Vec v) { return {-v.y, v.x}; }
constexpr Vec lerp(Vec from, Vec to, double t) { return from + ((to - from) * t); }
/// `v`, as it bounces off a surface with that unit normal.
constexpr Vec reflect(Vec v, Vec normal) { return v - (normal * (2 * dot(v, normal))); }
constexpr bool within(Vec a, Vec b, double reach) { return dot(a - b, a - b) <= reach * reach; }

inline double length(Vec v) { return maths::sqrt(dot(v, v)); }
inline double distance(Vec a, Vec b) { return length(a - b); }

/// The direction of `v`, or `fallback` if it has none.
inline Vec unit(Vec v, Vec fallback = {}) {
  const double size = length(v);
  return size > 0 && std::isfinite(size) ? v / size : fallback;
}

/// `v`, shortened if it is longer than `longest`.
inline Vec limit(Vec v, double longest) { return within(v, {}, longest) ? v : unit(v) * longest; }

inline Vec direction(double radians) {
  const auto [sine, cosine] = maths::sin_cos(radians);
  return {cosine, sine};
}
inline double angle_of(Vec v) { return maths::atan2(v.y, v.x); }
inline Vec rotate(Vec v, double radians) {
  const Vec turn = direction(radians);
  return (turn * v.x) + (perpendicular(turn) * v.y);
}

}  // namespace tandem
