#pragma once

#include <tandem/view.hpp>

// The game's sounds. A phone's loudspeaker has no bass, so each has something above 300 Hz.
namespace planets::sfx {
using namespace tandem;

/// From a tap's thin zap at a `power` of 0 to a full charge's boom at 1.
constexpr Sound shot(double power) {
  return {.wave = Wave::saw,
          .pitch = maths::lerp(1250, 520, power),
          .glide = maths::lerp(0.2, 0.09, power),
          .seconds = maths::lerp(0.15, 0.42, power),
          .volume = maths::lerp(0.22, 0.5, power),
          .noise = maths::lerp(0.08, 0.35, power),
          .brightness = 5200};
}

/// One step of a climb, for a charge or a capture that has come `share` of the way.
constexpr Sound step(double pitch, double share) {
  return {.wave = Wave::triangle,
          .pitch = pitch * (1 + share),
          .glide = 1.15,
          .seconds = 0.13,
          .volume = 0.1 + (0.08 * share)};
}

constexpr Sound softer(Sound sound, double share) {
  sound.volume *= share;
  return sound;
}

// clang-format off
inline constexpr Sound charged{.pitch = 1320, .seconds = 0.25, .volume = 0.2, .notes = 2,
                               .interval = 1.5};
inline constexpr Sound bounce{.wave = Wave::triangle, .pitch = 1500, .glide = 1.7, .seconds = 0.09,
                              .volume = 0.16, .noise = 0.1};
inline constexpr Sound hit_landed{.wave = Wave::square, .pitch = 1750, .seconds = 0.09,
                                  .volume = 0.22, .notes = 2, .interval = 1.33};
inline constexpr Sound hurt{.wave = Wave::saw, .pitch = 320, .glide = 0.25, .seconds = 0.28,
                            .volume = 0.7, .noise = 0.5, .brightness = 3200};
inline constexpr Sound heartbeat{.wave = Wave::triangle, .pitch = 130, .glide = 0.6,
                                 .seconds = 0.4, .volume = 0.5, .notes = 2, .interval = 0.85};
inline constexpr Sound kill{.wave = Wave::triangle, .pitch = 660, .seconds = 0.5, .volume = 0.4,
                            .notes = 3, .interval = 1.335};
inline constexpr Sound died{.wave = Wave::saw, .pitch = 440, .glide = 0.2, .seconds = 1.2,
                            .volume = 0.35, .brightness = 2200};
inline constexpr Sound spawn{.pitch = 300, .glide = 3.5, .seconds = 0.45, .volume = 0.3};
inline constexpr Sound leap{.pitch = 240, .glide = 3.2, .seconds = 0.26, .volume = 0.35,
                            .noise = 0.3, .brightness = 1100};
inline constexpr Sound land{.pitch = 170, .glide = 0.4, .seconds = 0.13, .volume = 0.45,
                            .noise = 0.45, .brightness = 1300};
inline constexpr Sound planet_won{.wave = Wave::triangle, .pitch = 523, .seconds = 0.8,
                                  .volume = 0.4, .notes = 4, .interval = 1.26};
inline constexpr Sound planet_lost{.wave = Wave::triangle, .pitch = 466, .seconds = 0.6,
                                   .volume = 0.22, .notes = 2, .interval = 0.75};
inline constexpr Sound victory{.wave = Wave::square, .pitch = 262, .seconds = 2, .volume = 0.22,
                               .brightness = 2800, .notes = 6, .interval = 1.335};
inline constexpr Sound defeat{.wave = Wave::saw, .pitch = 440, .glide = 0.94, .seconds = 2,
                              .volume = 0.25, .brightness = 1400, .notes = 4, .interval = 0.84};
// clang-format on

}  // namespace planets::sfx
