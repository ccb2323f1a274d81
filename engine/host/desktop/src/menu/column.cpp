#include "menu/column.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tandem::detail::desktop {

void Column::heading(std::string_view words, double size, Align align) {
  text(words, {.size = size, .align = align, .bold = true}, 1.2);
}

void Column::paragraph(std::string_view words, Align align) {
  text(words, {.colour = colours::mist, .align = align});
}

void Column::text(std::string_view words, const TextStyle& style, double leading) {
  if (words.empty()) return;
  const Font font{.pixels = static_cast<int>(style.size), .bold = style.bold};
  // Glyphs fall on whole pixels, so a line is a little wider at some scales.
  const double room = 0.97 * (width_ - (2 * padding));
  for (std::size_t line = 1; !words.empty(); ++line) {
    std::size_t end = line == max_lines_ ? words.size() : std::min(words.find(' '), words.size());
    while (end < words.size()) {
      const std::size_t next = std::min(words.find(' ', end + 1), words.size());
      if (fonts_->width(words.substr(0, next), font) > room) break;
      end = next;
    }
    row({{.text = std::string(words.substr(0, end)), .style = style}},
        std::round(style.size * leading));
    used_ -= gap;
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  used_ += gap;
}

void Column::row(std::vector<Widget> widgets, double height) {
  double shares = 0;
  for (const Widget& widget : widgets) shares += widget.share;
  const double room = width_ - (2 * padding) - (gap * static_cast<double>(widgets.size() - 1));
  Vec at = top_left_ + Vec{padding, used_};
  for (Widget& widget : widgets) {
    widget.box = {at, at + Vec{room * widget.share / shares, height}};
    at.x = widget.box.high.x + gap;
    page_->widgets.push_back(std::move(widget));
  }
  used_ += height + gap;
}

void put_on_card(Page& page, Box box) {
  page.widgets.insert(page.widgets.begin(), {.kind = Widget::Kind::card, .box = box});
}

double scale_to_fit(Vec size, Vec screen) {
  constexpr double margin = 28;
  const double largest = std::clamp(screen.y / 860, 1.0, 2.0);
  return std::clamp(std::min((screen.x - margin) / size.x, (screen.y - margin) / size.y), 0.1,
                    largest);
}

void fit_page(Page& page, Vec size, Vec screen) {
  page.scale = scale_to_fit(size, screen);
  const Vec origin = (screen - (size * page.scale)) / 2;
  page.origin = {std::round(origin.x), std::round(origin.y)};
}

}  // namespace tandem::detail::desktop
