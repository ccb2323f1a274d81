#include <tandem/render/painter.hpp>

#include <tandem/core/utf8.hpp>

#include "layer.hpp"

namespace tandem {
namespace {

using detail::Figure;
using detail::Ink;
using detail::Layer;
using detail::premultiply;

constexpr double halo_opacity = 0.55;
constexpr double max_font_pixels = 128;

/// A colour and a style, in pixels.
struct Brush {
  Colour colour;
  double half_line = 0;
  double glow = 0;
  bool additive = false;

  double reach() const { return half_line + maths::max(glow, 1); }
};

Brush make_brush(const Layer& layer, Colour colour, const Style& style, double line) {
  const double scale = layer.to_pixels.scale;
  // A line thinner than a pixel is drawn fainter, so that it does not shimmer.
  const double width = maths::max(0, line * scale);
  return {.colour = width > 0 && width < 1 ? colour.faded(width) : colour,
          .half_line = width > 0 ? maths::max(width, 1) / 2 : 0,
          .glow = maths::max(0, style.glow * scale),
          .additive = style.additive};
}

/// Also false for anything that is not finite.
bool visible(const Layer& layer, Vec centre, Vec half_size, double reach) {
  const Vec offset = centre - (layer.pixels / 2);
  const Vec allowed = half_size + Vec{reach, reach} + (layer.pixels / 2);
  return std::abs(offset.x) < allowed.x && std::abs(offset.y) < allowed.y &&
         std::isfinite(allowed.x + allowed.y);
}

Figure make_figure(Vec half_size, double radius) {
  return {.half_width = static_cast<float>(half_size.x),
          .half_height = static_cast<float>(half_size.y),
          .radius = static_cast<float>(radius)};
}

/// Calls `add` with the ink of the halo, if there is one, and then with that of the body.
template <class Add>
void paint(const Brush& brush, Figure figure, const Add& add) {
  if (brush.glow > 0) {
    Ink halo{.figure = figure, .colour = premultiply(brush.colour.faded(halo_opacity), true)};
    halo.figure.glow = static_cast<float>(brush.glow);
    add(halo);
  }
  add(Ink{.figure = figure, .colour = premultiply(brush.colour, brush.additive)});
}

void paint_figure(Layer& layer, Vec centre, Vec axis, Figure figure, const Brush& brush) {
  paint(brush, figure, [&](const Ink& ink) { add_figure(layer.mesh, centre, axis, ink); });
}

void paint_contour(Layer& layer, double half_length, const Brush& brush) {
  paint(brush, make_figure({half_length, 0}, brush.half_line), [&](const Ink& ink) {
    if (brush.half_line > 0) {
      add_band(layer.mesh, layer.contour, ink);
    } else {
      add_fill(layer.mesh, layer.contour, ink.figure.glow, ink.colour);
    }
  });
}

/// Only a few sizes above the smallest are rasterised, so that zooming does not flood the atlas.
detail::Font font_for(double pixels, bool bold) {
  const int wanted =
      static_cast<int>(std::rint(maths::min(maths::max(4, pixels), max_font_pixels)));
  const int step = wanted <= 48 ? 1 : 16;
  return {.pixels = (wanted + step - 1) / step * step, .bold = bold};
}

/// A line of text, measured. Numbers change all the time, so they are set digit by digit.
class TextLine {
 public:
  TextLine(Layer& layer, std::string_view text, const TextStyle& style)
      : layer_(&layer),
        text_(detail::utf8_prefix(text, Painter::max_text_bytes)),
        run_bytes_(text_.find_first_not_of("0123456789+-.,:/% ") == std::string_view::npos
                       ? 1
                       : text_.size()) {
    const double pixels = style.size * layer.to_pixels.scale;
    const double max_width = style.max_width * layer.to_pixels.scale;
    set_size(pixels, style.bold);
    if (max_width > 0 && width() > max_width) {
      set_size(std::floor(pixels * max_width / width()), style.bold);
      stretch_ = maths::min(stretch_, max_width / font_width_);
    }
  }

  double width() const { return font_width_ * stretch_; }
  double size() const { return font_.pixels * stretch_; }

  void add(Vec left, const Ink& ink) const {
    for (std::size_t i = 0; i < text_.size(); i += run_bytes_) {
      const std::string_view run = text_.substr(i, run_bytes_);
      add_run(left, layer_->atlas->region(run, font_), ink);
      left.x += layer_->atlas->width(run, font_) * stretch_;
    }
  }

 private:
  void set_size(double pixels, bool bold) {
    font_ = font_for(pixels, bold);
    stretch_ = std::abs(pixels - font_.pixels) <= 0.5 ? 1 : pixels / font_.pixels;
    font_width_ = 0;
    for (std::size_t i = 0; i < text_.size(); i += run_bytes_) {
      font_width_ += layer_->atlas->width(text_.substr(i, run_bytes_), font_);
    }
  }

  void add_run(Vec left, detail::AtlasRegion region, const Ink& ink) const {
    if (region.width == 0 || !layer_->mesh.begin(4, ink)) return;
    const Vec size = Vec2<int>{region.width, region.height};
    const Vec source = Vec2<int>{region.x, region.y};
    const Vec exact = left - (Vec{1.0 * detail::TextAtlas::margin(font_), size.y / 2} * stretch_);
    // On whole pixels, text stays as sharp as the platform made it.
    const Vec top_left{std::rint(exact.x), std::rint(exact.y)};
    for (const Vec corner : {Vec{}, Vec{size.x, 0}, Vec{0, size.y}, size}) {
      layer_->mesh.vertex(top_left + (corner * stretch_), (source + corner) / detail::atlas_side);
    }
    layer_->mesh.bridge(0, 1, 2, 3);
  }

  Layer* layer_;
  std::string_view text_;
  std::size_t run_bytes_;
  detail::Font font_;
  double font_width_ = 0;
  double stretch_ = 1;
};

}  // namespace

void Painter::circle(Vec centre, double radius, Colour colour, const Style& style) {
  Style round = style;
  round.corner = radius;
  box(centre, Vec{2, 2} * radius, colour, round);
}

void Painter::box(Vec centre, Vec size, Colour colour, const Style& style) {
  const Brush brush = make_brush(*layer_, colour, style, style.outline);
  const Vec middle = layer_->to_pixels.apply(centre);
  const Vec half = size * (layer_->to_pixels.scale / 2);
  if (half.x <= 0 || half.y <= 0 || !visible(*layer_, middle, half, brush.reach())) return;
  const double radius =
      maths::min(maths::max(0, style.corner * layer_->to_pixels.scale), maths::min(half.x, half.y));
  if (brush.half_line > 0) {
    trace_box(layer_->contour, middle, half, radius, brush.reach());
    paint_contour(*layer_, 0, brush);
  } else {
    paint_figure(*layer_, middle, {1, 0}, make_figure(half - Vec{radius, radius}, radius), brush);
  }
}

void Painter::line(Vec from, Vec to, double width, Colour colour, const Style& style) {
  const Brush brush = make_brush(*layer_, colour, style, width);
  const Vec middle = layer_->to_pixels.apply((from + to) / 2);
  const Vec half = (to - from) * (layer_->to_pixels.scale / 2);
  if (brush.half_line == 0) return;
  if (!visible(*layer_, middle, {std::abs(half.x), std::abs(half.y)}, brush.reach())) return;
  const Figure figure = make_figure({length(half), 0}, brush.half_line);
  paint_figure(*layer_, middle, unit(half, {1, 0}), figure, brush);
}

void Painter::arc(Vec centre, double radius, double start, double sweep, double width,
                  Colour colour, const Style& style) {
  const Brush brush = make_brush(*layer_, colour, style, width);
  const Vec middle = layer_->to_pixels.apply(centre);
  const double size = radius * layer_->to_pixels.scale;
  if (brush.half_line == 0 || size <= 0 || sweep == 0 || std::isnan(sweep)) return;
  if (!visible(*layer_, middle, {size, size}, brush.reach())) return;
  if (std::abs(sweep) >= maths::tau) {
    trace_box(layer_->contour, middle, {size, size}, size, brush.reach());
  } else {
    trace_arc(layer_->contour, middle, size, start, sweep, brush.reach());
  }
  paint_contour(*layer_, maths::min(std::abs(sweep), maths::tau) * size / 2, brush);
}

void Painter::polygon(std::span<const Vec> corners, Colour colour, const Style& style) {
  corners = corners.first(std::min(corners.size(), max_corners));
  Vec centre;
  for (const Vec corner : corners) centre += corner / static_cast<double>(corners.size());
  std::array<Vec, max_corners> offsets;
  std::ranges::transform(corners, offsets.begin(), [centre](Vec at) { return at - centre; });
  shape(std::span(offsets).first(corners.size()), centre, 1, 0, colour, style);
}

void Painter::shape(std::span<const Vec> corners, Vec centre, double scale, double angle,
                    Colour colour, const Style& style) {
  const std::size_t count = std::min(corners.size(), max_corners);
  const Brush brush = make_brush(*layer_, colour, style, style.outline);
  const Vec middle = layer_->to_pixels.apply(centre);
  const Vec axis = direction(angle) * (scale * layer_->to_pixels.scale);
  std::array<Vec, max_corners> placed;
  double radius = 0;
  for (std::size_t i = 0; i < count; ++i) {
    placed[i] = middle + (axis * corners[i].x) + (perpendicular(axis) * corners[i].y);
    if (!std::isfinite(placed[i].x + placed[i].y)) return;
    radius = maths::max(radius, distance(placed[i], middle));
  }
  if (count < 3 || !visible(*layer_, middle, {radius, radius}, brush.reach())) return;
  trace_polygon(layer_->contour, std::span(placed).first(count), middle);
  paint_contour(*layer_, 0, brush);
}

void Painter::glow(Vec centre, double radius, Colour colour) {
  const Vec middle = layer_->to_pixels.apply(centre);
  const double reach = radius * layer_->to_pixels.scale;
  if (reach <= 0 || !visible(*layer_, middle, {}, reach)) return;
  add_figure(layer_->mesh, middle, {1, 0},
             {.figure = {.glow = static_cast<float>(reach)}, .colour = premultiply(colour, true)});
}

void Painter::text(Vec at, std::string_view text, const TextStyle& style) {
  if (text.empty() || style.size <= 0) return;
  const TextLine line(*layer_, text, style);
  Vec left = layer_->to_pixels.apply(at);
  if (style.align != Align::left) left.x -= line.width() / (style.align == Align::centre ? 2 : 1);
  const Vec half{line.width() / 2, 0};
  if (!visible(*layer_, left + half, half, line.size())) return;

  // A shadow keeps text readable on any ground.
  const Colour shadow = colours::black.faded(0.7 * style.colour.alpha);
  line.add(left + Vec{0, std::ceil(line.size() / 16)},
           {.figure = {.glow = Figure::text}, .colour = premultiply(shadow, false)});
  line.add(left, {.figure = {.radius = 1, .glow = Figure::text},
                  .colour = premultiply(style.colour, false)});
}

double Painter::text_width(std::string_view text, const TextStyle& style) {
  return TextLine(*layer_, text, style).width() / layer_->to_pixels.scale;
}

}  // namespace tandem
