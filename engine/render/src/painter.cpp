#include <tandem/render/painter.hpp>

#include <algorithm>
#include <ranges>

#include <tandem/core/utf8.hpp>
#include "layer.hpp"
#include "text_line.hpp"

namespace tandem {
namespace {

using detail::Figure;
using detail::Ink;
using detail::Layer;
using detail::premultiply;
using detail::TextLine;

constexpr double halo_opacity = 0.55;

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

}  // namespace

void Painter::circle(Vec centre, double radius, Colour colour, const Style& style) const {
  Style round = style;
  round.corner = radius;
  box(centre, Vec{2, 2} * radius, colour, round);
}

void Painter::box(Vec centre, Vec size, Colour colour, const Style& style) const {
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

void Painter::line(Vec from, Vec to, double width, Colour colour, const Style& style) const {
  const Brush brush = make_brush(*layer_, colour, style, width);
  const Vec middle = layer_->to_pixels.apply((from + to) / 2);
  const Vec half = (to - from) * (layer_->to_pixels.scale / 2);
  if (brush.half_line == 0) return;
  if (!visible(*layer_, middle, {std::abs(half.x), std::abs(half.y)}, brush.reach())) return;
  const Figure figure = make_figure({length(half), 0}, brush.half_line);
  paint_figure(*layer_, middle, unit(half, {1, 0}), figure, brush);
}

void Painter::arc(Vec centre, double radius, double start, double sweep, double width,
                  Colour colour, const Style& style) const {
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

void Painter::polygon(std::span<const Vec> corners, Colour colour, const Style& style) const {
  corners = corners.first(std::min(corners.size(), max_corners));
  Vec centre;
  for (const Vec corner : corners) centre += corner / static_cast<double>(corners.size());
  std::array<Vec, max_corners> offsets;
  std::ranges::transform(corners, offsets.begin(), [centre](Vec at) { return at - centre; });
  shape(std::span(offsets).first(corners.size()), centre, 1, 0, colour, style);
}

void Painter::shape(std::span<const Vec> corners, Vec centre, double scale, double angle,
                    Colour colour, const Style& style) const {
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

void Painter::glow(Vec centre, double radius, Colour colour) const {
  const Vec middle = layer_->to_pixels.apply(centre);
  const double reach = radius * layer_->to_pixels.scale;
  if (reach <= 0 || !visible(*layer_, middle, {}, reach)) return;
  add_figure(layer_->mesh, middle, {1, 0},
             {.figure = {.glow = static_cast<float>(reach)}, .colour = premultiply(colour, true)});
}

void Painter::text(Vec at, std::string_view text, const TextStyle& style) const {
  if (text.empty() || style.size <= 0) return;
  const TextLine line(*layer_, text, style);
  Vec left = layer_->to_pixels.apply(at);
  if (style.align != Align::left) left.x -= line.width() / (style.align == Align::centre ? 2 : 1);
  const Vec half{line.width() / 2, 0};
  if (!visible(*layer_, left + half, half, line.size())) return;

  if (style.shadow) {
    const Colour shadow = colours::black.faded(0.7 * style.colour.alpha);
    line.add(left + Vec{0, std::ceil(line.size() / 16)},
             {.figure = {.glow = Figure::text}, .colour = premultiply(shadow, false)});
  }
  line.add(left, {.figure = {.radius = 1, .glow = Figure::text},
                  .colour = premultiply(style.colour, false)});
}

double Painter::text_width(std::string_view text, const TextStyle& style) const {
  return TextLine(*layer_, text, style).width() / layer_->to_pixels.scale;
}

std::vector<std::string_view> Painter::wrap(std::string_view text, const TextStyle& style,
                                            double indent) const {
  TextStyle unbounded = style;
  unbounded.max_width = 0;
  std::vector<std::string_view> lines;
  for (text = detail::utf8_prefix(text, text.size()); !text.empty();) {
    const double room = style.max_width - (lines.empty() ? indent : 0);
    const auto start = [text](std::size_t bytes) {
      return detail::utf8_prefix(text, bytes).size();
    };
    const auto fits = [&](std::size_t bytes) {
      return text_width(text.substr(0, start(bytes)), unbounded) <= room;
    };
    std::size_t most = std::min(text.size(), max_text_bytes);
    if (!fits(most))
      most = *std::ranges::partition_point(std::views::iota(std::size_t{1}, most), fits) - 1;
    // A line has at least one character, however narrow it must be.
    while (start(most) == 0) ++most;
    std::size_t end = start(most);
    const std::size_t space = end < text.size() ? text.rfind(' ', end) : text.npos;
    if (space != text.npos && space > 0) end = space;
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  }
  return lines;
}

}  // namespace tandem
