#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pen.hpp"

namespace towers::art {

struct Particle {
  enum class Kind : std::uint8_t {
    puff,   ///< A disc that swells and shrinks away.
    chip,   ///< An outlined crumb.
    ring,   ///< It spreads to its size.
    beam,   ///< From `at` along `reach`.
    cross,  ///< A sign of healing.
  };

  Kind kind{};
  Vec at;
  Vec reach;  ///< How far it gets, slowing as it goes.
  double size = 0;
  Colour colour;
  double seconds = 0.4;
  double age = 0;
};

/// The canvas's own particles add light, which does not show by day. These are paint.
class Particles {
 public:
  static constexpr std::size_t most = 600;
  /// Rings and beams cover much of the screen, and a ring takes about 100 vertices.
  static constexpr std::size_t most_large = 24;

  /// Whether what is mere decoration should be left out, to keep room for the rest.
  bool busy() const { return particles_.size() > most / 2; }

  void add(const Particle& particle) {
    if (particles_.size() == most || (large(particle) && large_ == most_large)) return;
    large_ += large(particle) ? 1 : 0;
    particles_.push_back(particle);
  }

  /// Copies of a particle, that fly out evenly to at most `radius` beyond its own reach.
  void scatter(int count, double radius, const Particle& model) {
    const double first = random_.angle();
    for (int i = 0; i < count; ++i) {
      Particle particle = model;
      const double angle = first + ((i + random_.real(0, 0.7)) * maths::tau / count);
      particle.reach += direction(angle) * (radius * random_.real(0.55, 1));
      particle.size *= random_.real(0.7, 1.15);
      particle.seconds *= random_.real(0.75, 1.1);
      add(particle);
    }
  }

  void draw(Canvas& canvas) {
    for (Particle& particle : particles_) {
      draw_one(canvas, particle);
      particle.age += canvas.dt();
      if (particle.age >= particle.seconds && large(particle)) --large_;
    }
    std::erase_if(particles_, [](const Particle& old) { return old.age >= old.seconds; });
  }

 private:
  using Kind = Particle::Kind;

  static bool large(const Particle& particle) {
    return particle.kind == Kind::ring || particle.kind == Kind::beam;
  }

  static void draw_one(Canvas& canvas, const Particle& particle) {
    const double left = 1 - (particle.age / particle.seconds);
    const double out = 1 - (left * left * left);
    const Vec at = particle.at + (particle.reach * out);
    const double size = particle.size * maths::min(2 * left, 1);
    const Colour colour = particle.colour;
    switch (particle.kind) {
      case Kind::puff: return canvas.circle(at, size * (0.6 + (0.4 * out)), colour);
      case Kind::chip:
        return Pen(canvas, at, 2 * size, 6 * out * particle.reach.x)
            .edged(0.35 * size)
            .pod({-0.4, 0}, {0.4, 0}, 0.7, colour);
      case Kind::ring:
        return canvas.circle(at, particle.size * (0.3 + (0.7 * out)),
                             colour.faded(maths::min(2 * left, 1)),
                             {.outline = 0.02 + (0.14 * left)});
      case Kind::beam:
        canvas.line(particle.at, particle.at + particle.reach, size, colour.faded(0.6));
        return canvas.line(particle.at, particle.at + particle.reach, 0.4 * size * left,
                           colours::white);
      case Kind::cross:
        return Pen(canvas, at, 2 * size)
            .edged(0.2 * size)
            .blob({{{-0.7, 0}, {0.7, 0}, 0.26}, {{0, -0.7}, {0, 0.7}, 0.26}}, colour);
    }
  }

  std::vector<Particle> particles_;
  std::size_t large_ = 0;
  Random random_;
};

}  // namespace towers::art
