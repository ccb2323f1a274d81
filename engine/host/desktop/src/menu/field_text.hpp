#pragma once

#include <cstddef>
#include <string>

#include "menu/line_editor.hpp"
#include "system/fonts.hpp"

namespace tandem::detail::desktop {

/// The part of a line that a field has room for, which has the caret in it. It measures in pixels.
class FieldText {
 public:
  FieldText(const LineEditor& editor, Fonts& fonts, int font_pixels, double room);

  /// With what an input method is composing.
  const std::string& shown() const { return shown_; }
  double caret() const { return place_of(caret_); }
  /// `index` is of the whole line.
  double place_of(std::size_t index) const;
  std::size_t index_at(double place) const;

 private:
  Fonts* fonts_;
  Font font_;
  std::string shown_;
  std::size_t start_ = 0;
  std::size_t caret_;
};

}  // namespace tandem::detail::desktop
