#pragma once

#include "bugs.hpp"
#include "particles.hpp"

// The particles of each effect. Points and directions are on the canvas.
namespace towers::art::splashes {

using Kind = Particle::Kind;

inline void shot(Particles& particles, TowerKind kind, const Stats& stats, Vec at, Vec ahead) {
  const Attack attack = type_of(kind).attack;
  const Vec muzzle = at + (ahead * 0.5);
  if (attack == Attack::pulse) {
    particles.add({Kind::ring, at, {}, stats.range, palette::lighter(palette::frost, 0.3), 0.5});
    if (!particles.busy())
      particles.scatter(8, stats.range, {Kind::puff, at, {}, 0.08, colours::white, 0.55});
    return;
  }
  if (attack == Attack::beam) {
    particles.add({Kind::beam, muzzle, ahead * (stats.range - 0.5 - (stats.area / 2)),
                   1.5 * stats.area, palette::honey, 0.32});
  }
  if (particles.busy()) return;
  const double size = attack == Attack::dart ? 0.14 : 0.24;
  particles.add({Kind::puff, muzzle, ahead * 0.15, size, palette::sun, 0.14});
  particles.add({Kind::puff, muzzle, ahead * 0.15, 0.6 * size, colours::white, 0.14});
  if (kind == TowerKind::mortar)
    particles.scatter(3, 0.25, {Kind::puff, muzzle, ahead * 0.3, 0.15, palette::paper, 0.45});
}

inline void impact(Particles& particles, TowerKind kind, const Stats& stats, Vec at) {
  if (particles.busy()) return;
  const Attack attack = type_of(kind).attack;
  if (attack == Attack::dart) {
    particles.scatter(3, 0.36, {Kind::puff, at, {}, 0.07, colours::white, 0.2});
  } else if (attack == Attack::chain) {
    particles.add({Kind::puff, at, {}, 0.24, palette::lighter(palette::sun), 0.16});
    particles.scatter(4, 0.5, {Kind::chip, at, {}, 0.055, palette::sun, 0.26});
  } else if (kind == TowerKind::pepper) {
    particles.scatter(6, stats.area, {Kind::puff, at, {0, -0.15}, 0.22, palette::flame, 0.38});
    particles.scatter(4, stats.area / 2, {Kind::puff, at, {0, -0.15}, 0.18, palette::sun, 0.3});
  } else {
    particles.add({Kind::ring, at, {}, stats.area, palette::bark, 0.35});
    particles.scatter(7, 0.7 * stats.area,
                      {Kind::puff, at, {}, 0.24, palette::wood.faded(0.7), 0.36});
    particles.add({Kind::puff, at, {}, 0.45, colours::white, 0.16});
    particles.scatter(4, stats.area, {Kind::chip, at, {}, 0.07, palette::bark, 0.45});
  }
}

inline void cure(Particles& particles, Vec at) {
  if (!particles.busy()) particles.add({Kind::cross, at, {0, -0.7}, 0.17, colours::white, 0.7});
}

inline void death(Particles& particles, EnemyKind kind, Vec at) {
  const EnemyType& type = type_of(kind);
  const int count = type.boss ? 18 : particles.busy() ? 2 : 5;
  const double seconds = type.boss ? 1 : 0.45;
  if (type.boss) particles.add({Kind::ring, at, {}, 3, palette::sun, 0.7});
  particles.scatter(count, (type.boss ? 2.2 : 1.1) * type.radius,
                    {Kind::puff, at, {}, 0.7 * type.radius, colours::white, 0.8 * seconds});
  particles.scatter(
      count, (type.boss ? 4.5 : 2.8) * type.radius,
      {Kind::chip, at, {}, 0.04 + (0.15 * type.radius), species_of(kind).coat, seconds});
}

inline void leak(Particles& particles, Vec pot) {
  particles.add({Kind::ring, pot, {}, 1.8, palette::danger, 0.5});
  particles.scatter(9, 1.3, {Kind::chip, pot, {0, -0.4}, 0.11, palette::honey, 0.7});
}

inline void planting(Particles& particles, Vec at) {
  particles.scatter(7, 0.85, {Kind::chip, at, {}, 0.06, palette::bark, 0.4});
  particles.scatter(4, 0.95, {Kind::chip, at, {}, 0.08, palette::sprout, 0.55});
}

}  // namespace towers::art::splashes
