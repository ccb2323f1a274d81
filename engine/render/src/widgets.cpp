#include <tandem/render/widgets.hpp>

#include <array>
#include <cstdlib>
#include <string>

#include <tandem/core/random.hpp>

namespace tandem::ui {
namespace {

/// Grid lines closer than this many points would be only noise.
constexpr double min_grid_spacing = 6;

/// As `std::to_string`, whose tables and unrolled loops are half a kilobyte of download.
std::string decimal(int number) {
  std::array<char, 11> text{};
  std::size_t first = text.size();
  for (int rest = number; rest != 0 || first == text.size(); rest /= 10) {
    text[--first] = static_cast<char>('0' + std::abs(rest % 10));
  }
  if (number < 0) text[--first] = '-';
  return {&text[first], text.size() - first};
}

/// One star in each square of a grid that moves at `parallax` times the speed of the world.
void draw_stars(Canvas& canvas, double parallax, double spacing, double radius) {
  const Vec size = canvas.screen_size();
  const Vec corner = canvas.to_world(size / 2) * (canvas.zoom() * parallax / spacing);
  const Vec first{std::floor(corner.x), std::floor(corner.y)};
  for (int row = 0; (row - 1) * spacing < size.y; ++row) {
    for (int column = 0; (column - 1) * spacing < size.x; ++column) {
      const Vec cell = first + Vec2<int>{column, row};
      Random random(
          detail::mix(detail::mix(std::llrint(spacing), std::llrint(cell.x)), std::llrint(cell.y)));
      const Vec at = (cell - corner + Vec{0.5, 0.5} + random.point(0.5)) * spacing;
      const double twinkle = maths::sin(canvas.seconds() * random.real(0.5, 2));
      const Colour tint = mix(colours::mist, colours::white, random.real());
      canvas.circle(canvas.to_world(at), random.real(0.5, 1) * radius / canvas.zoom(),
                    tint.faded(0.45 + (0.2 * twinkle)));
    }
  }
}

/// Draws only the lines on screen, of those that cross the unit vector `axis`.
void draw_grid_lines(Canvas& canvas, Vec centre, Vec size, double cell, Vec axis) {
  const Vec across{axis.y, axis.x};
  const Vec half_line = across * (dot(size, across) / 2);
  const double half = (dot(size, axis) / 2) - (cell / 4);
  const double low = maths::max(-half, dot(canvas.to_world({}) - centre, axis));
  const double high = maths::min(half, dot(canvas.to_world(canvas.screen_size()) - centre, axis));
  for (long long line = std::llrint(std::ceil(low / cell));
       static_cast<double>(line) * cell <= high; ++line) {
    const Vec middle = centre + (axis * (static_cast<double>(line) * cell));
    canvas.line(middle - half_line, middle + half_line, 1 / canvas.zoom(),
                colours::accent.faded(line % 4 == 0 ? 0.17 : 0.08));
  }
}

void draw_edge_arrow(Canvas& canvas, Vec towards, Colour colour) {
  const Vec middle = canvas.screen_size() / 2;
  const Vec offset = towards - middle;
  const double excess =
      maths::max(std::abs(offset.x) / (middle.x - 14), std::abs(offset.y) / (middle.y - 14));
  canvas.screen().shape(shapes::dart, middle + (offset / excess), 8, angle_of(offset),
                        colour.faded(0.85));
}

}  // namespace

void starfield(Canvas& canvas) {
  draw_stars(canvas, 0.15, 90, 0.9);
  draw_stars(canvas, 0.4, 170, 1.5);
}

void arena(Canvas& canvas, Vec centre, Vec size, double cell) {
  const double point = 1 / canvas.zoom();
  const double side = maths::min(size.x, size.y);
  canvas.glow(centre, 1.2 * side, Colour::hex(0x3560ff).faded(0.26));
  canvas.circle(centre, side / 6, colours::accent.faded(0.2), {.outline = 1.5 * point});
  if (cell >= min_grid_spacing * point) {
    draw_grid_lines(canvas, centre, size, cell, {1, 0});
    draw_grid_lines(canvas, centre, size, cell, {0, 1});
  }
  canvas.box(centre, size, mix(colours::accent, colours::night, 0.35),
             {.outline = 2.5 * point, .glow = 30 * point, .corner = cell / 4});
}

void bar(Painter painter, Vec centre, Vec size, double share, Colour colour) {
  const double width = size.x * maths::clamp(share, 0, 1);
  painter.box(centre, size, mix(colour, colours::night, 0.75), {.corner = size.y});
  painter.box(centre - Vec{(size.x - width) / 2, 0}, {width, size.y}, colour, {.corner = size.y});
}

void name_tag(Canvas& canvas, Vec at, double radius, std::string_view name, double health,
              Colour colour) {
  const Vec size = canvas.screen_size();
  const Vec middle = canvas.to_screen(at);
  if (middle.x < 0 || middle.y < 0 || middle.x > size.x || middle.y > size.y) {
    draw_edge_arrow(canvas, middle, colour);
    return;
  }
  const Vec top = middle - Vec{0, radius * canvas.zoom()};
  bar(canvas.screen(), top - Vec{0, 8}, {36, 4}, health, colour);
  canvas.screen().text(top - Vec{0, 21}, name, {.size = 13, .bold = true, .max_width = 150});
}

void controls_hint(Canvas& canvas, std::string_view keyboard, std::string_view touch,
                   std::string_view gamepad) {
  constexpr double shown_seconds = 10;
  const std::string_view text = canvas.controls().by_device(keyboard, touch, gamepad);
  hint(canvas, text, maths::min(shown_seconds - canvas.seconds(), 1));
}

void hint(Canvas& canvas, std::string_view text, double opacity) {
  if (opacity <= 0) return;
  Painter screen = canvas.screen();
  const Vec size = canvas.screen_size();
  const Vec at{size.x / 2, size.y - 48};
  const TextStyle style{
      .size = 14, .colour = colours::white.faded(opacity), .max_width = size.x - 56};
  screen.box(at, {screen.text_width(text, style) + 32, 34}, colours::panel.faded(0.85 * opacity),
             {.corner = 17});
  screen.text(at, text, style);
}

void Ranking::add(std::string_view name, int score, Colour colour, bool own) {
  const auto place = std::ranges::find_if(rows_, [&](const Row& row) { return row.score < score; });
  rows_.insert(place, {.name = std::string(name), .score = score, .colour = colour, .own = own});
  if (rows_.size() <= max_rows) return;
  rows_.erase(rows_.end() - (rows_.back().own ? 2 : 1));
}

void Ranking::draw(Canvas& canvas) {
  if (rows_.empty()) return;
  Painter screen = canvas.screen();
  const Vec size = canvas.screen_size();
  const bool compact = maths::min(size.x, size.y) < 500;
  const double width = compact ? 152 : 196;
  const double pitch = compact ? 21 : 27;
  const double text_size = compact ? 12 : 14;
  const double height = (pitch * static_cast<double>(rows_.size())) + 10;
  const Vec corner{size.x - width - 12, 12};

  screen.box(corner + (Vec{width, height} / 2), {width, height}, colours::panel.faded(0.8),
             {.corner = 10});
  Vec left = corner + Vec{0, 5 + (pitch / 2)};
  for (const Row& row : rows_) {
    if (row.own) {
      screen.box(left + Vec{width / 2, 0}, {width - 10, pitch}, row.colour.faded(0.18),
                 {.corner = 6});
    }
    TextStyle style{.size = text_size,
                    .colour = row.own ? colours::white : colours::mist,
                    .align = Align::left,
                    .bold = row.own,
                    .max_width = width - 68};
    screen.circle(left + Vec{16, 0}, 4, row.colour);
    screen.text(left + Vec{28, 0}, row.name, style);
    style = {.size = text_size, .align = Align::right, .bold = true};
    screen.text(left + Vec{width - 13, 0}, decimal(row.score), style);
    left.y += pitch;
  }
  rows_.clear();
}

}  // namespace tandem::ui
