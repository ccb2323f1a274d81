#pragma once

#include <array>
#include <string>
#include <string_view>

#include "../palette.hpp"

// How teams and players are named and marked, wherever they are.
namespace planets::hud {

inline constexpr Colour gold = Colour::hex(0xffd966);

constexpr std::string_view name_of(Team team) { return team == Team::decla ? "Decla" : "Red"; }

inline std::string_view planet_name(const Planet& planet) {
  static constexpr std::array<std::string_view, 16> names{
      "Ariel",  "Ceres",  "Deimos", "Dione", "Hygiea", "Io",    "Juno",   "Mimas",
      "Oberon", "Pallas", "Phobos", "Rhea",  "Sedna",  "Titan", "Triton", "Vesta"};
  return names[static_cast<std::size_t>(planet.style) % names.size()];
}

/// A team's colour, light enough for small text.
inline Colour ink_of(Team team) { return mix(colour_of(team), colours::white, 0.3); }

/// A team's emblem, upright and level with text beside it.
inline void draw_badge(Painter painter, Vec at, double radius, Team team, Colour colour) {
  const double sink = team == Team::red ? 0.3 * radius : 0;
  draw_mark(painter, team, at + Vec{0, sink}, radius, -maths::pi / 2, colour);
}

/// `player` is null if they have left.
inline ui::Phrase phrase_of(const Player* player) {
  if (player == nullptr) return {"Someone", colours::mist};
  return {std::string(player->name.view()), ink_of(player->team)};
}

inline ui::Phrase phrase_of(Team team) { return {std::string(name_of(team)), ink_of(team)}; }

inline std::string digits(double number) { return std::to_string(std::lrint(number)); }

/// A circle on the screen that holds a character and its crest: the ring around one's own.
inline Circle halo_of(const Character& character, const Canvas& canvas) {
  const Vec middle = character.pos - direction(character.up) * 5;
  return {canvas.to_screen(middle), 122 * canvas.zoom()};
}

/// Swings between 0 and 1.
inline double pulse(const Canvas& canvas, double per_second) {
  return 0.5 + (0.5 * maths::sin(canvas.seconds() * maths::tau * per_second));
}

}  // namespace planets::hud
