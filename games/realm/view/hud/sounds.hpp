#pragma once

#include <tandem/view.hpp>

// The interface's sounds: the bleeps of an old client, a little out of tune.
namespace realm::hud::bleep {
using namespace tandem;

// clang-format off
inline constexpr Sound select{.wave = Wave::square, .pitch = 880, .glide = 1.2, .seconds = 0.04,
                              .volume = 0.1, .brightness = 3000};
inline constexpr Sound open{.wave = Wave::square, .pitch = 440, .seconds = 0.12, .volume = 0.12,
                            .brightness = 2400, .notes = 2, .interval = 1.48};
inline constexpr Sound close{.wave = Wave::square, .pitch = 620, .seconds = 0.1, .volume = 0.1,
                             .brightness = 2000, .notes = 2, .interval = 0.68};
inline constexpr Sound refused{.wave = Wave::saw, .pitch = 330, .glide = 0.9, .seconds = 0.18,
                               .volume = 0.2, .brightness = 1800, .notes = 2, .interval = 0.94};
inline constexpr Sound said{.pitch = 1050, .glide = 1.1, .seconds = 0.09, .volume = 0.2};
inline constexpr Sound fault{.wave = Wave::square, .pitch = 1400, .glide = 0.5, .seconds = 0.3,
                             .volume = 0.14, .noise = 0.3, .notes = 5, .interval = 0.83};
// clang-format on

}  // namespace realm::hud::bleep
