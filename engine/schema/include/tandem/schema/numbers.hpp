#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include <tandem/core/maths.hpp>
#include <tandem/core/time.hpp>
#include <tandem/schema/detail/layout.hpp>

// Numeric fields. Each is a ranged integer underneath, so the stored value is the sent value.
namespace tandem {
namespace detail {

template <class T>
concept ScalarField = requires { T::tandem_leaf(); };

template <class T>
concept Numeric = std::is_arithmetic_v<T> || (ScalarField<T> && std::is_convertible_v<T, double>);

/// Lets a template argument be written as a whole number or a fraction.
struct Bound {
  double value;
  constexpr Bound(Numeric auto number) : value(static_cast<double>(number)) {}
};

template <class T>
constexpr bool holds(std::int64_t min, std::int64_t max) {
  return min >= std::numeric_limits<T>::min() && max <= std::numeric_limits<T>::max();
}

template <std::int64_t Min, std::int64_t Max>
using Storage = std::conditional_t<
    holds<std::uint8_t>(Min, Max), std::uint8_t,
    std::conditional_t<holds<std::int8_t>(Min, Max), std::int8_t,
                       std::conditional_t<holds<std::uint16_t>(Min, Max), std::uint16_t,
                                          std::conditional_t<holds<std::int16_t>(Min, Max),
                                                             std::int16_t, std::int32_t>>>>;

/// Halves go away from zero, so that mirrored motion stays mirrored. `x` is within ±2^62.
constexpr std::int64_t nearest(double x) {
  return static_cast<std::int64_t>(x < 0 ? x - 0.5 : x + 0.5);
}

/// The nearest whole number within the range; `instead` for NaN.
constexpr std::int64_t saturate(double x, std::int64_t min, std::int64_t max,
                                std::int64_t instead) {
  if (x >= static_cast<double>(max)) return max;
  if (x > static_cast<double>(min)) return nearest(x);
  return x <= static_cast<double>(min) ? min : instead;
}

/// What Int and Real share: a count of steps that saturates, and ignores NaN.
template <class Self, class Value, std::int64_t Min, std::int64_t Max, Bound StepsPerUnit>
class Ranged {
  static_assert(StepsPerUnit.value > 0,
                "Tandem: bad range: give a Real more than 0 steps per unit");
  static_assert(
      Min < Max,
      "Tandem: bad range: write the minimum first, and a maximum at least a step above it");
  static_assert(holds<std::int32_t>(Min, Max),
                "Tandem: bad range: a field's steps must fit in 32 bits; narrow the range or use "
                "fewer steps per unit");

 public:
  constexpr Value value() const { return in_units(steps_); }
  constexpr operator Value() const { return value(); }

  static constexpr Value min() { return in_units(Min); }
  static constexpr Value max() { return in_units(Max); }
  constexpr bool at_limit() const { return steps_ == Min || steps_ == Max; }

  constexpr Self& operator+=(double amount) { return set(value() + amount); }
  constexpr Self& operator-=(double amount) { return set(value() - amount); }
  constexpr Self& operator*=(double factor) { return set(value() * factor); }
  constexpr Self& operator/=(double divisor) { return set(value() / divisor); }

 private:
  friend Self;
  constexpr Ranged() = default;

  static constexpr Value in_units(std::int64_t steps) {
    return static_cast<Value>(static_cast<double>(steps) / StepsPerUnit.value);
  }

  constexpr void assign(double x) {
    steps_ = static_cast<Storage<Min, Max>>(saturate(x * StepsPerUnit.value, Min, Max, steps_));
  }

  constexpr Self& set(double x) {
    assign(x);
    return static_cast<Self&>(*this);
  }

  static constexpr Leaf leaf(Kind kind, std::int32_t draw_step = 1) {
    return {.min = static_cast<std::int32_t>(Min),
            .max = static_cast<std::int32_t>(Max),
            .kind = kind,
            .draw_step = draw_step,
            .steps_per_unit = StepsPerUnit.value};
  }

  Storage<Min, Max> steps_ = static_cast<Storage<Min, Max>>(saturate(0, Min, Max, 0));
};

}  // namespace detail

/// A whole number in [Min, Max]. Writes round and saturate. It starts as near to 0 as it can.
template <std::int64_t Min, std::int64_t Max>
class Int : public detail::Ranged<Int<Min, Max>, int, Min, Max, 1> {
 public:
  constexpr Int() = default;
  constexpr Int(detail::Numeric auto x) { this->assign(static_cast<double>(x)); }

  constexpr Int& operator++() { return *this += 1; }
  constexpr Int& operator--() { return *this -= 1; }

  static constexpr detail::Leaf tandem_leaf() { return Int::leaf(detail::Kind::integer); }
};

/// A number in [Min, Max], in `Steps` steps per unit. Writes round and saturate. Viewers who only
/// draw its row get it in `DrawSteps` steps per unit, which saves bandwidth.
template <detail::Bound Min, detail::Bound Max, detail::Bound Steps,
          detail::Bound DrawSteps = Steps>
class Real : public detail::Ranged<Real<Min, Max, Steps, DrawSteps>, double,
                                   detail::nearest(Min.value* Steps.value),
                                   detail::nearest(Max.value* Steps.value), Steps> {
  static constexpr double draw_step = Steps.value / DrawSteps.value;
  static_assert(draw_step >= 1 && draw_step == static_cast<double>(detail::nearest(draw_step)),
                "Tandem: bad range: a Real's steps for drawing must divide its steps per unit");

 public:
  constexpr Real() = default;
  constexpr Real(detail::Numeric auto x) { this->assign(static_cast<double>(x)); }

  static constexpr detail::Leaf tandem_leaf() {
    return Real::leaf(detail::Kind::real, static_cast<std::int32_t>(draw_step));
  }
};

/// Radians in [0, 2 pi), in 2^Bits steps. It wraps, and blends the short way round. Viewers who
/// only draw its row get its first `DrawBits` bits.
template <int Bits, int DrawBits = Bits>
class Angle {
  static_assert(DrawBits >= 2 && DrawBits <= Bits,
                "Tandem: bad range: an Angle is drawn with 2 to all of its bits");
  static_assert(Bits >= 2 && Bits <= 30, "Tandem: bad range: an Angle has 2 to 30 bits");
  static constexpr std::int32_t last = (1 << Bits) - 1;
  static constexpr double steps_per_radian = (last + 1.0) / maths::tau;

 public:
  constexpr Angle() = default;
  constexpr Angle(detail::Numeric auto radians) { set(static_cast<double>(radians)); }

  static constexpr Angle from_steps(std::int64_t steps) {
    Angle angle;
    angle.steps_ = static_cast<detail::Storage<0, last>>(steps & last);
    return angle;
  }

  constexpr int steps() const { return steps_; }
  constexpr double value() const { return steps_ / steps_per_radian; }
  constexpr operator double() const { return value(); }

  constexpr Angle& operator+=(double radians) { return set(value() + radians); }
  constexpr Angle& operator-=(double radians) { return set(value() - radians); }

  static constexpr detail::Leaf tandem_leaf() {
    return {.max = last,
            .kind = detail::Kind::angle,
            .draw_step = 1 << (Bits - DrawBits),
            .steps_per_unit = steps_per_radian};
  }

 private:
  constexpr Angle& set(double radians) {
    constexpr std::int64_t far = std::int64_t{1} << 53;
    return *this = from_steps(detail::saturate(radians * steps_per_radian, -far, far, steps_));
  }

  detail::Storage<0, last> steps_ = 0;
};

/// Counts happenings, such as shots, and wraps. A view plays `now.since(was)` effects.
template <int Bits = 4>
class Counter {
  static_assert(Bits >= 1 && Bits <= 30, "Tandem: bad range: a Counter has 1 to 30 bits");
  static constexpr std::int32_t last = (1 << Bits) - 1;

 public:
  constexpr Counter& operator++() {
    count_ = static_cast<detail::Storage<0, last>>((count_ + 1) & last);
    return *this;
  }

  constexpr int since(Counter earlier) const { return (count_ - earlier.count_) & last; }
  constexpr bool operator==(const Counter&) const = default;

  static constexpr detail::Leaf tandem_leaf() {
    return {.max = last, .kind = detail::Kind::counter};
  }

 private:
  detail::Storage<0, last> count_ = 0;
};

/// Counts down game time, of at most `MaxSeconds`. The engine runs it before each step's rules.
template <detail::Bound MaxSeconds>
class Timer {
  static constexpr std::int64_t longest =
      detail::nearest(MaxSeconds.value * detail::timer_steps_per_second);
  static_assert(longest > 0 && detail::holds<std::int32_t>(0, longest),
                "Tandem: bad range: a Timer holds more than 0 seconds and at most 62 hours");

 public:
  constexpr Timer() = default;
  template <class Count, class Unit>
  constexpr Timer(std::chrono::duration<Count, Unit> length) {
    start(length);
  }

  constexpr void start(std::chrono::duration<double> length) {
    left_ = static_cast<detail::Storage<0, longest>>(
        detail::saturate(length.count() * detail::timer_steps_per_second, 0, longest, 0));
  }
  constexpr void stop() { left_ = 0; }
  constexpr bool done() const { return left_ == 0; }

  /// If it is done: starts it again, and says so.
  constexpr bool every(std::chrono::duration<double> period) {
    if (!done()) return false;
    start(period);
    return true;
  }

  constexpr double seconds() const { return left_ / double{detail::timer_steps_per_second}; }
  constexpr bool operator==(const Timer&) const = default;

  static constexpr detail::Leaf tandem_leaf() {
    return {.max = static_cast<std::int32_t>(longest),
            .kind = detail::Kind::timer,
            .steps_per_unit = detail::timer_steps_per_second};
  }

 private:
  detail::Storage<0, longest> left_ = 0;
};

}  // namespace tandem
