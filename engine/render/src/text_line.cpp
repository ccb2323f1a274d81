#include "text_line.hpp"

#include <tandem/core/utf8.hpp>

namespace tandem::detail {
namespace {

constexpr double max_font_pixels = 128;
/// Text that is too wide shrinks to this share of its size before it is cut.
constexpr double min_shrink = 0.8;

/// Large text is rasterised in only a few sizes, so that zooming does not flood the atlas.
Font font_for(double pixels, bool bold) {
  const int wanted =
      static_cast<int>(std::rint(maths::min(maths::max(4, pixels), max_font_pixels)));
  const int step = wanted <= 48 ? 1 : 16;
  return {.pixels = (wanted + step - 1) / step * step, .bold = bold};
}

}  // namespace

TextLine::TextLine(Layer& layer, std::string_view text, const TextStyle& style)
    : layer_(&layer), text_(utf8_prefix(text, Painter::max_text_bytes)) {
  const double pixels = style.size * layer.to_pixels.scale;
  const double max_width = style.max_width * layer.to_pixels.scale;
  set_size(pixels, style.bold);
  if (max_width <= 0 || width() <= max_width) return;
  set_size(std::floor(pixels * maths::max(max_width / width(), min_shrink)), style.bold);
  cut(max_width);
}

void TextLine::add(Vec left, const Ink& ink) const {
  for (std::size_t i = 0; i < text_.size(); i += run_bytes_) {
    const std::string_view run = text_.substr(i, run_bytes_);
    add_run(left, layer_->atlas->region(run, font_), ink);
    left.x += layer_->atlas->width(run, font_) * stretch_;
  }
}

void TextLine::set_size(double pixels, bool bold) {
  font_ = font_for(pixels, bold);
  stretch_ = std::abs(pixels - font_.pixels) <= 0.5 ? 1 : pixels / font_.pixels;
  measure();
}

void TextLine::measure() {
  // Numbers change all the time, so they are set digit by digit.
  const bool number = text_.find_first_not_of("0123456789+-.,:/% ") == std::string_view::npos;
  run_bytes_ = number ? 1 : text_.size();
  font_width_ = 0;
  for (std::size_t i = 0; i < text_.size(); i += run_bytes_) {
    font_width_ += layer_->atlas->width(text_.substr(i, run_bytes_), font_);
  }
}

void TextLine::cut(double max_width) {
  std::string_view kept = text_;
  while (width() > max_width && !kept.empty()) {
    const double fitting = static_cast<double>(kept.size() - 1) * max_width / width();
    kept = utf8_prefix(kept, static_cast<std::size_t>(fitting));
    std::ranges::copy(ellipsis, std::ranges::copy(kept, cut_text_.begin()).out);
    text_ = {cut_text_.data(), kept.size() + ellipsis.size()};
    measure();
  }
}

void TextLine::add_run(Vec left, AtlasRegion region, const Ink& ink) const {
  if (region.width == 0 || !layer_->mesh.begin(4, ink)) return;
  const Vec size = Vec2<int>{region.width, region.height};
  const Vec source = Vec2<int>{region.x, region.y};
  const Vec exact = left - (Vec{1.0 * TextAtlas::margin(font_), size.y / 2} * stretch_);
  // On whole pixels, text stays as sharp as the platform made it.
  const Vec top_left{std::rint(exact.x), std::rint(exact.y)};
  for (const Vec corner : {Vec{}, Vec{size.x, 0}, Vec{0, size.y}, size}) {
    layer_->mesh.vertex(top_left + (corner * stretch_), (source + corner) / atlas_side);
  }
  layer_->mesh.bridge(0, 1, 2, 3);
}

}  // namespace tandem::detail
