#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/geometry/box.hpp>
#include <tandem/render/painter.hpp>

#include "menu/line_editor.hpp"
#include "system/cover.hpp"

namespace tandem::detail::desktop {

struct Widget {
  // clang-format off
  enum class Kind : std::uint8_t {
    label, card, logo,
    button, primary, link, tile, field, toggle, slider, choice,
    leave_icon, settings_icon, invite_icon,
  };
  // clang-format on

  bool is_control() const { return kind >= Kind::button; }
  Vec centre() const { return (box.low + box.high) / 2; }
  Vec size() const { return box.high - box.low; }
  /// Of a field: where its text goes, beside its label.
  Box text_box() const { return {box.low + Vec{text.empty() ? 14 : 78, 0}, box.high - Vec{14, 0}}; }
  /// Of a slider or a choice.
  Box track() const { return {{box.high.x - (size().x / 2), box.low.y}, box.high - Vec{12, 0}}; }

  Kind kind = Kind::label;
  std::string text;  ///< It also tells a control from the others on its page.
  std::function<void()> activate;
  std::function<void(int step)> adjust;     ///< Left and right.
  std::function<void(double share)> slide;  ///< The pointer, along the track.
  LineEditor* editor = nullptr;
  std::string detail;  ///< A field's placeholder, or the value of a choice.
  double value = 0;    ///< A toggle's or a slider's, from 0 to 1.
  double share = 1;    ///< Of the width of its row.
  TextStyle style;     ///< A label's.
  Box box;
};

/// One screen or dialog, laid out from the state of the menus. It lasts for one event or frame.
struct Page {
  enum class Backdrop : std::uint8_t { none, dimmed, night };

  Vec to_page(Vec screen) const { return (screen - origin) / scale; }
  Box to_screen(Box box) const { return {origin + (box.low * scale), origin + (box.high * scale)}; }

  std::string name;
  Backdrop backdrop = Backdrop::night;
  std::vector<Widget> widgets;  ///< Later ones on top. Tab goes through them in order.
  std::vector<Cover> covers;
  /// A page that opens by itself has none, so that a player who is still firing presses nothing.
  std::optional<std::string> first_focus;
  bool keeps_focus = false;            ///< From one visit to the next.
  std::function<void()> back;          ///< Escape, or the east button.
  std::function<void()> press_beside;  ///< A press on nothing.
  /// The south button on a field.
  std::function<void(const Widget& field)> spell;
  Vec origin;
  double scale = 1;
};

}  // namespace tandem::detail::desktop
