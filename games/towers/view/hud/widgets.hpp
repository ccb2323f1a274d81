#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "../../rules.hpp"
#include "pointer.hpp"
#include "tooltip.hpp"

namespace towers::hud {

using Action = std::function<void(Outbox<Towers>&)>;

template <class Intent>
Action sends(Intent intent) {
  return [intent](Outbox<Towers>& outbox) { outbox.send(intent); };
}

/// A part of the screen that answers.
struct Target {
  Box box;
  Action action;  ///< Without one it is disabled.
  Key key{};
  bool at_once = false;  ///< A finger works it by landing, and not by lifting.
};

/// Buttons and tooltips. A frame declares them as it draws, and they serve until the next.
class Widgets {
 public:
  void press(const Pointer& pointer, Outbox<Towers>& outbox) {
    pressed_at_ = held_at_ = now_;
    const Target* target = target_at(pointer.origin);
    armed_.reset();
    if (target == nullptr || !target->action) return;
    if (pointer.finger && !target->at_once) {
      armed_ = *target;
    } else {
      work(*target, outbox);
    }
  }

  /// A button does what it offered when the finger landed, even if it has changed since.
  void release(const Pointer& pointer, Outbox<Towers>& outbox) {
    if (armed_ && armed_->box.grown(Pointer::slack).contains(pointer.at)) work(*armed_, outbox);
    armed_.reset();
  }

  void read_keys(const Controls& controls, Outbox<Towers>& outbox) {
    for (const Target& target : targets_) {
      if (target.action && target.key != Key{} && controls.pressed(target.key))
        work(target, outbox);
    }
  }

  void begin_frame(const Canvas& canvas) {
    now_ = canvas.seconds();
    at_ = canvas.controls().screen_pointer();
    landed_ = canvas.controls().screen_press();
    finger_ = canvas.controls().device() == Device::touch;
    down_ = canvas.controls().down(Key::mouse_left);
    if (down_) held_at_ = now_;
    if (!dwelling_.contains(at_)) dwelling_ = {};
    targets_.clear();
    tip_.reset();
  }

  void add(Target target) { targets_.push_back(std::move(target)); }

  /// Draws a blank button, and returns its face.
  Box button(Painter painter, Target target, Colour colour = paper) {
    const bool over = target.action && target.box.contains(at_) && (down_ || !finger_);
    const double lift = !target.action || (over && down_) ? 0 : 3;
    Box face = target.box.moved({0, 3 - lift});
    face.high.y -= 3;
    if (over) colour = mix(colour, colours::white, 0.35);
    draw_sheet(painter, face, target.action ? colour : mix(old_paper, wood, 0.3), 10, lift);
    add(std::move(target));
    return face;
  }

  void button(Painter painter, Target target, std::string_view label, Colour colour = paper,
              double size = 16) {
    const Colour pen = target.action ? ink : faint_ink;
    const Box face = button(painter, std::move(target), colour);
    painter.text(face.centre(), label, bold(size, Align::centre, width(face) - 12, pen));
  }

  /// With a smaller line under its label.
  void button(Painter painter, Target target, std::string_view label, std::string_view note,
              Colour colour) {
    const Colour pen = target.action ? ink : faint_ink;
    const Box face = button(painter, std::move(target), colour).grown(-4);
    painter.text(row_of(face, 0, 2, 0).centre(), label, bold(15, Align::centre, width(face), pen));
    painter.text(row_of(face, 1, 2, 0).centre(), note, plain(12, Align::centre, width(face), pen));
  }

  /// Whether the mouse rests on a box. A finger asks by holding a button, or tapping anything else.
  bool asks_about(const Box& box) {
    if (!box.contains(at_)) return false;
    if (finger_) {
      if (!box.contains(landed_)) return false;
      if (target_at(at_) == nullptr) return now_ - held_at_ < lingering_seconds;
      return down_ && held_at_ - pressed_at_ > dwell_seconds;
    }
    if (width(dwelling_) == 0) {
      dwelling_ = box;
      entered_at_ = now_;
    }
    return now_ - entered_at_ > dwell_seconds;
  }

  /// The last of a frame is the one that shows.
  void show(Tip tip, const Box& subject) {
    if (finger_) tip.shortcut.clear();
    tip_ = std::move(tip);
    subject_ = subject;
  }

  void explain(const Box& box, std::string_view title, std::string_view text,
               std::string_view shortcut = {}) {
    if (asks_about(box))
      show({std::string(title), {{std::string(text)}}, std::string(shortcut)}, box);
  }

  void end_frame(Canvas& canvas, Speaker& speaker) {
    if (tip_) draw_tip(canvas.screen(), *tip_, subject_, {{}, canvas.screen_size()});
    if (std::exchange(worked_, false)) speaker.play(tandem::sounds::click);
  }

 private:
  static constexpr double dwell_seconds = 0.35;
  static constexpr double lingering_seconds = 4;

  const Target* target_at(Vec point) const {
    const Target* topmost = nullptr;
    for (const Target& target : targets_) {
      if (width(target.box) > 0 && target.box.contains(point)) topmost = &target;
    }
    return topmost;
  }

  void work(const Target& target, Outbox<Towers>& outbox) {
    worked_ = true;
    target.action(outbox);
  }

  std::vector<Target> targets_;
  std::optional<Target> armed_;
  std::optional<Tip> tip_;
  Box subject_, dwelling_;
  Vec at_, landed_;
  double now_ = 0, entered_at_ = 0, pressed_at_ = 0, held_at_ = -lingering_seconds;
  bool finger_ = false, down_ = false, worked_ = false;
};

}  // namespace towers::hud
