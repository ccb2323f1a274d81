#pragma once

#include "badges.hpp"
#include "layout.hpp"
#include "situation.hpp"

namespace planets::hud {

/// Says who is where: a tag over each character in sight, and an arrow towards each of the rest.
class Markers {
 public:
  /// Planets get their names too.
  void draw_tags(const Situation& s, const Layout& layout, Canvas& canvas) {
    for (const auto [id, owner, planet] : s.frame.all<Planet>()) {
      const Vec over_seal = planet.pos - Vec{0, 55 + (0.06 * planet.radius)};
      canvas.screen().text(
          canvas.to_screen(over_seal) - Vec{0, 0.6 * layout.text}, planet_name(planet),
          {.size = layout.text - 2, .colour = colours::white.faded(0.85), .bold = true});
    }
    for (auto [id, owner, character, tag] : tags_.of(s.frame)) {
      tag.recent_health =
          maths::max(character.health, tag.recent_health - (loss_per_second * canvas.dt()));
      const auto* player = s.frame.find<Player>(owner);
      if (player == nullptr) continue;
      const Circle halo = halo_of(character, canvas);
      const Vec at = halo.centre - Vec{0, halo.radius + (owner == s.frame.me() ? 5 : 0)};
      draw_health(canvas.screen(), at, character, tag, layout);
      draw_name(canvas.screen(), at - Vec{0, layout.text}, *player, owner == s.frame.me(), layout);
    }
  }

  /// An enemy is a solid dart, and a teammate a thin chevron.
  void draw_arrows(const Situation& s, const Layout& layout, const Box& window, const Box& feed,
                   Canvas& canvas) {
    const double size = layout.compact ? 7 : 11;
    auto panels = layout.panels(feed);
    for (Box& panel : panels) panel = panel.grown(size + 2);
    Painter screen = canvas.screen();
    for (auto [id, owner, bearing, arrow] : arrows_.of(s.frame)) {
      const Vec heading = direction(bearing.direction);
      const Vec place = ui::border_point(window.grown(-size - 4), heading, panels);
      const double kept = arrow.age == 0 ? 0 : maths::exp(-canvas.dt() / glide_seconds);
      arrow.at = place + (arrow.at - place) * kept;
      arrow.age += canvas.dt();

      const double opacity = maths::min(arrow.age / 0.3, 1);
      const Colour colour = mix(colour_of(bearing.team), colours::white, 0.15).faded(opacity);
      const Colour edge = colours::night.faded(0.7 * opacity);
      if (bearing.team != s.player.team) {
        screen.shape(shapes::dart, arrow.at, size, bearing.direction, edge, {.outline = 3});
        screen.shape(shapes::dart, arrow.at, size, bearing.direction, colour);
        continue;
      }
      const Vec tip = arrow.at + heading * (0.5 * size);
      for (const auto& [width, ink] : {std::pair{5.0, edge}, std::pair{2.5, colour}}) {
        for (const double side : {-0.6, 0.6})
          screen.line(tip, tip + (perpendicular(heading) * side - heading * 0.6) * size, width,
                      ink);
      }
    }
  }

 private:
  struct Tag {
    double recent_health = 0;  ///< Sinks to the true value, to show what a hit took.
  };
  struct Arrow {
    Vec at;
    double age = 0;
  };

  static constexpr double loss_per_second = 90;
  static constexpr double glide_seconds = 0.1;

  static void draw_health(Painter screen, Vec at, const Character& character, const Tag& tag,
                          const Layout& layout) {
    const Vec size = layout.compact ? Vec{28, 3} : Vec{42, 4};
    const auto fill = [&](double health, Colour colour) {
      const double width = size.x * health / vitals::full_health;
      screen.box(at - Vec{(size.x - width) / 2, 0}, {width, size.y}, colour, {.corner = size.y});
    };
    screen.box(at, size + Vec{2.5, 2.5}, colours::night.faded(0.85), {.corner = size.y});
    if (tag.recent_health > character.health) fill(tag.recent_health, colours::white);
    fill(character.health, colour_of(character.team));
  }

  /// People's names are bold and white, and bots' plain and grey.
  static void draw_name(Painter screen, Vec at, const Player& player, bool own,
                        const Layout& layout) {
    const Colour person = own ? gold : colours::white;
    const TextStyle style{.size = layout.text - (player.bot ? 2 : 1),
                          .colour = player.bot ? mix(colours::mist, colours::white, 0.4) : person,
                          .bold = !player.bot,
                          .max_width = 12 * layout.text};
    const double badge = 0.25 * layout.text;
    const double width = screen.text_width(player.name, style) + (2 * badge) + 4;
    ui::plate(screen, at, {width + 10, style.size + 4}, 0.75);
    draw_badge(screen, at - Vec{(width / 2) - badge, 0}, badge, player.team,
               colour_of(player.team));
    screen.text(at + Vec{badge + 2, 0}, player.name, style);
  }

  Looks<Character, Tag> tags_;
  Looks<Bearing, Arrow> arrows_;
};

}  // namespace planets::hud
