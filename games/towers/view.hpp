#pragma once

#include "view/hud/hud.hpp"
#include "view/scene.hpp"

namespace towers {

class TowersView {
 public:
  Input input(const Controls& controls, Outbox<Towers>& outbox) {
    return hud_.input(controls, outbox);
  }

  void draw(const Frame<Towers>& frame, Canvas& canvas, Speaker& speaker,
            Preferences& preferences) {
    facing_ = hud_.arrange(frame, canvas);
    scene_.draw(frame, canvas, speaker, facing_);
    hud_.draw(frame, canvas, speaker, preferences);
  }

  Vec drawn_at(Vec place) const { return facing_.point(place); }

 private:
  Facing facing_;
  Scene scene_;
  hud::Hud hud_;
};

}  // namespace towers
