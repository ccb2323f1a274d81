#pragma once

#include <array>
#include <string_view>

#include <tandem/render/painter.hpp>

#include "layer.hpp"

namespace tandem::detail {

/// A line of text, fitted to its style and measured in pixels.
class TextLine {
 public:
  TextLine(Layer& layer, std::string_view text, const TextStyle& style);
  TextLine(const TextLine&) = delete;
  TextLine& operator=(const TextLine&) = delete;
  ~TextLine() = default;

  double width() const { return font_width_ * stretch_; }
  double size() const { return font_.pixels * stretch_; }

  void add(Vec left, const Ink& ink) const;

 private:
  static constexpr std::string_view ellipsis = "…";

  void set_size(double pixels, bool bold);
  void measure();
  void cut(double max_width);
  void add_run(Vec left, AtlasRegion region, const Ink& ink) const;

  Layer* layer_;
  std::string_view text_;
  std::array<char, Painter::max_text_bytes + ellipsis.size()> cut_text_{};
  std::size_t run_bytes_ = 1;
  Font font_;
  double font_width_ = 0;
  double stretch_ = 1;  ///< From the size that is rasterised to the size that is drawn.
};

}  // namespace tandem::detail
