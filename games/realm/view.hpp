#pragma once

#include <optional>

#include "view/hud/hud.hpp"
#include "view/scene.hpp"

namespace realm {

class RealmView {
 public:
  Input input(const Controls& controls, Outbox<Realm>& outbox) {
    return hud_.input(controls, outbox);
  }

  void draw(const Frame<Realm>& frame, Canvas& canvas, Speaker& speaker, Preferences& preferences) {
    scene_.draw(frame, canvas, speaker);
    if (const auto s = situation(frame)) hud_.draw(*s, canvas, speaker, preferences);
  }

 private:
  /// Nothing until the first rows have come.
  static std::optional<hud::Situation> situation(const Frame<Realm>& frame) {
    const Id me = Id::of(frame.me());
    const auto whole = [&frame](const auto*... rows) -> std::optional<hud::Situation> {
      if ((... || (rows == nullptr))) return {};
      return hud::Situation{frame, *rows...};
    };
    return whole(frame.find<Hero>(me), frame.find<Pack>(me), frame.find<Standing>(me),
                 frame.find<Atlas>(me), frame.find<Land>(), frame.find<Hill>(),
                 frame.find<Boards>());
  }

  Scene scene_;
  hud::Hud hud_;
};

}  // namespace realm
