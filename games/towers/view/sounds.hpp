#pragma once

#include <array>

#include <tandem/view.hpp>

// Soft and wooden. What is heard many times a second is short and quiet.
namespace towers::sounds {
using namespace tandem;

// clang-format off
/// In the order of TowerKind.
inline constexpr std::array shots{
    Sound{.wave = Wave::triangle, .pitch = 900, .glide = 0.45, .seconds = 0.06, .volume = 0.14,
          .noise = 0.2},
    Sound{.pitch = 190, .glide = 0.4, .seconds = 0.18, .volume = 0.45, .noise = 0.15,
          .brightness = 1200},
    Sound{.pitch = 1568, .seconds = 0.4, .volume = 0.08, .notes = 2, .interval = 1.335},
    Sound{.pitch = 260, .glide = 1.8, .seconds = 0.16, .volume = 0.16, .noise = 0.75,
          .brightness = 1300},
    Sound{.wave = Wave::saw, .pitch = 1500, .glide = 0.3, .seconds = 0.11, .volume = 0.1,
          .noise = 0.45},
    Sound{.wave = Wave::triangle, .pitch = 587, .glide = 1.5, .seconds = 0.28, .volume = 0.16}};
inline constexpr Sound burst{.pitch = 130, .glide = 0.35, .seconds = 0.28, .volume = 0.4,
                             .noise = 0.55, .brightness = 1300};
inline constexpr Sound hit{.wave = Wave::triangle, .pitch = 340, .glide = 0.6, .seconds = 0.04,
                           .volume = 0.14, .noise = 0.3, .brightness = 2500};
inline constexpr Sound pop{.pitch = 380, .glide = 2.4, .seconds = 0.08, .volume = 0.28,
                           .noise = 0.08};
inline constexpr Sound boss_fall{.pitch = 150, .glide = 0.2, .seconds = 0.9, .volume = 0.8,
                                 .noise = 0.5, .brightness = 1500};
inline constexpr Sound leak{.wave = Wave::square, .pitch = 220, .glide = 0.7, .seconds = 0.45,
                            .volume = 0.4, .brightness = 1100, .notes = 2, .interval = 0.75};
inline constexpr Sound chime{.pitch = 784, .seconds = 0.22, .volume = 0.22};
inline constexpr Sound plant{.pitch = 150, .glide = 1.9, .seconds = 0.16, .volume = 0.5,
                             .noise = 0.25, .brightness = 900};

// For the HUD.
inline constexpr Sound card_dealt{.pitch = 500, .glide = 1.6, .seconds = 0.2, .volume = 0.14,
                                  .noise = 0.8, .brightness = 2600, .notes = 3};
inline constexpr Sound pick{.wave = Wave::triangle, .pitch = 659, .seconds = 0.28, .volume = 0.35,
                            .notes = 2, .interval = 1.335};
inline constexpr Sound level_up{.wave = Wave::triangle, .pitch = 523, .seconds = 0.7,
                                .volume = 0.35, .notes = 4, .interval = 1.26};
inline constexpr Sound refusal{.wave = Wave::square, .pitch = 165, .seconds = 0.2, .volume = 0.22,
                               .brightness = 900, .notes = 2, .interval = 0.84};
inline constexpr Sound wave_horn{.wave = Wave::saw, .pitch = 147, .seconds = 1.1, .volume = 0.35,
                                 .brightness = 900, .notes = 2, .interval = 1.5};
inline constexpr Sound win{.wave = Wave::triangle, .pitch = 392, .seconds = 1.8, .volume = 0.35,
                           .notes = 7, .interval = 1.26};
inline constexpr Sound loss{.wave = Wave::triangle, .pitch = 330, .glide = 0.94, .seconds = 1.8,
                            .volume = 0.4, .notes = 4, .interval = 0.84};
// clang-format on

}  // namespace towers::sounds
