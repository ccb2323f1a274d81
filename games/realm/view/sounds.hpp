#pragma once

#include <array>

#include <tandem/view.hpp>

// An old sound chip, a little out of tune. What is heard many times a second is short and quiet.
namespace realm::sounds {

// clang-format off
inline constexpr Sound swing{.pitch = 520, .glide = 0.35, .seconds = 0.13, .volume = 0.16,
                             .noise = 0.9, .brightness = 3800};
inline constexpr Sound arrow{.wave = Wave::triangle, .pitch = 620, .glide = 0.3, .seconds = 0.13,
                             .volume = 0.28, .noise = 0.2};
inline constexpr Sound spell{.wave = Wave::square, .pitch = 330, .glide = 2.2, .seconds = 0.24,
                             .volume = 0.14, .brightness = 1800, .notes = 3, .interval = 1.19};
inline constexpr Sound burst{.wave = Wave::square, .pitch = 140, .glide = 0.2, .seconds = 0.5,
                             .volume = 0.5, .noise = 0.6, .brightness = 2200};
inline constexpr Sound thud{.wave = Wave::triangle, .pitch = 260, .glide = 0.5, .seconds = 0.05,
                            .volume = 0.2, .noise = 0.3};
inline constexpr Sound bounce{.pitch = 500, .glide = 2.5, .seconds = 0.08, .volume = 0.25};
inline constexpr Sound dash{.pitch = 240, .glide = 3, .seconds = 0.2, .volume = 0.2, .noise = 0.75,
                            .brightness = 1400};

inline constexpr Sound chop{.wave = Wave::triangle, .pitch = 230, .glide = 0.55, .seconds = 0.09,
                            .volume = 0.45, .noise = 0.3, .brightness = 1800};
inline constexpr Sound chip{.wave = Wave::square, .pitch = 880, .glide = 0.7, .seconds = 0.06,
                            .volume = 0.2, .noise = 0.45};
inline constexpr Sound crumble{.pitch = 130, .glide = 0.4, .seconds = 0.32, .volume = 0.35,
                               .noise = 0.75, .brightness = 1700, .notes = 3, .interval = 0.8};
inline constexpr Sound shatter{.wave = Wave::triangle, .pitch = 2093, .seconds = 0.4,
                               .volume = 0.16, .noise = 0.1, .notes = 4, .interval = 0.84};
inline constexpr Sound build{.wave = Wave::square, .pitch = 130, .glide = 1.6, .seconds = 0.09,
                             .volume = 0.35, .noise = 0.2, .brightness = 1100};
inline constexpr Sound blip{.wave = Wave::square, .pitch = 1500, .glide = 0.5, .seconds = 0.03,
                            .volume = 0.05};

inline constexpr Sound hit{.wave = Wave::square, .pitch = 300, .glide = 0.35, .seconds = 0.1,
                           .volume = 0.3, .noise = 0.4, .brightness = 3600};
inline constexpr Sound hurt{.wave = Wave::saw, .pitch = 200, .glide = 0.35, .seconds = 0.22,
                            .volume = 0.55, .noise = 0.35, .brightness = 2600};
inline constexpr Sound slain{.wave = Wave::square, .pitch = 520, .glide = 0.6, .seconds = 0.25,
                             .volume = 0.2, .noise = 0.2, .notes = 3, .interval = 0.7};
inline constexpr Sound fall{.wave = Wave::square, .pitch = 440, .glide = 0.5, .seconds = 0.9,
                            .volume = 0.28, .brightness = 2400, .notes = 5, .interval = 0.79};
inline constexpr Sound respawn{.wave = Wave::triangle, .pitch = 262, .seconds = 0.6, .volume = 0.25,
                               .notes = 4, .interval = 1.5};
/// In the order of Species.
inline constexpr std::array bites{
    Sound{.pitch = 160, .glide = 2.6, .seconds = 0.12, .volume = 0.35, .noise = 0.1},
    Sound{.wave = Wave::saw, .pitch = 170, .glide = 0.6, .seconds = 0.18, .volume = 0.3,
          .noise = 0.3, .brightness = 1500, .notes = 2},
    Sound{.wave = Wave::triangle, .pitch = 950, .glide = 0.7, .seconds = 0.16, .volume = 0.16,
          .noise = 0.4, .notes = 4, .interval = 0.93},
    Sound{.pitch = 85, .glide = 0.4, .seconds = 0.4, .volume = 0.7, .noise = 0.4,
          .brightness = 700}};

inline constexpr Sound pickup{.wave = Wave::square, .pitch = 988, .seconds = 0.22, .volume = 0.14,
                              .brightness = 4000, .notes = 2, .interval = 1.335};
inline constexpr Sound drink{.pitch = 300, .glide = 1.7, .seconds = 0.4, .volume = 0.3, .notes = 4,
                             .interval = 1.19};
inline constexpr Sound point{.wave = Wave::triangle, .pitch = 1319, .seconds = 0.14, .volume = 0.14};
inline constexpr Sound hill_taken{.wave = Wave::square, .pitch = 392, .seconds = 0.55,
                                  .volume = 0.16, .brightness = 2600, .notes = 3, .interval = 1.26};
inline constexpr Sound hill_moved{.wave = Wave::saw, .pitch = 196, .seconds = 1.2, .volume = 0.25,
                                  .brightness = 1100, .notes = 2, .interval = 1.5};
inline constexpr Sound glitch_warning{.wave = Wave::square, .pitch = 740, .seconds = 0.6,
                                      .volume = 0.12, .brightness = 2500, .notes = 3,
                                      .interval = 0.707};
inline constexpr Sound glitch{.wave = Wave::saw, .pitch = 70, .glide = 5, .seconds = 0.8,
                              .volume = 0.22, .noise = 0.3, .brightness = 1800, .notes = 9,
                              .interval = 1.31};
// clang-format on

}  // namespace realm::sounds
