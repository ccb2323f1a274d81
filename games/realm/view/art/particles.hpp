#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tandem/view.hpp>

#include "pixels.hpp"

namespace realm::art {

/// Loose pixels: chips that are thrown and fall, bits that drift up, rings that spread; and
/// numbers, which are in the world so that they stay under the interface.
class Particles {
 public:
  static constexpr std::size_t max_specks = 700;
  static constexpr std::size_t max_rings = 16;
  static constexpr std::size_t max_numbers = 16;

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

  /// Those of others take at most half of the room.
  void raise_number(Vec at, int amount, Colour colour, bool own) {
    if (numbers_.size() >= (own ? max_numbers : max_numbers / 2)) return;
    // They fan out in turn, as blows often land together.
    const double drift = (++raised_ % 3) - 1.0;
    numbers_.push_back({at, drift, (amount > 0 ? "+" : "") + std::to_string(amount), colour});
  }

  /// `point` is one of the screen's, in tiles.
  void draw_numbers(Painter painter, double dt, double point) {
    for (Number& number : numbers_) {
      number.left = maths::max(0, number.left - (dt / 0.8));
      const double flown = 1 - (number.left * number.left * number.left);
      painter.text(number.at + Vec{number.drift * (0.4 + (0.5 * flown)), -0.6 - (1.2 * flown)},
                   number.text,
                   {.size = 16 * point,
                    .colour = number.colour.faded(maths::min(1, 3 * number.left)),
                    .bold = true});
    }
    std::erase_if(numbers_, [](const Number& number) { return number.left == 0; });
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

  struct Number {
    Vec at;
    double drift = 0;
    std::string text;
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
  std::vector<Number> numbers_;
  unsigned raised_ = 0;
  Random random_;
};

}  // namespace realm::art
