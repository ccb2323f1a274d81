#pragma once

#include "banners.hpp"
#include "camera.hpp"
#include "coach.hpp"
#include "gauges.hpp"
#include "markers.hpp"
#include "minimap.hpp"
#include "news.hpp"
#include "score_bars.hpp"
#include "way_home.hpp"

namespace planets::hud {

/// All that is drawn over the world, and which part gives way to which.
class Hud {
 public:
  void input(const Controls& controls, Outbox<Planets>& outbox) {
    scoreboard_.input(controls);
    way_home_.input(controls, outbox);
  }

  void watch(const Situation& s, const Canvas& canvas, Speaker& speaker, Preferences& preferences) {
    match_age_ = s.match_began() ? 0 : match_age_ + canvas.dt();
    ending_age_ = s.decided() ? ending_age_ + canvas.dt() : 0;
    news_.age(canvas.dt());
    news_.gather(s, speaker);
    coach_.watch(s, canvas, speaker, preferences);
  }

  void draw(const Situation& s, const Camera& camera, double pain, Canvas& canvas) {
    const Layout layout(canvas.screen_size(), canvas.controls().device());
    if (s.me != nullptr) draw_charge(*s.me, canvas);
    markers_.draw_tags(s, layout, canvas);
    camera.frame(canvas);
    if (s.fighting()) draw_danger(*s.me, pain, canvas);

    score_bars_.draw(s, layout, canvas);
    draw_minimap(s, layout, canvas);
    const Box feed = news_.draw_feed(layout, canvas);
    markers_.draw_arrows(s, layout, camera.window(), feed, canvas);
    if (s.fighting()) {
      draw_vitals(*s.me, layout, canvas);
      draw_leap_button(*s.me, layout, canvas);
    }
    if (!scoreboard_.open()) draw_messages(s, layout, canvas);
    way_home_.draw(s, layout, canvas);
    scoreboard_.draw(s, layout, canvas);
  }

 private:
  void draw_messages(const Situation& s, const Layout& layout, Canvas& canvas) const {
    if (s.decided()) return draw_ending(s, layout, canvas, ending_age_);
    if (s.me == nullptr) {
      if (!s.lookout.respawn.done()) draw_death(s, layout, canvas);
      return;
    }
    coach_.draw(s, layout, canvas);
    if (match_age_ < title_seconds) return draw_title(s, layout, canvas, match_age_);
    if (!layout.compact || !news_.has_headline()) draw_capture(s, layout, canvas);
    news_.draw_headline(layout, canvas);
  }

  Markers markers_;
  ScoreBars score_bars_;
  News news_;
  Coach coach_;
  Scoreboard scoreboard_;
  WayHome way_home_;
  double match_age_ = 0;
  double ending_age_ = 0;
};

}  // namespace planets::hud
