#pragma once

// Controls, picture and sound. The rink is turned so that the player's own goal is at the bottom.
#include <tandem/view.hpp>

#include "rules.hpp"

namespace hockey {

class View {
 public:
  Input input(const Controls& controls) {
    const Vec keys = controls.stick_without_touch();
    if (length(keys) > 0) target_ = mallet_ + keys * 30;
    if (controls.screen_pointer() != last_pointer_) target_ = controls.pointer();
    last_pointer_ = controls.screen_pointer();
    return {target_ - home};
  }

  void draw(const Frame<Hockey>& frame, Canvas& canvas, Speaker& speaker) {
    const Mallet* mine = frame.find<Mallet>(frame.me());
    if (mine == nullptr) return;
    side_ = mine->side;
    mallet_ = drawn_at(mine->pos);

    canvas.fit({0, 0}, {880, 1040});
    canvas.box({0, 0}, {2 * wall, 2 * wall}, colours::panel, {.corner = corner_radius});
    const Colour paint = colours::mist.faded(0.2);
    canvas.box({0, 0}, {2 * wall, 2 * wall}, colours::mist,
               {.outline = 4, .corner = corner_radius});
    canvas.circle({0, 0}, 70, paint, {.outline = 3});
    for (int side = 0; side < sides; ++side)
      canvas.line(to_rink({50, 50}, side), to_rink({358, 358}, side), 3, paint);

    for (const auto [id, owner, mallet] : frame.all<Mallet>())
      draw_player(frame, canvas, owner, mallet);
    for (const auto [id, owner, puck] : frame.all<Puck>()) {
      const Colour colour = puck.hitter ? colour_of(puck.hitter) : colours::white;
      canvas.trail(drawn_at(puck.pos), puck_radius * 0.7, colour);
      canvas.circle(drawn_at(puck.pos), puck_radius, colours::white, {.glow = 14});
    }
    ui::controls_hint(canvas, "Mouse or WASD to move. First to 5 goals wins",
                      "Drag to move. First to 5 goals wins",
                      "Left stick to move. First to 5 goals wins");

    for (const auto [id, owner, was, now] : frame.changed<Puck>())
      if (distance(was.velocity, now.velocity) > 250) speaker.play(sounds::click);
    for (const Goal& goal : frame.events<Goal>()) {
      canvas.explosion(drawn_at(goal.pos), 90,
                       goal.scorer ? colour_of(goal.scorer) : colours::mist);
      speaker.play(goal.scorer == frame.me() ? sounds::fanfare : sounds::hit);
    }
  }

  Vec drawn_at(Vec place) const { return to_own_view(place, side_); }

 private:
  void draw_player(const Frame<Hockey>& frame, Canvas& canvas, PlayerId player,
                   const Mallet& mallet) const {
    const auto on_side = [&](Vec place) { return drawn_at(to_rink(place, mallet.side)); };
    const Colour colour = colour_of(player);
    canvas.line(on_side({-goal_width / 2, wall}), on_side({goal_width / 2, wall}), 14, colour,
                {.glow = 24});
    canvas.circle(drawn_at(mallet.pos), mallet_radius, colour, {.glow = 10});
    canvas.circle(drawn_at(mallet.pos), 22, colours::night.faded(0.5), {.outline = 7});

    const Score* score = frame.find<Score>(player);
    if (score == nullptr) return;
    const std::string name = player == frame.me() ? "You" : ui::isolated(score->name);
    const Vec label = canvas.to_screen(on_side({0, 200}));
    canvas.screen().text(label - Vec{0, 10}, ui::number(score->goals),
                         {.size = 30, .colour = colour, .bold = true});
    canvas.screen().text(label + Vec{0, 16}, name, {.size = 14, .colour = colour, .max_width = 90});
    if (score->goals < goals_to_win) return;
    canvas.screen().text(canvas.to_screen({0, -450}), name + " won!",
                         {.size = 34, .colour = colour, .bold = true});
  }

  int side_ = 0;
  Vec target_ = home, mallet_ = home, last_pointer_;
};

}  // namespace hockey
