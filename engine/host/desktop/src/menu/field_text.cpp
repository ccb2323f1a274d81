#include "menu/field_text.hpp"

#include <algorithm>
#include <cmath>

#include <tandem/render/painter.hpp>

namespace tandem::detail::desktop {

FieldText::FieldText(const LineEditor& editor, Fonts& fonts, int font_pixels, double room)
    : fonts_(&fonts),
      font_{.pixels = font_pixels},
      shown_(editor.text()),
      caret_(editor.caret() + editor.composition().size()) {
  shown_.insert(editor.caret(), editor.composition());
  const auto fits = [&](std::size_t start, std::size_t end) {
    return end - start <= Painter::max_text_bytes &&
           fonts.width(std::string_view(shown_).substr(start, end - start), font_) <= room;
  };
  if (fits(0, shown_.size())) return;
  std::size_t end = start_ = caret_;
  while (start_ > 0 && fits(character_before(shown_, start_), end)) {
    start_ = character_before(shown_, start_);
  }
  while (end < shown_.size() && fits(start_, character_after(shown_, end))) {
    end = character_after(shown_, end);
  }
  shown_ = shown_.substr(start_, end - start_);
}

double FieldText::place_of(std::size_t index) const {
  return fonts_->caret(shown_, std::max(index, start_) - start_, font_);
}

std::size_t FieldText::index_at(double place) const {
  const auto miss = [&](std::size_t at) { return std::abs(place_of(start_ + at) - place); };
  std::size_t nearest = 0;
  for (std::size_t at = 0; at < shown_.size();) {
    at = character_after(shown_, at);
    if (miss(at) < miss(nearest)) nearest = at;
  }
  return start_ + nearest;
}

}  // namespace tandem::detail::desktop
