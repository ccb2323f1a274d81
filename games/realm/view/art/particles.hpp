#pragma once

#include <cstddef>
#include <vector>

#include <tandem/core/random.hpp>

#include "pixels.hpp"

namespace realm::art {

/// Loose pixels: chips that are thrown and fall, bits that drift up, and rings that spread.
class Particles {
 public:
  static constexpr std::size_t max_specks = 700;
  static constexpr std::size_t max_rings = 16;

  void throw_chips(Vec at, Colour colour, int count, double speed = 3) {
    for (int i = 0; i < count; ++i) {
      Speck chip = loose(at, i % 3 == 0 ? palette::darker(colour) : colour, 0.2);
      chip.velocity = random_.point(speed);
      chip.rise = random_.real(2, 5);
      chip.weight = 20;
      add(chip);
    }
  }

  /// What the game deletes, or makes from nothing.
  void release_bits(Vec at, Colour colour, int count, double spread = 0.45) {
    for (int i = 0; i < count; ++i) {
      Speck bit = loose(at, i % 4 == 0 ? palette::paper : colour, spread);
      bit.rise = random_.real(0.4, 2.2);
      bit.lifetime *= 1.4;
      add(bit);
    }
  }

  void spread_ring(Vec at, double radius, Colour colour) {
    if (rings_.size() < max_rings) rings_.push_back({at, radius, colour});
  }

  void draw(Painter painter, double dt) {
    for (Speck& speck : specks_) {
      speck.age += dt;
      speck.rise -= speck.weight * dt;
      speck.height = maths::max(0, speck.height + (speck.rise * dt));
      if (speck.height > 0) speck.at += speck.velocity * dt;
      const double left = maths::min(1, 2.5 * (1 - (speck.age / speck.lifetime)));
      painter.box(speck.at - Vec{0, speck.height}, Vec{left, left} * speck.size, speck.colour);
    }
    for (Ring& ring : rings_) {
      ring.left -= dt / (0.3 + (0.03 * ring.radius));
      const double radius = ring.radius * (1 - (0.8 * ring.left * ring.left * ring.left));
      if (ring.left <= 0) continue;
      draw_raster(painter, ring.at,
                  {.radius = radius, .hole = maths::max(0, radius - pixel - (0.5 * ring.left))},
                  ring.colour.faded(ring.left));
    }
    std::erase_if(specks_, [](const Speck& speck) { return speck.age >= speck.lifetime; });
    std::erase_if(rings_, [](const Ring& ring) { return ring.left <= 0; });
  }

 private:
  struct Speck {
    Vec at;
    Colour colour;
    double size = 0;
    double lifetime = 0;
    Vec velocity;
    double height = 0.2;
    double rise = 0;
    double weight = 0;
    double age = 0;
  };

  struct Ring {
    Vec at;
    double radius = 0;
    Colour colour;
    double left = 1;
  };

  Speck loose(Vec at, Colour colour, double spread) {
    return {at + random_.point(spread), colour, random_.integer(1, 2) * 1.2 * pixel,
            random_.real(0.4, 0.7)};
  }

  void add(const Speck& speck) {
    if (specks_.size() < max_specks) specks_.push_back(speck);
  }

  std::vector<Speck> specks_;
  std::vector<Ring> rings_;
  Random random_;
};

}  // namespace realm::art
