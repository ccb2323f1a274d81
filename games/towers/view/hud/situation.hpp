#pragma once

#include <string>
#include <string_view>

#include <tandem/view.hpp>

#include "layout.hpp"
#include "widgets.hpp"

namespace towers::hud {

/// What every part of the HUD draws from, and on, in one frame.
struct Situation {
  const Frame<Towers>& frame;
  const Run& run;
  const Hand& hand;
  const Progress& progress;
  const Upgrades& upgrades;
  const Layout& layout;
  const Field& field;
  Canvas& canvas;
  Speaker& speaker;
  Preferences& preferences;
  Widgets& widgets;

  Painter screen() const { return canvas.screen(); }
  double now() const { return canvas.seconds(); }
  bool touch() const { return canvas.controls().device() == Device::touch; }
  bool is_me(Id slot) const { return slot == Id::of(frame.me()); }

  std::string_view name_of(PlayerId player) const {
    const auto* slot = frame.find<Player>(player);
    return slot != nullptr ? slot->name.view() : "someone who left";
  }
  int level_of(Id slot) const {
    const auto* theirs = frame.find<Progress>(slot);
    return theirs != nullptr ? theirs->level.value() : 1;
  }
};

using ui::number;

/// To one decimal place, if it needs one.
inline std::string decimal(double value) {
  const auto tenths = static_cast<int>(std::rint(maths::min(value, 1e8) * 10));
  return number(std::trunc(tenths / 10.0)) + (tenths % 10 != 0 ? "." + number(tenths % 10) : "");
}

inline std::string percent(double share) {
  return number(static_cast<int>(std::rint(share * 100))) + "%";
}

/// With commas between the thousands.
inline std::string grouped(int value) {
  std::string digits = number(value);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

inline const Stage& stage_of(StageNumber stage) {
  return stages[static_cast<std::size_t>(stage.value())];
}

/// The key 1 for the first of a list, and so on.

}  // namespace towers::hud
