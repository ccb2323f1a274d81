#pragma once

#include <concepts>

#include <tandem/core/maths.hpp>

// Vectors and rotations in three dimensions.
namespace tandem {

/// Three numbers. With a field type inside it is a field; arithmetic always gives a Vec3d.
template <class T>
struct Vec3 {
  T x{};
  T y{};
  T z{};

  constexpr Vec3() = default;
  constexpr Vec3(std::convertible_to<double> auto across, std::convertible_to<double> auto along,
                 std::convertible_to<double> auto up)
      : x(static_cast<double>(across)), y(static_cast<double>(along)), z(static_cast<double>(up)) {}
  template <class U>
  constexpr Vec3(const Vec3<U>& other) : Vec3(other.x, other.y, other.z) {}

  constexpr Vec3& operator+=(Vec3<double> v) {
    x += v.x;
    y += v.y;
    z += v.z;
    return *this;
  }
  constexpr Vec3& operator-=(Vec3<double> v) { return *this += {-v.x, -v.y, -v.z}; }
  constexpr Vec3& operator*=(double k) {
    x *= k;
    y *= k;
    z *= k;
    return *this;
  }

  constexpr bool operator==(const Vec3&) const = default;
};

using Vec3d = Vec3<double>;

constexpr Vec3d operator+(Vec3d a, Vec3d b) { return a += b; }
constexpr Vec3d operator-(Vec3d a, Vec3d b) { return a -= b; }
constexpr Vec3d operator-(Vec3d v) { return v *= -1; }
constexpr Vec3d operator*(Vec3d v, double k) { return v *= k; }
constexpr Vec3d operator*(double k, Vec3d v) { return v *= k; }
constexpr Vec3d operator/(Vec3d v, double k) { return {v.x / k, v.y / k, v.z / k}; }

constexpr double dot(Vec3d a, Vec3d b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }
constexpr Vec3d cross(Vec3d a, Vec3d b) {
  return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}
constexpr bool within(Vec3d a, Vec3d b, double reach) { return dot(a - b, a - b) <= reach * reach; }

inline double length(Vec3d v) { return maths::sqrt(dot(v, v)); }
inline double distance(Vec3d a, Vec3d b) { return length(a - b); }

/// The direction of `v`, or `fallback` if it has none.
inline Vec3d unit(Vec3d v, Vec3d fallback = {}) {
  const double size = length(v);
  return size > 0 && std::isfinite(size) ? v / size : fallback;
}

/// A rotation, as a unit quaternion. It starts as none.
struct Quat {
  double w = 1;
  double x = 0;
  double y = 0;
  double z = 0;

  /// About the direction of `turn`, by as many radians as it is long, anticlockwise as seen from
  /// its tip.
  static Quat of_turn(Vec3d turn) {
    const auto [sine, cosine] = maths::sin_cos(length(turn) / 2);
    const Vec3d axis = unit(turn) * sine;
    return {cosine, axis.x, axis.y, axis.z};
  }
};

/// Its square is 1 for two that are the same rotation, as `q` and its negative are.
constexpr double alignment(Quat a, Quat b) {
  return (a.w * b.w) + (a.x * b.x) + (a.y * b.y) + (a.z * b.z);
}

/// `second` after `first`.
constexpr Quat operator*(Quat second, Quat first) {
  const Vec3d a{second.x, second.y, second.z};
  const Vec3d b{first.x, first.y, first.z};
  const Vec3d axis = (b * second.w) + (a * first.w) + cross(a, b);
  return {(second.w * first.w) - dot(a, b), axis.x, axis.y, axis.z};
}

constexpr Quat inverse(Quat q) { return {q.w, -q.x, -q.y, -q.z}; }

constexpr Vec3d rotate(Vec3d v, Quat by) {
  const Vec3d axis{by.x, by.y, by.z};
  const Vec3d across = cross(axis, v) * 2;
  return v + (across * by.w) + cross(axis, across);
}

/// Scaled to a length of 1. No rotation, if it has no length.
inline Quat normalised(Quat q) {
  const double size = maths::sqrt(alignment(q, q));
  if (size == 0 || !std::isfinite(size)) return {};
  return {q.w / size, q.x / size, q.y / size, q.z / size};
}

}  // namespace tandem
