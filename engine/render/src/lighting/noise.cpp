#include "noise.hpp"

#include <cstddef>

#include <tandem/core/random.hpp>

namespace tandem::detail {
namespace {

using Plane = std::vector<double>;

constexpr std::size_t texels = std::size_t{noise_side} * noise_side;

/// `side` is a power of two.
std::size_t wrapped(int x, int y, int side = noise_side) {
  return (static_cast<std::size_t>(y & (side - 1)) * side) + (x & (side - 1));
}

/// Blends a random slope at each corner of `cells` × `cells` squares.
void add_octave(Plane& plane, int cells, double height, Random& random) {
  std::vector<Vec> slopes(static_cast<std::size_t>(cells) * cells);
  for (Vec& slope : slopes) slope = unit(random.point(1));
  const int step = noise_side / cells;
  const auto ease = [](double t) { return t * t * (3 - (2 * t)); };
  // Shifted, or every octave would be level at the same corners.
  const int shift = random.integer(0, noise_side);
  for (int y = 0; y < noise_side; ++y) {
    for (int x = 0; x < noise_side; ++x) {
      const Vec inside = Vec{x % step, y % step} / step;
      const auto from = [&](int right, int down) {
        return dot(slopes[wrapped((x / step) + right, (y / step) + down, cells)],
                   inside - Vec{right, down});
      };
      plane[wrapped(x + shift, y + (3 * shift))] +=
          height * maths::lerp(maths::lerp(from(0, 0), from(1, 0), ease(inside.x)),
                               maths::lerp(from(0, 1), from(1, 1), ease(inside.x)), ease(inside.y));
    }
  }
}

Plane make_cloud(Random& random) {
  Plane plane(texels);
  double height = 0.62;
  for (int cells = 4; cells <= 64; cells *= 2) {
    add_octave(plane, cells, height, random);
    height *= 0.5;
  }
  return plane;
}

/// A bowl with a raised lip.
void add_crater(Plane& ground, int x, int y, double radius) {
  constexpr double skirt = 1.5;
  const int reach = static_cast<int>(radius * skirt) + 1;
  for (int down = -reach; down <= reach; ++down) {
    for (int right = -reach; right <= reach; ++right) {
      const double out = length({right, down}) / radius;
      const double lip = maths::max(0, (skirt - out) / (skirt - 1));
      const double bowl = (0.45 * out * out * out) - 0.33;
      ground[wrapped(x + right, y + down)] += radius * (out < 1 ? bowl : 0.12 * lip * lip);
    }
  }
}

}  // namespace

std::vector<Rgba> make_noise() {
  Random random(1);
  const Plane first = make_cloud(random);
  const Plane second = make_cloud(random);
  Plane ground = second;
  for (double& height : ground) height *= 9;
  for (int i = 0; i < 70; ++i) {
    const int x = random.integer(0, noise_side);
    const int y = random.integer(0, noise_side);
    const double size = random.real();
    add_crater(ground, x, y, 3 + (15 * size * size * size));
  }

  const auto byte = [](double value) {
    return static_cast<std::uint8_t>(maths::clamp(128 + (255 * value), 0, 255));
  };
  std::vector<Rgba> noise(texels);
  for (int y = 0; y < noise_side; ++y) {
    for (int x = 0; x < noise_side; ++x) {
      noise[wrapped(x, y)] = {byte(first[wrapped(x, y)]), byte(second[wrapped(x, y)]),
                              byte((ground[wrapped(x + 1, y)] - ground[wrapped(x - 1, y)]) / 5),
                              byte((ground[wrapped(x, y + 1)] - ground[wrapped(x, y - 1)]) / 5)};
    }
  }
  return noise;
}

}  // namespace tandem::detail
