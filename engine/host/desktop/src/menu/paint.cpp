#include "menu/paint.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>

#include "menu/field_text.hpp"

namespace tandem::detail::desktop {
namespace {

constexpr Colour edge = Colour::hex(0x2a355e);
constexpr double control_corner = 10;
constexpr double card_corner = 18;

void paint_backdrop(Page::Backdrop backdrop, Canvas& canvas) {
  Painter screen = canvas.screen();
  const Vec size = canvas.screen_size();
  if (backdrop == Page::Backdrop::dimmed) screen.box(size / 2, size * 2, colours::night.faded(0.6));
  if (backdrop != Page::Backdrop::night) return;
  const double reach = std::max(size.x, size.y);
  screen.glow({0.15 * size.x, 0}, 1.15 * reach, Colour::hex(0x0e2452));
  screen.glow({0.95 * size.x, size.y}, reach, Colour::hex(0x2b0d31));
}

/// Draws the widgets of one page, in its units.
class WidgetPainter {
 public:
  WidgetPainter(const Page& page, Painter screen, Fonts& fonts, double density)
      : page_(&page), screen_(screen), fonts_(&fonts), density_(density) {}

  void paint(const Widget& widget, const Highlights& highlights) {
    const bool focused = widget.is_control() && widget.text == highlights.focused;
    const bool hovered = widget.is_control() && widget.text == highlights.hovered;
    switch (widget.kind) {
      case Widget::Kind::label: text(widget.box, widget.text, widget.style); break;
      case Widget::Kind::card: card(widget.box, edge); break;
      case Widget::Kind::tile: card(widget.box, hovered ? colours::accent : edge); break;
      case Widget::Kind::logo: logo(widget); break;
      case Widget::Kind::button:
      case Widget::Kind::primary: button(widget, hovered); break;
      case Widget::Kind::link: link(widget, hovered); break;
      case Widget::Kind::field: return field(widget, focused);
      case Widget::Kind::toggle: toggle(widget); break;
      case Widget::Kind::slider: slider(widget); break;
      case Widget::Kind::choice: choice(widget, hovered); break;
      case Widget::Kind::leave_icon:
      case Widget::Kind::settings_icon:
      case Widget::Kind::invite_icon: return icon(widget, hovered);
    }
    if (focused && highlights.ring) ring(widget);
  }

 private:
  Vec point(Vec at) const { return page_->origin + (at * page_->scale); }

  void fill(Box box, Colour colour, double corner, Style style = {}) {
    const Box shown = page_->to_screen(box);
    // On whole pixels, a hairline is sharp.
    const auto snap = [this](Vec at) {
      return Vec{std::round(at.x * density_), std::round(at.y * density_)} / density_;
    };
    const Vec low = snap(shown.low);
    const Vec high = snap(shown.high);
    style.corner = corner * page_->scale;
    screen_.box((low + high) / 2, high - low - Vec{style.outline, style.outline}, colour, style);
  }

  void strokes(std::initializer_list<Vec> through, Vec origin, double unit, Colour colour) {
    for (const Vec* from = through.begin(); from + 1 != through.end(); ++from) {
      screen_.line(point(origin + (from[0] * unit)), point(origin + (from[1] * unit)),
                   2 * page_->scale, colour);
    }
  }

  /// Gives its width.
  double text(Box box, std::string_view words, TextStyle style) {
    const Box shown = page_->to_screen(box);
    Vec at = (shown.low + shown.high) / 2;
    if (style.align == Align::left) at.x = shown.low.x;
    if (style.align == Align::right) at.x = shown.high.x;
    style.size *= page_->scale;
    style.max_width = shown.high.x - shown.low.x;
    style.shadow = false;
    screen_.text(at, words, style);
    return screen_.text_width(words, style) / page_->scale;
  }

  void ring(const Widget& widget) {
    const bool bare = widget.kind >= Widget::Kind::toggle;
    const Vec margin{bare ? 10 : 5, bare ? 2 : 5};
    const double corner = widget.kind == Widget::Kind::tile ? card_corner : control_corner;
    fill({widget.box.low - margin, widget.box.high + margin}, colours::white, corner + 4,
         {.outline = 2});
  }

  void card(Box box, Colour border) {
    for (int layer = 1; layer <= 8; ++layer) {
      const Box shadow = Box{box.low + Vec{0, 14}, box.high + Vec{0, 14}}.grown((3 * layer) - 9);
      fill(shadow, colours::black.faded(0.03), card_corner + (3 * layer));
    }
    fill(box, colours::panel, card_corner);
    fill(box, border, card_corner, {.outline = 1});
  }

  void logo(const Widget& widget) {
    const double radius = 0.3 * widget.size().x * page_->scale;
    const Vec step{0.2 * widget.size().x, 0};
    screen_.shape(shapes::dart, point(widget.centre() - step), radius, 0, Colour::hex(0xff9d1f));
    screen_.shape(shapes::dart, point(widget.centre() + step), radius, 0, colours::accent);
  }

  void button(const Widget& widget, bool hovered) {
    const bool primary = widget.kind == Widget::Kind::primary;
    if (primary) {
      fill(widget.box, mix(colours::accent, colours::white, hovered ? 0.2 : 0), control_corner);
    } else {
      fill(widget.box, hovered ? colours::accent : edge, control_corner, {.outline = 1});
    }
    text(widget.box.grown(-6), widget.detail.empty() ? widget.text : widget.detail,
         {.colour = primary ? colours::night : colours::white, .bold = true});
  }

  void link(const Widget& widget, bool hovered) {
    const Colour colour = hovered ? colours::white : colours::mist;
    const double width = text(widget.box, widget.text, {.colour = colour});
    fill(Box::centred(widget.centre() + Vec{0, 9.5}, {width, 1}), colour.faded(0.7), 0);
  }

  void field(const Widget& widget, bool focused) {
    fill(widget.box, colours::night, control_corner);
    fill(widget.box, focused ? colours::accent : edge, control_corner,
         {.outline = focused ? 2.0 : 1.0});
    const Box box = widget.text_box();
    text({widget.box.low + Vec{14, 0}, {box.low.x - 6, box.high.y}}, widget.text,
         {.size = 14, .colour = colours::mist, .align = Align::left});

    const double pixels = page_->scale * density_;
    const LineEditor& editor = *widget.editor;
    const FieldText line(editor, *fonts_, static_cast<int>(std::rint(16 * pixels)),
                         (box.high.x - box.low.x) * pixels);
    const auto band = [&](double from, double to) {
      const Vec left{box.low.x, widget.centre().y};
      return Box::between(left + Vec{from / pixels, -10}, left + Vec{to / pixels, 10});
    };
    if (focused && editor.composition().empty()) {
      fill(band(line.place_of(editor.selection_start()), line.place_of(editor.selection_end())),
           colours::accent.faded(0.35), 2);
    } else if (focused) {
      fill(band(line.place_of(editor.caret()), line.caret()), edge, 2);
    }
    const bool empty = line.shown().empty();
    text({box.low, box.high + Vec{8, 0}}, empty ? widget.detail : line.shown(),
         {.colour = empty ? colours::mist.faded(0.5) : colours::white, .align = Align::left});
    if (focused) fill(band(line.caret() - pixels, line.caret() + pixels), colours::accent, 0);
  }

  void caption(const Widget& widget) { text(widget.box, widget.text, {.align = Align::left}); }

  void toggle(const Widget& widget) {
    caption(widget);
    const Vec centre{widget.box.high.x - 23, widget.centre().y};
    fill(Box::centred(centre, {46, 28}), widget.value > 0 ? colours::accent : edge, 14);
    screen_.circle(point(centre + Vec{widget.value > 0 ? 9 : -9, 0}), 11 * page_->scale,
                   colours::white);
  }

  void slider(const Widget& widget) {
    caption(widget);
    const Vec from = point({widget.track().low.x, widget.centre().y});
    const Vec to = point({widget.track().high.x, widget.centre().y});
    const Vec knob = from + ((to - from) * widget.value);
    screen_.line(from, to, 6 * page_->scale, edge);
    screen_.line(from, knob, 6 * page_->scale, colours::accent);
    screen_.circle(knob, 10 * page_->scale, colours::white);
  }

  void choice(const Widget& widget, bool hovered) {
    caption(widget);
    const Box box{widget.track().low + Vec{0, 2}, widget.box.high - Vec{0, 2}};
    fill(box, colours::night, control_corner);
    fill(box, hovered ? colours::accent : edge, control_corner, {.outline = 1});
    text(box, widget.detail, {.bold = true});
    const double y = widget.centre().y;
    strokes({{1, -2}, {-1, 0}, {1, 2}}, {box.low.x + 18, y}, 2.5, colours::mist);
    strokes({{-1, -2}, {1, 0}, {-1, 2}}, {box.high.x - 18, y}, 2.5, colours::mist);
  }

  /// On the grid of 24 units that the web page's icons have.
  void icon(const Widget& widget, bool hovered) {
    fill(widget.box, colours::panel.faded(0.8), control_corner);
    const Colour ink = hovered ? colours::white : colours::mist;
    const Vec origin = widget.box.low + Vec{9, 9};
    constexpr double unit = 22.0 / 24;
    const auto draw = [&](std::initializer_list<Vec> line) { strokes(line, origin, unit, ink); };
    if (widget.kind == Widget::Kind::leave_icon) return draw({{14, 6}, {8, 12}, {14, 18}});
    if (widget.kind == Widget::Kind::settings_icon) {
      draw({{4, 7}, {20, 7}});
      draw({{4, 17}, {20, 17}});
      draw({{9, 4}, {9, 10}});
      return draw({{15, 14}, {15, 20}});
    }
    draw({{19, 7}, {19, 13}});
    draw({{16, 10}, {22, 10}});
    const double scale = page_->scale;
    screen_.circle(point(origin + (Vec{9, 7.5} * unit)), 3.2 * scale, ink, {.outline = 2 * scale});
    screen_.arc(point(origin + (Vec{9, 21} * unit)), 6.2 * scale, maths::pi, maths::pi, 2 * scale,
                ink);
  }

  const Page* page_;
  Painter screen_;
  Fonts* fonts_;
  double density_;
};

}  // namespace

std::vector<Cover> paint(Form& form, Canvas& canvas, Fonts& fonts, double density) {
  Page page = form.page();
  paint_backdrop(page.backdrop, canvas);
  WidgetPainter painter(page, canvas.screen(), fonts, density);
  for (const Widget& widget : page.widgets) painter.paint(widget, form.highlights());
  for (Cover& cover : page.covers) {
    cover.box = page.to_screen(cover.box);
    for (float& corner : cover.corners) corner *= static_cast<float>(page.scale);
  }
  return std::move(page.covers);
}

}  // namespace tandem::detail::desktop
