#pragma once

#include <tandem/core/space.hpp>
#include <tandem/schema/numbers.hpp>

namespace tandem {
namespace detail {
class LayoutBuilder;
}

/// A rotation in three dimensions: a quaternion whose parts have `Steps` steps per unit, or for
/// viewers who only draw its row `DrawSteps`.
///
/// A quaternion and its negative are the same rotation. Assigning one takes whichever is nearer to
/// what it held, so that its parts move evenly. So assign to a row's rotation, and do not make it
/// anew, or it may be blended the long way round.
template <detail::Bound Steps = 1000, detail::Bound DrawSteps = Steps>
class Rotation {
 public:
  constexpr Rotation() = default;
  Rotation(Quat rotation) { *this = rotation; }

  Rotation& operator=(Quat rotation) {
    const Quat q = normalised(rotation);
    const double sign = alignment(q, {w_, x_, y_, z_}) < 0 ? -1 : 1;
    w_ = q.w * sign;
    x_ = q.x * sign;
    y_ = q.y * sign;
    z_ = q.z * sign;
    return *this;
  }

  /// Of length 1, also between two snapshots.
  Quat value() const { return normalised({w_, x_, y_, z_}); }
  operator Quat() const { return value(); }
  bool operator==(const Rotation&) const = default;

 private:
  friend detail::LayoutBuilder;
  using Part = Real<-1, 1, Steps, DrawSteps>;

  Part w_{1};
  Part x_, y_, z_;
};

}  // namespace tandem
