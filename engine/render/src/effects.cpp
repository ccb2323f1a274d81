#include "effects.hpp"

#include <utility>

#include <tandem/core/utf8.hpp>

namespace tandem::detail {
namespace {

constexpr double drag_seconds = 0.3;
constexpr double label_seconds = 1;
constexpr double edge_seconds = 0.2;
/// Wakes are laid by the clock, so that they are no denser on a faster display.
constexpr double trail_interval = 1.0 / 60;

void draw_particle(Painter& canvas, const Particle& particle) {
  const double left = 1 - (particle.age / particle.lifetime);
  switch (particle.kind) {
    case Particle::Kind::spark:
      canvas.line(particle.at, particle.at - (particle.velocity * 0.04),
                  particle.size * (0.4 + (0.6 * left)),
                  mix(particle.colour, colours::white, 0.4 * left * left).faded(2 * left),
                  {.additive = true});
      break;
    case Particle::Kind::flash:
      canvas.glow(particle.at, particle.size * (1.3 - (0.3 * left)), particle.colour.faded(left));
      break;
    case Particle::Kind::ripple:
      canvas.circle(particle.at, particle.size * (1 - (0.9 * left * left * left)),
                    particle.colour.faded(left),
                    {.outline = particle.size * 0.04 * left, .additive = true});
      break;
    case Particle::Kind::wake:
      canvas.glow(particle.at, particle.size * (1 + left), particle.colour.faded(0.35 * left));
      break;
  }
}

}  // namespace

void Effects::add(const Particle& particle) {
  if (particles_.size() < max_particles && particle.lifetime > 0) particles_.push_back(particle);
}

void Effects::burst(Vec at, Colour colour, const Burst& burst) {
  for (int i = 0; i < burst.count && particles_.size() < max_particles; ++i) {
    const Vec heading = direction(burst.heading + (burst.spread * random_.real(-0.5, 0.5)));
    add({.at = at,
         .velocity = heading * (burst.speed * random_.real(0.2, 1)),
         .size = burst.size,
         .colour = colour,
         .lifetime = burst.seconds * random_.real(0.5, 1)});
  }
}

void Effects::trail(Vec at, double radius, Colour colour) {
  // Wakes leave half of the particles to effects that mean something.
  if (!trail_due_ || particles_.size() >= max_particles / 2) return;
  add({.kind = Particle::Kind::wake, .at = at, .size = radius, .colour = colour, .lifetime = 0.4});
}

void Effects::label(Vec at, std::string_view text, Colour colour) {
  if (labels_.size() == max_labels) return;
  labels_.push_back({.at = at,
                     .text = std::string(utf8_prefix(text, Painter::max_text_bytes)),
                     .colour = colour});
}

void Effects::advance(double dt) {
  const double world_dt = dt * speed_;
  const double kept = maths::exp(-world_dt / drag_seconds);
  for (Particle& particle : particles_) {
    particle.at += particle.velocity * (drag_seconds * (1 - kept));
    particle.velocity *= kept;
    particle.age += world_dt;
  }
  std::erase_if(particles_, [](const Particle& old) { return old.age >= old.lifetime; });
  for (Label& label : labels_) label.age += dt;
  std::erase_if(labels_, [](const Label& old) { return old.age >= label_seconds; });
  edge_ = edge_.faded(maths::exp(-dt / edge_seconds));

  wakes_drawn_ = false;
  trail_clock_ += world_dt;
  trail_due_ = trail_clock_ > trail_interval / 2;
  if (trail_due_) trail_clock_ = maths::min(trail_clock_ - trail_interval, trail_interval / 2);
}

void Effects::draw_wakes(Painter& world) {
  if (std::exchange(wakes_drawn_, true)) return;
  for (const Particle& particle : particles_) {
    if (particle.kind == Particle::Kind::wake) draw_particle(world, particle);
  }
}

void Effects::draw(Canvas& canvas) {
  draw_wakes(canvas);
  for (const Particle& particle : particles_) {
    if (particle.kind != Particle::Kind::wake) draw_particle(canvas, particle);
  }
  Painter screen = canvas.screen();
  for (const Label& label : labels_) {
    const double left = 1 - (label.age / label_seconds);
    screen.text(canvas.to_screen(label.at) - Vec{0, 44 * (1 - (left * left))}, label.text,
                {.size = 18, .colour = label.colour.faded(maths::min(3 * left, 1)), .bold = true});
  }
  if (edge_.alpha > 0.02) {
    const Vec size = canvas.screen_size();
    screen.box(size / 2, size + Vec{4, 4}, edge_.faded(0.7),
               {.outline = 2, .glow = maths::min(size.x, size.y) / 5});
  }
}

}  // namespace tandem::detail
