#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "../rules/shapes.hpp"

// A world's planets and lamps, from a seed.
namespace planets {

struct Creation {
  std::vector<Planet> planets;  ///< The giant is first.
  std::vector<Lamp> lamps;
};

namespace creation {

/// A corner is at most this much further out than the mean.
inline constexpr double bulge = 1.2;
inline constexpr double planet_gap = 500;
inline constexpr double smallest = 155;
inline constexpr double largest = 795;

inline Planet heptagon(Vec centre, double radius, Random& random) {
  Planet planet{.pos = centre, .radius = radius};
  std::array<Vec, 7> corners;
  const double first = random.angle();
  double total = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const double place = static_cast<double>(i) + random.real(-0.17, 0.17);
    corners[i] = direction(first + (place * maths::tau / 7)) * random.real(0.9, 1.1);
    total += length(corners[i]);
  }
  for (std::size_t i = 0; i < corners.size(); ++i) {
    planet.corners[i] = corners[i] * (radius * 7 / total);
  }
  planet.worth = 1 + (radius >= 300 ? 1 : 0) + (radius >= 520 ? 1 : 0) + (radius > largest ? 1 : 0);
  return planet;
}

/// Evenly spread over a disc.
template <class Draws>
Vec point_within(double radius, Draws& random) {
  const double out = radius * maths::sqrt(random.real());
  return direction(random.angle()) * out;
}

/// The least gap between a point and any of the planets, however they bulge.
inline double clearance(Vec at, const std::vector<Planet>& planets) {
  double least = world_radius;
  for (const Planet& planet : planets) {
    least = maths::min(least, distance(at, planet.pos) - (planet.radius * bulge));
  }
  return least;
}

inline void add_planets(std::vector<Planet>& planets, Random& random) {
  planets.push_back(heptagon({}, random.real(950, 1100), random));
  // From large to small, as the small still fit where the large would not.
  const int count = random.integer(6, 10);
  for (int i = 0; i < count; ++i) {
    const double rank = (count - i - random.real()) / count;
    double radius = maths::lerp(smallest, largest, rank * maths::sqrt(rank));
    for (int tries = 0; tries < 5000; ++tries) {
      const Vec at = point_within(world_radius - radius, random);
      if (clearance(at, planets) >= (radius * bulge) + planet_gap) {
        planets.push_back(heptagon(at, radius, random));
        break;
      }
      radius = maths::max(radius - 1, smallest);
    }
  }
  const int first = random.integer(0, 255);
  for (std::size_t i = 0; i < planets.size(); ++i) {
    planets[i].style = (static_cast<std::size_t>(first) + i) % 256;
  }
}

inline void add_lamps(Creation& world, Random& random) {
  constexpr double golden_angle = 2.399963229728653;
  const int count = static_cast<int>(world.planets.size()) + random.integer(-1, 1);
  const double first_hue = random.angle();
  for (int i = 0; i < count; ++i) {
    // The best of many places: clear of the planets, and far from the other lamps.
    Vec best;
    double best_room = -world_radius;
    for (int tries = 0; tries < 40; ++tries) {
      const Vec at = point_within(world_radius - 300, random);
      double room = 6 * clearance(at, world.planets);
      for (const Lamp& lamp : world.lamps) room = maths::min(room, distance(at, lamp.pos));
      room = maths::min(room, 1900);
      if (room <= best_room) continue;
      best = at;
      best_room = room;
    }
    world.lamps.push_back(
        {.pos = best, .hue = first_hue + (i * golden_angle), .brightness = random.real(0.8, 1.25)});
  }
}

}  // namespace creation

inline Creation create(Random& random) {
  Creation world;
  creation::add_planets(world.planets, random);
  creation::add_lamps(world, random);
  return world;
}

}  // namespace planets
