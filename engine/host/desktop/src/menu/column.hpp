#pragma once

#include <string_view>
#include <vector>

#include "menu/page.hpp"
#include "system/fonts.hpp"

namespace tandem::detail::desktop {

/// Stacks text and rows of controls on a page, with the measures of the web pages.
class Column {
 public:
  static constexpr double padding = 24;
  static constexpr double gap = 12;

  Column(Page& page, Fonts& fonts, Vec top_left, double width)
      : page_(&page), fonts_(&fonts), top_left_(top_left), width_(width) {}

  void heading(std::string_view words, double size = 24, Align align = Align::centre);
  void paragraph(std::string_view words, Align align = Align::centre);
  /// Wrapped between words.
  void text(std::string_view words, const TextStyle& style, double leading = 1.5);
  void row(std::vector<Widget> widgets, double height = 46);
  /// Of each later text, whose last line is then cut. It starts at 6.
  void limit_lines(std::size_t most) { max_lines_ = most; }
  void skip(double height) { used_ += height; }

  /// With its padding.
  Box box() const { return {top_left_, top_left_ + Vec{width_, used_ - gap + padding}}; }

 private:
  Page* page_;
  Fonts* fonts_;
  Vec top_left_;
  double width_;
  double used_ = padding;
  std::size_t max_lines_ = 6;
};

/// Puts a card under all that is on the page.
void put_on_card(Page& page, Box box);

/// How much a page of `size` is scaled on `screen`: down until it fits, or up on a large one.
double scale_to_fit(Vec size, Vec screen);
/// Scales and centres a page that was laid out from the origin to `size`.
void fit_page(Page& page, Vec size, Vec screen);

}  // namespace tandem::detail::desktop
