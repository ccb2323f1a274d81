#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "menu/page.hpp"
#include "system/fonts.hpp"

namespace tandem::detail::desktop {

enum class Move : std::uint8_t { up, down, left, right, next, previous, accept, pad_accept, back };

/// The controls that stand out, by their text.
struct Highlights {
  std::optional<std::string> focused;
  std::optional<std::string> hovered;
  bool ring = false;  ///< The focus was last moved by a key or a gamepad.
};

/// Works the controls of the current page, by pointer, keys or gamepad. It measures in points.
class Form {
 public:
  Form(std::function<Page()> lay_out, Fonts& fonts)
      : lay_out_(std::move(lay_out)), fonts_(&fonts) {}

  /// The current one. Asking for it moves the focus there.
  Page page();
  const Highlights& highlights() const { return highlights_; }

  void move(Move move);
  void point(Vec at);
  /// False if there is no control there.
  bool press(Vec at);
  void release(Vec at);
  bool pressing() const { return pressed_.has_value(); }

  struct Field {
    LineEditor* editor = nullptr;
    Box box;
  };
  /// The one that has the focus.
  std::optional<Field> field();

 private:
  void drag(const Page& page, const Widget& widget, Vec at, bool select);

  std::function<Page()> lay_out_;
  Fonts* fonts_;
  std::string page_name_;
  std::map<std::string, std::optional<std::string>> last_focus_;  ///< Of each page.
  Highlights highlights_;
  std::optional<std::string> pressed_;
};

}  // namespace tandem::detail::desktop
