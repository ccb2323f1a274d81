#pragma once

#include <optional>

#include "view/hud/feedback.hpp"
#include "view/hud/hud.hpp"
#include "view/hud/steering.hpp"
#include "view/scene.hpp"

namespace planets {

class PlanetsView {
 public:
  Input input(const Controls& controls, Outbox<Planets>& outbox) {
    hud_.input(controls, outbox);
    Input input = steering_.input(controls);
    input.aspect = camera_.aspect();
    return input;
  }

  void draw(const Frame<Planets>& frame, Canvas& canvas, Speaker& speaker,
            Preferences& preferences) {
    if (frame.appeared<Planet>().size() + frame.vanished<Planet>().size() > 0)
      cluster_.emplace(frame.all<Planet>());
    const std::optional<hud::Situation> s = situation(frame);
    if (!s) return;

    camera_.point(*s, canvas);
    feedback_.play(*s, canvas, speaker);
    scene_.draw(frame, canvas);
    steering_.draw(*s, canvas);
    hud_.watch(*s, canvas, speaker, preferences);
    hud_.draw(*s, camera_, feedback_.pain(), canvas);
  }

 private:
  /// Nothing until the first rows have come.
  std::optional<hud::Situation> situation(const Frame<Planets>& frame) const {
    const auto* player = frame.find<Player>(frame.me());
    const auto* lookout = frame.find<Lookout>(frame.me());
    if (!cluster_ || player == nullptr || lookout == nullptr || frame.all<Match>().empty())
      return std::nullopt;

    hud::Situation s{.frame = frame,
                     .match = frame.all<Match>()[0].row,
                     .player = *player,
                     .lookout = *lookout,
                     .ground = cluster_->ground(),
                     .me = frame.find<Character>(frame.me())};
    if (s.me != nullptr && s.me->grounded) {
      if (const Obstacle* under = s.ground.nearest(s.me->pos, body::reach).obstacle)
        s.underfoot = under->id;
    }
    return s;
  }

  std::optional<Cluster> cluster_;
  hud::Camera camera_;
  hud::Steering steering_;
  Scene scene_;
  hud::Feedback feedback_;
  hud::Hud hud_;
};

}  // namespace planets
