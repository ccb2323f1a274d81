#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

// The C library's transcendental functions differ between platforms. These use only operations
// that IEEE 754 defines exactly, so they give the same bits everywhere.
namespace tandem::maths {

inline constexpr double pi = std::numbers::pi;
inline constexpr double tau = 2 * pi;

/// Within 1e-15 of the true value up to 1e6 radians. Beyond 1e15, and for NaN, the angle is 0.
double sin(double radians);
double cos(double radians);

/// Both, for little more than the cost of one.
struct SineAndCosine {
  double sine, cosine;
};
SineAndCosine sin_cos(double radians);

/// In [-pi, pi]; 0 for the origin and for NaN.
double atan2(double y, double x);

double exp(double x);

/// The natural logarithm; minus infinity unless x is positive.
double log(double x);

/// 0 where the true result is not a real number.
double pow(double base, double exponent);

// These take any mix of fields and numbers, which the standard library's do not.
constexpr double min(double a, double b) { return std::min(a, b); }
constexpr double max(double a, double b) { return std::max(a, b); }
constexpr double clamp(double x, double low, double high) { return min(max(x, low), high); }
constexpr double lerp(double from, double to, double t) { return from + ((to - from) * t); }

/// The share of the way to a target that is covered in `dt`, by something that trails it by `lag`.
inline double easing(double dt, double lag) { return 1 - exp(-dt / lag); }

/// The shorter turn between two angles, in [-pi, pi].
inline double turn_between(double from, double to) { return std::remainder(to - from, tau); }

/// 0 for a negative number.
inline double sqrt(double x) { return x > 0 ? std::sqrt(x) : 0; }

}  // namespace tandem::maths
