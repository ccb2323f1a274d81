#pragma once

#include "view/scene.hpp"

namespace planets {

class PlanetsView {
 public:
  Input input(const Controls& controls) const {
    return {.move = controls.stick(),
            .aim = angle_of(controls.aim()),
            .fire = controls.firing(),
            .leap = controls.down(Key::shift),
            .aspect = aspect_};
  }

  void draw(const Frame<Planets>& frame, Canvas& canvas) {
    aspect_ = canvas.screen_size().x / canvas.screen_size().y;
    if (const auto* lookout = frame.find<Lookout>(frame.me())) {
      canvas.follow(eye_of(frame.find<Character>(frame.me()), *lookout), maths::sqrt(view::area));
    }
    scene_.draw(frame, canvas);
  }

 private:
  Aspect aspect_{16.0 / 9};
  Scene scene_;
};

}  // namespace planets
