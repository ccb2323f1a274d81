#include <tandem/render/captions.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace tandem::ui {
namespace {

constexpr double plate_corner = 12;
constexpr double fade_in_seconds = 0.15;
constexpr double fade_out_seconds = 0.4;

/// The part of a ray that is inside a box, as distances along it. A miss ends before it begins.
struct Crossing {
  double begins = 0;
  double ends = std::numeric_limits<double>::max();

  Crossing(const Box& box, Vec from, Vec heading) {
    clip(box.low.x - from.x, box.high.x - from.x, heading.x);
    clip(box.low.y - from.y, box.high.y - from.y, heading.y);
  }

  void clip(double low, double high, double pace) {
    if (pace != 0) {
      begins = maths::max(begins, maths::min(low / pace, high / pace));
      ends = maths::min(ends, maths::max(low / pace, high / pace));
    } else if (low > 0 || high < 0) {
      ends = -1;
    }
  }
};

/// The greatest width that any one may keep, if all together are to fit in `room`.
double fair_width(std::vector<double> widths, double room) {
  while (!widths.empty()) {
    const double share = room / static_cast<double>(widths.size());
    const auto narrowest = std::ranges::min_element(widths);
    if (*narrowest > share) return maths::max(share, 1);
    room -= *narrowest;
    widths.erase(narrowest);
  }
  return 0;
}

}  // namespace

void plate(Painter painter, Vec centre, Vec size, double opacity) {
  painter.box(centre, size, colours::night.faded(0.72 * opacity), {.corner = plate_corner});
}

void button(Painter painter, const Box& area, std::string_view label) {
  painter.box(area, colours::panel, {.corner = 10});
  painter.box(area, colours::mist, {.outline = 1, .corner = 10});
  painter.text(area.centre(), label, {.size = 17, .bold = true, .max_width = area.size().x - 12});
}

void letterbox(Canvas& canvas, const Box& window) {
  const Vec size = canvas.screen_size();
  const auto cover = [&canvas](Vec low, Vec high) {
    if (high.x - low.x < 0.01 || high.y - low.y < 0.01) return;
    // A point larger, as the edge of a shape is soft.
    canvas.screen().box((low + high) / 2, high - low + Vec{2, 2}, colours::black);
  };
  cover({}, {window.low.x, size.y});
  cover({}, {size.x, window.low.y});
  cover({window.high.x, 0}, size);
  cover({0, window.high.y}, size);
}

Vec border_point(const Box& border, Vec heading, std::span<const Box> obstacles) {
  const Vec middle = (border.low + border.high) / 2;
  heading = unit(heading, {1, 0});
  double reach = Crossing(border, middle, heading).ends;
  for (const Box& obstacle : obstacles) {
    const Crossing crossing(obstacle, middle, heading);
    if (crossing.begins <= crossing.ends) reach = maths::min(reach, crossing.begins);
  }
  return middle + (heading * reach);
}

double fade(double age, double lifetime) {
  return maths::clamp(maths::min(age / fade_in_seconds, (lifetime - age) / fade_out_seconds), 0, 1);
}

Box caption(Painter painter, Vec at, std::span<const Phrase> phrases, const TextStyle& style) {
  const double opacity = style.colour.alpha;
  if (phrases.empty() || opacity <= 0) return {at, at};
  const double space = 0.35 * style.size;
  const double margin = 0.7 * style.size;
  const double blank = (2 * margin) + (space * static_cast<double>(phrases.size() - 1));

  TextStyle each{.size = style.size, .align = Align::left, .bold = style.bold};
  std::vector<double> widths;
  widths.reserve(phrases.size());
  for (const Phrase& phrase : phrases) widths.push_back(painter.text_width(phrase.text, each));
  if (style.max_width > 0) each.max_width = fair_width(widths, style.max_width - blank);
  Vec size{blank, 1.75 * style.size};
  for (const Phrase& phrase : phrases) size.x += painter.text_width(phrase.text, each);

  if (style.align != Align::centre) at.x += (style.align == Align::left ? size.x : -size.x) / 2;
  plate(painter, at, size, opacity);
  Vec pen{at.x - (size.x / 2) + margin, at.y};
  for (const Phrase& phrase : phrases) {
    each.colour = phrase.colour.faded(opacity);
    painter.text(pen, phrase.text, each);
    pen.x += painter.text_width(phrase.text, each) + space;
  }
  return Box::centred(at, size);
}

void Feed::add(std::vector<Phrase> phrases, bool marked) {
  if (lines_.size() == max_lines) lines_.pop_back();
  lines_.insert(lines_.begin(), {.phrases = std::move(phrases), .marked = marked});
}

Box Feed::draw(Canvas& canvas, Vec at, std::size_t rows, const TextStyle& style) {
  for (Line& line : lines_) line.age += canvas.dt();
  std::erase_if(lines_, [](const Line& line) { return line.age >= seconds; });
  Box covered{at, at};
  for (const Line& line : std::span(lines_).first(std::min(rows, lines_.size()))) {
    TextStyle faded = style;
    faded.colour = colours::white.faded(style.colour.alpha * fade(line.age, seconds));
    const Box box = caption(canvas.screen(), at, line.phrases, faded);
    covered = covered.joined(box);
    if (line.marked) {
      canvas.screen().box((box.low + box.high) / 2, box.high - box.low, faded.colour.faded(0.7),
                          {.outline = 1, .corner = plate_corner});
    }
    // A new line pushes the older ones down.
    at.y += 2 * style.size * maths::min(line.age / fade_in_seconds, 1);
  }
  return covered;
}

}  // namespace tandem::ui
