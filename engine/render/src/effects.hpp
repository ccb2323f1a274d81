#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <tandem/core/random.hpp>
#include <tandem/render/canvas.hpp>

namespace tandem::detail {

struct Particle {
  enum class Kind : std::uint8_t { spark, flash, ripple, wake };

  Kind kind = Kind::spark;
  Vec at;
  Vec velocity;
  double size = 0;
  Colour colour;
  double lifetime = 0;
  double age = 0;
};

/// What plays out by itself once a view has started it. Beyond a limit, new effects are dropped.
class Effects {
 public:
  static constexpr std::size_t max_particles = 4096;
  static constexpr std::size_t max_labels = 128;

  void add(const Particle& particle);
  void burst(Vec at, Colour colour, const Burst& burst);
  void trail(Vec at, double radius, Colour colour);
  void label(Vec at, std::string_view text, Colour colour);
  void flash_screen(Colour colour) { edge_ = colour; }
  void set_speed(double speed) { speed_ = speed > 0 ? speed : 0; }

  void advance(double dt);
  /// Wakes belong under what leaves them, so they can be drawn early. Only a frame's first call
  /// draws.
  void draw_wakes(Painter& world);
  void draw(Canvas& canvas);

 private:
  struct Label {
    Vec at;
    std::string text;
    Colour colour;
    double age = 0;
  };

  std::vector<Particle> particles_;
  std::vector<Label> labels_;
  Colour edge_ = colours::black.faded(0);
  Random random_;
  double speed_ = 1;
  double trail_clock_ = 0;
  bool trail_due_ = false;
  bool wakes_drawn_ = false;
};

}  // namespace tandem::detail
