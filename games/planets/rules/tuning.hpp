#pragma once

#include <tandem/rules.hpp>

// The numbers that both sides play by. Lengths are in units, and times in seconds.
namespace planets {
using namespace tandem;

inline constexpr Settings settings{.tick_rate = 200,
                                   .snapshot_rate = 25,
                                   .input_rate = 50,
                                   .blend_ms = 60,
                                   .jump_distance = 250,
                                   .delay_ms = 100};

inline constexpr double world_radius = 4000;
/// Past this, space pushes back: 400 further out, as hard as a character can thrust.
inline constexpr double edge_radius = 4600;

namespace gravity {
inline constexpr double reach = 800;
inline constexpr double strength = 5000;
inline constexpr double most = 50'000;
}  // namespace gravity

namespace body {
inline constexpr double head_radius = 50;
inline constexpr double foot_radius = 20;
inline constexpr double leg_length = 60;  ///< From the head's centre down to the feet's.
inline constexpr double half_stance = 29;
inline constexpr double softness = 18;
inline constexpr double reach = 95;  ///< All of it is this near to the head's centre.
}  // namespace body

namespace movement {
inline constexpr double thrust = 120'000;
inline constexpr double flying_speed = 450;
inline constexpr double walking_speed = 560;
/// The speed that a steady force comes to give.
inline constexpr double speed_per_force = flying_speed / thrust;
/// How fast, per second, a speed closes in on that: in space, and on foot.
inline constexpr double drag = 4;
inline constexpr double grip = 12;
inline constexpr double leap_speed = 1900;
/// A surface lets go of one who pushes away from it for this long.
inline constexpr double lift_off_seconds = 0.2;
}  // namespace movement

namespace vitals {
inline constexpr double full_health = 100;
inline constexpr double healing_per_second = 20;
inline constexpr auto healing_delay = 5s;
inline constexpr auto protection = 1s;
inline constexpr auto respawn_delay = 5s;
inline constexpr double full_energy = 80;
inline constexpr double energy_per_second = 80;
inline constexpr double leap_cost = 32;
}  // namespace vitals

namespace weapon {
inline constexpr double tap_damage = 40;
inline constexpr double full_damage = 80;
inline constexpr double tap_seconds = 0.14;  ///< A press that is shorter adds nothing.
inline constexpr double charge_seconds = 0.7;
inline constexpr double full_recoil = 900;
inline constexpr double shot_speed = 2500;
inline constexpr double shot_radius = 14;
inline constexpr double fade_per_second = 16;  ///< Of a shot's damage,
inline constexpr double spent_damage = 16;     ///< until it goes out at this.
inline constexpr int bounces = 2;
}  // namespace weapon

namespace view {
inline constexpr double area = 4.0 * 1920 * 1080;
inline constexpr double narrowest = 0.42;  ///< Width over height.
inline constexpr double widest = 2.4;
/// As shares of the area: what a player hears of, and beyond what another is an arrow.
inline constexpr double interest_share = 1.2;
inline constexpr double arrow_share = 0.9;
}  // namespace view

}  // namespace planets
