// Sphere tracing for a body of several circles.
#include <tandem/geometry/obstacles.hpp>

#include <algorithm>
#include <array>
#include <limits>

#include "steps.hpp"

namespace tandem {
namespace {

/// The gaps between a moving body's circles and the obstacles. A gap is measured again only once
/// the body may have used it up.
class Gaps {
 public:
  struct Gap {
    double size = 0;  ///< At least this; exactly this if `measured`.
    bool measured = false;
    const Obstacle* obstacle = nullptr;
  };

  /// Nothing further than `reach` from where the body starts is looked at.
  Gaps(const Obstacles& obstacles, std::span<const Circle> body, double reach)
      : obstacles_(&obstacles), body_(body), area_{body[0].centre, body[0].centre} {
    for (const Circle& part : body) {
      area_ = area_.joined(Box{part.centre, part.centre}.grown(part.radius + reach));
    }
    obstacles.for_each_in(area_, [this](const Obstacle& obstacle) {
      if (count_++ == 0) first_ = &obstacle;
    });
  }

  bool in_the_open() const { return count_ == 0; }
  const Gap& of(std::size_t part) const { return gaps_[part]; }

  void move(Vec way, double length) {
    moved_ += way;
    for (Gap& gap : gaps_) gap = {gap.size - length};
  }
  Vec moved() const { return moved_; }
  Vec centre_of(std::size_t part) const { return body_[part].centre + moved_; }

  /// The part with the least gap, after measuring those that may be under `needed`.
  std::size_t tightest(double needed) {
    std::size_t least = 0;
    for (std::size_t part = 0; part < body_.size(); ++part) {
      if (!gaps_[part].measured && gaps_[part].size < needed) measure(part);
      if (gaps_[part].size < gaps_[least].size) least = part;
    }
    return least;
  }

 private:
  void measure(std::size_t part) {
    Gap& gap = gaps_[part] = {std::numeric_limits<double>::max(), true};
    const auto consider = [&](const Obstacle& obstacle) {
      const double size = obstacle.shape.distance(centre_of(part)) - body_[part].radius;
      if (size < gap.size) gap = {size, true, &obstacle};
    };
    if (count_ == 1) return consider(*first_);
    obstacles_->for_each_in(area_, consider);
  }

  const Obstacles* obstacles_;
  std::span<const Circle> body_;
  Box area_;
  std::size_t count_ = 0;
  const Obstacle* first_ = nullptr;
  Vec moved_;
  std::array<Gap, Obstacles::Slide::max_circles> gaps_{};
};

}  // namespace

Obstacles::Slide Obstacles::slide(std::span<const Circle> body, Vec way) const {
  if (!std::isfinite(dot(way, way))) return {};
  if (body.empty()) return {way};
  body = body.first(std::min(body.size(), Slide::max_circles));
  const double total = length(way);
  const double least_step = detail::least_step(std::ranges::min(body, {}, &Circle::radius).radius);
  Gaps gaps{*this, body, total + least_step};
  if (gaps.in_the_open()) return {way};

  Slide slide;
  double left = total;
  Vec last_free;
  for (int step = 0, bumps = 0; step < detail::max_steps && bumps < Slide::max_bumps; ++step) {
    // A step that is shorter than the least is taken whatever the gaps are.
    const std::size_t part = gaps.tightest(left > least_step ? left : 0);
    const Gaps::Gap gap = gaps.of(part);
    if (gap.size < 0) {
      const Vec normal = gap.obstacle->shape.normal(gaps.centre_of(part));
      gaps.move(normal * (Impact::skin - gap.size), Impact::skin - gap.size);
      if (bumps++ == 0) {
        const double share = total > 0 ? 1 - (left / total) : 0;
        slide.first_bump = Bump{{share, gaps.centre_of(part), normal}, gap.obstacle};
      }
      way -= normal * maths::min(dot(way, normal), 0);
      left = length(way);
    } else if (left > 0 || step == 0) {
      last_free = gaps.moved();
      const double stride = maths::min(maths::max(gap.size, least_step), left);
      const Vec taken = stride < left ? way * (stride / left) : way;
      // Even a body that stays put is checked, as its circles may have turned into something.
      gaps.move(taken, maths::max(stride, Impact::skin));
      way -= taken;
      left -= stride;
    } else {
      slide.moved = gaps.moved();
      return slide;
    }
  }

  // It is wedged, so it stays where it last had room. If it had none, the pushes are a start.
  const Vec pushed = gaps.moved();
  gaps.move(last_free - pushed, distance(last_free, pushed));
  slide.moved = gaps.of(gaps.tightest(0)).size < 0 ? pushed : last_free;
  return slide;
}

}  // namespace tandem
