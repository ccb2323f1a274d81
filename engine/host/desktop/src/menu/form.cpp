#include "menu/form.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "menu/field_text.hpp"

namespace tandem::detail::desktop {
namespace {

std::vector<const Widget*> controls_of(const Page& page) {
  std::vector<const Widget*> controls;
  for (const Widget& widget : page.widgets) {
    if (widget.is_control()) controls.push_back(&widget);
  }
  return controls;
}

const Widget* control_named(const Page& page, const std::optional<std::string>& text) {
  for (const Widget* control : controls_of(page)) {
    if (control->text == text) return control;
  }
  return nullptr;
}

const Widget* control_at(const Page& page, Vec at) {
  for (const Widget* control : controls_of(page)) {
    if (control->box.contains(page.to_page(at))) return control;
  }
  return nullptr;
}

/// The nearest control that lies wholly on that side; or `from`. Sideways, it keeps to its row.
const Widget* neighbour(const Page& page, const Widget& from, Vec heading) {
  const Vec across{std::abs(heading.y), std::abs(heading.x)};
  const Widget* nearest = &from;
  double least = INFINITY;
  for (const Widget* control : controls_of(page)) {
    const Vec offset = control->centre() - from.centre();
    const Vec reach = (control->size() + from.size()) / 2;
    const double ahead = dot(offset, heading) - std::abs(dot(reach, heading));
    const double aside = std::abs(dot(offset, across));
    if (ahead < -1 || (heading.y == 0 && aside >= reach.y)) continue;
    const double cost = std::round(ahead) + std::round(aside) / 100;
    if (cost < least) nearest = control;
    least = std::min(least, cost);
  }
  return nearest;
}

const Widget* destination(const Page& page, const Widget& from, Move move) {
  if (move == Move::up || move == Move::down) {
    return neighbour(page, from, {0, move == Move::up ? -1 : 1});
  }
  if (move == Move::left || move == Move::right) {
    return neighbour(page, from, {move == Move::left ? -1 : 1, 0});
  }
  const auto controls = controls_of(page);
  const std::size_t place = std::ranges::find(controls, &from) - controls.begin();
  return controls[(place + (move == Move::next ? 1 : controls.size() - 1)) % controls.size()];
}

}  // namespace

Page Form::page() {
  Page page = lay_out_();
  if (page.name == page_name_) return page;
  last_focus_[std::exchange(page_name_, page.name)] = highlights_.focused;
  const Widget* focused = page.keeps_focus ? control_named(page, last_focus_[page.name]) : nullptr;
  if (focused == nullptr) focused = control_named(page, page.first_focus);
  highlights_.focused = focused != nullptr ? std::optional(focused->text) : std::nullopt;
  highlights_.hovered = pressed_ = std::nullopt;
  return page;
}

void Form::move(Move move) {
  const Page current = page();
  const Widget* const focused = control_named(current, highlights_.focused);
  highlights_.ring = true;
  if (move == Move::back) {
    if (current.back) current.back();
  } else if (focused == nullptr) {
    if (const auto all = controls_of(current); !all.empty()) highlights_.focused = all[0]->text;
  } else if (move == Move::pad_accept && focused->editor != nullptr && current.spell) {
    current.spell(*focused);
  } else if (move == Move::accept || move == Move::pad_accept) {
    if (focused->activate) focused->activate();
  } else if ((move == Move::left || move == Move::right) && focused->adjust) {
    focused->adjust(move == Move::left ? -1 : 1);
  } else {
    const Widget* const next = destination(current, *focused, move);
    highlights_.focused = next->text;
    if (next != focused && next->editor != nullptr) next->editor->select_all();
  }
}

void Form::point(Vec at) {
  const Page current = page();
  const Widget* const hovered = control_at(current, at);
  highlights_.hovered = hovered != nullptr ? std::optional(hovered->text) : std::nullopt;
  if (const Widget* held = control_named(current, pressed_)) drag(current, *held, at, true);
}

bool Form::press(Vec at) {
  const Page current = page();
  const Widget* const control = control_at(current, at);
  if (control == nullptr) {
    if (current.press_beside) current.press_beside();
    return false;
  }
  highlights_.ring = false;
  highlights_.focused = control->text;
  // A press on a slider's label must not turn it down to nothing.
  if (control->slide && !control->track().grown(12).contains(current.to_page(at))) return true;
  pressed_ = control->text;
  drag(current, *control, at, false);
  return true;
}

void Form::release(Vec at) {
  const Page current = page();
  const Widget* const held = control_named(current, std::exchange(pressed_, std::nullopt));
  if (held == nullptr || held != control_at(current, at) || held->editor != nullptr) return;
  const Box track = held->track();
  const double x = current.to_page(at).x;
  if (held->kind == Widget::Kind::choice && x > track.low.x && x < track.low.x + 40) {
    held->adjust(-1);
  } else if (held->activate) {
    held->activate();
  }
}

std::optional<Form::Field> Form::field() {
  const Page current = page();
  const Widget* const focused = control_named(current, highlights_.focused);
  if (focused == nullptr || focused->editor == nullptr) return std::nullopt;
  return Field{.editor = focused->editor, .box = current.to_screen(focused->text_box())};
}

void Form::drag(const Page& page, const Widget& widget, Vec at, bool select) {
  const Box box = widget.slide ? widget.track() : widget.text_box();
  const double along = page.to_page(at).x - box.low.x;
  const double room = box.high.x - box.low.x;
  if (widget.slide) widget.slide(std::clamp(along / room, 0.0, 1.0));
  if (widget.editor == nullptr || !widget.editor->composition().empty()) return;
  widget.editor->place(FieldText(*widget.editor, *fonts_, 16, room).index_at(along), select);
}

}  // namespace tandem::detail::desktop
