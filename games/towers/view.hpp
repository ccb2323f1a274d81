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
    const Facing facing = hud_.arrange(frame, canvas);
    scene_.draw(frame, canvas, speaker, facing);
    hud_.draw(frame, canvas, speaker, preferences);
  }

 private:
  Scene scene_;
  hud::Hud hud_;
};

}  // namespace towers
