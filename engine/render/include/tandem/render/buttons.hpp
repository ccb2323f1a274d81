#pragma once

#include <optional>
#include <vector>

#include <tandem/render/controls.hpp>

namespace tandem::ui {

/// The places on the screen that can be pressed. A view lists them as it draws them, and asks in
/// `input` what the player chose. It draws nothing itself.
template <class Action>
class Buttons {
 public:
  /// At the start of each frame.
  void clear() { spots_.clear(); }

  /// In points. Later ones are on top.
  void add(const Box& area, Action action = {}, Key shortcut = {}) {
    spots_.push_back({area, action, shortcut});
  }

  std::optional<Action> at(Vec point) const {
    std::optional<Action> found;
    for (const Spot& spot : spots_) {
      if (spot.area.contains(point)) found = spot.action;
    }
    return found;
  }

  /// The one that was clicked, tapped or chosen by its key since the previous input sample.
  std::optional<Action> pressed(const Controls& controls) const {
    for (const Spot& spot : spots_) {
      if (spot.shortcut != Key{} && controls.pressed(spot.shortcut)) return spot.action;
    }
    return controls.pressed(Key::mouse_left) ? at(controls.screen_press()) : std::nullopt;
  }

 private:
  struct Spot {
    Box area;
    Action action;
    Key shortcut;
  };

  std::vector<Spot> spots_;
};

}  // namespace tandem::ui
