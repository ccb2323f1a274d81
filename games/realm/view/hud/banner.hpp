#pragma once

#include <optional>
#include <string>
#include <utility>

#include "../art/icons.hpp"
#include "../palette.hpp"
#include "glyphs.hpp"
#include "layout.hpp"
#include "situation.hpp"
#include "sounds.hpp"
#include "words.hpp"

namespace realm::hud {

/// Says what has changed about the world: a glitch nearby, or the hill's place.
class Banner {
 public:
  void watch(const Situation& s, const Canvas& canvas, Speaker& speaker) {
    age_ += canvas.dt();
    const int reign = std::exchange(reign_, s.hill.reign);
    if (reign != 0 && reign != reign_) {
      const Vec way = s.hill.centre - s.pos();
      show({"A NEW REIGN", "The hill has moved",
            "It is " + number(length(way)) + " m " + bearing_of(way) + " of you"},
           speaker);
    }
    for (const auto [id, owner, glitch, told] : told_.of(s.frame)) {
      const double beyond = distance(glitch.centre, s.pos()) - glitch.radius;
      if (beyond > 2 * nearby) told = {};
      const Stage stage = glitch.holds_at(s.pos()) ? inside : beyond < nearby ? near : far;
      // A second glitch waits until the first has been read.
      if (stage <= told.stage || (age_ < 2 && glitch.kind != news_.glitch)) continue;
      told.stage = stage;
      show({stage == inside   ? "THE RULES HAVE CHANGED"
            : glitch.active() ? "GLITCH AHEAD"
                              : "GLITCH INCOMING",
            std::string(name_of(glitch.kind)), std::string(text_of(glitch.kind)), glitch.kind},
           speaker);
    }
  }

  void draw(const Situation& s, const Layout& layout, Canvas& canvas) const {
    if (age_ >= seconds) return draw_reminders(s, layout, canvas);
    Painter screen = canvas.screen();
    const double opacity = ui::fade(age_, seconds);
    const Colour colour = news_.glitch ? colour_of(*news_.glitch) : ink::gold;
    // On an upright phone, it leaves the column of buttons clear.
    const double room = layout.menu.x - layout.edge;
    const double half = maths::min(140, (room - layout.edge) / 2);
    const Box box =
        Box::centred({maths::min(layout.banner.x, room - half), layout.banner.y}, {2 * half, 68});
    panel(screen, box, {.edge = colour, .opacity = opacity});
    const Vec sign = box.low + Vec{32, 34};
    if (!news_.glitch) glyph::crown(screen, sign, 16 * opacity, colour);
    if (news_.glitch) draw_glitch_sign(screen, *news_.glitch, sign, 36 * opacity);

    const auto style = [&](double size, Colour tint) {
      return TextStyle{.size = size,
                       .colour = tint.faded(opacity),
                       .align = Align::left,
                       .max_width = box.size().x - 70};
    };
    screen.text(box.low + Vec{62, 13}, news_.heading, style(10, ink::dim));
    title(screen, box.low + Vec{62, 31}, news_.name, style(19, colour));
    screen.text(box.low + Vec{62, 53}, news_.text, style(layout.text, ink::text));
  }

 private:
  static constexpr double seconds = 5;
  static constexpr double nearby = 5;

  enum Stage { far, near, inside };
  struct Told {
    Stage stage = far;
  };
  struct News {
    std::string heading, name, text;
    std::optional<GlitchKind> glitch;
  };

  void show(News news, Speaker& speaker) {
    const bool continues = age_ < seconds - 1 && news.name == news_.name;
    news_ = std::move(news);
    age_ = continues ? 1 : 0;
    if (continues) return;
    speaker.announce((news_.glitch ? "Glitch: " : "") + news_.name + ". " + news_.text);
    if (news_.glitch) speaker.play(bleep::fault);
    speaker.vibrate(40ms);
  }

  /// The glitches that the hero is in, and how long each lasts.
  static void draw_reminders(const Situation& s, const Layout& layout, Canvas& canvas) {
    Painter screen = canvas.screen();
    Vec at = layout.narrow ? Vec{layout.menu.x - 84, layout.minimap.high.y + 20}
                           : Vec{layout.middle(), layout.compass.high.y + 18};
    for (const auto [id, owner, glitch] : s.frame.all<Glitch>()) {
      if (!glitch.holds_at(s.pos())) continue;
      fill(screen, Box::centred(at, {156, 24}), ink::panel.faded(0.82));
      draw_glitch_sign(screen, glitch.kind, at - Vec{65, 0}, 16);
      screen.text(at - Vec{52, 0}, name_of(glitch.kind),
                  {.size = 12,
                   .colour = colour_of(glitch.kind),
                   .align = Align::left,
                   .bold = true,
                   .max_width = 94});
      screen.text(at + Vec{72, 0}, clock(glitch.left.seconds()),
                  {.size = 12, .colour = ink::text, .align = Align::right});
      at.y += 26;
    }
  }

  Looks<Glitch, Told> told_;
  News news_;
  double age_ = seconds;
  int reign_ = 0;
};

}  // namespace realm::hud
