#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "keys.hpp"
#include "pack.hpp"
#include "sounds.hpp"
#include "steering.hpp"

namespace realm::hud {

enum class Window : std::uint8_t { none, pack, map, boards };

/// What input has done since the latest frame, for the next to show.
struct Outcome {
  const Sound* sound = nullptr;
  std::string refusal;
  std::string line;  ///< For a screen reader.
  int zoom = 0;
  bool opened = false;
  bool chose = false;
  bool drank = false;
  bool chat = false;
  bool locate = false;
};

/// Gives each press to the interface or to the hero, and never to both.
class Orders {
 public:
  Input input(const Controls& controls, const Buttons& buttons, Outbox<Realm>& outbox) {
    if (const auto line = controls.typed()) outbox.send(Say{*line});
    read_pointer(controls, buttons, outbox);
    for (const Binding& binding : bindings) {
      if (controls.pressed(binding.key)) act(binding.action, outbox);
    }
    const int turn = controls.wheel() + (controls.pressed(Key::pad_right_bumper) ? 1 : 0) -
                     (controls.pressed(Key::pad_left_bumper) ? 1 : 0);
    if (turn != 0) scroll(turn > 0 ? 1 : -1, controls.device(), outbox);

    const bool browsing = window_ == Window::pack && browse(controls, outbox);
    if (window_ != Window::pack && controls.pressed(Key::pad_west)) act({Deed::drink}, outbox);
    return steering_.input(controls, {.pointer = pointer_free_, .keys = !browsing});
  }

  /// Once for each frame.
  Outcome watch(const Situation& s, Device device) {
    steering_.watch(s);
    pack_.watch(s);
    if (window_ == Window::pack && outcome_.opened) pack_.open(s, device);
    if (window_ == Window::pack && pack_.walked_away()) window_ = Window::none;
    // The world does not wait, so a fall is not to be missed.
    if (!s.alive() && s.was().health > 0) window_ = Window::none;
    const int cost = type_of(steering_.tool()).blocks;
    // One who has just spent their last block is still pressing.
    const bool pressed = !std::exchange(using_, steering_.using_tool()) && using_;
    if (pressed && s.alive() && s.was().blocks < cost)
      outcome_.refusal = "Not enough blocks: dig with the sword";
    return std::exchange(outcome_, {});
  }

  Window window() const { return window_; }
  const Steering& steering() const { return steering_; }
  PackWindow& pack() { return pack_; }

 private:
  void read_pointer(const Controls& controls, const Buttons& buttons, Outbox<Realm>& outbox) {
    if (controls.pressed(Key::mouse_left)) {
      std::optional<Action> action = buttons.at(controls.screen_press());
      if (!action && window_ != Window::none && controls.device() == Device::touch)
        action = Action{Deed::close};
      pointer_free_ = !action;
      if (action) act(*action, outbox);
    }
    if (controls.pressed(Key::mouse_right)) {
      const std::optional<Action> action = buttons.at(controls.screen_pointer());
      if (!controls.down(Key::mouse_left)) pointer_free_ = !action;
      if (action && action->deed == Deed::slot) {
        pack_.select(action->index);
        act({Deed::drop}, outbox);
      }
    }
  }

  /// Works the pack with the arrows, or with a gamepad. False if the hero may have the keys.
  bool browse(const Controls& controls, Outbox<Realm>& outbox) {
    const bool pad = controls.device() == Device::gamepad;
    Vec way;
    if (pad && length(controls.stick()) > 0.6)
      way = direction(Angle<2>{angle_of(controls.stick())});
    bool fresh = std::exchange(pushed_, way) != way;
    for (const auto& [key, arrow] : arrows) {
      if (controls.down(key)) way = arrow;
      fresh = fresh || controls.pressed(key);
    }
    if (fresh && way != Vec{}) {
      pack_.step(way);
      outcome_.line = pack_.description();
    }
    if (controls.pressed(Key::f) || controls.pressed(Key::pad_south))
      act({Deed::slot, pack_.cursor()}, outbox);
    if (controls.pressed(Key::x) || controls.pressed(Key::pad_west)) act({Deed::drop}, outbox);
    return pad || way != Vec{} || controls.down(Key::f);
  }

  void scroll(int way, Device device, Outbox<Realm>& outbox) {
    if (window_ == Window::map)
      return act({Deed::zoom, device == Device::gamepad ? way : -way}, outbox);
    act({Deed::tool, static_cast<int>(steering_.next_tool(way))}, outbox);
  }

  void act(Action action, Outbox<Realm>& outbox) {
    switch (action.deed) {
      case Deed::none: return;
      case Deed::tool: return choose(static_cast<Tool>(action.index));
      case Deed::dash: return steering_.dash();
      case Deed::pack: return toggle(Window::pack);
      case Deed::map: return toggle(Window::map);
      case Deed::boards: return toggle(Window::boards);
      case Deed::close: return window_ == Window::none ? void() : toggle(window_);
      case Deed::drink: outcome_.drank = outbox.send(Drink{}); return;
      case Deed::chat: outcome_.chat = true; break;
      case Deed::locate: outcome_.locate = true; return;
      case Deed::zoom: outcome_.zoom += action.index; break;
      case Deed::slot: pack_.press(action.index, outbox); break;
      case Deed::drop:
        if (const auto ware = pack_.drop(outbox))
          outcome_.line = "Dropped: " + label_of(*ware) + ".";
        break;
    }
    outcome_.sound = &bleep::select;
  }

  void choose(Tool tool) {
    if (!steering_.choose(tool)) {
      outcome_.refusal = tool == Tool::bow ? "Find a bow first" : "Find a wand first";
      return;
    }
    outcome_.chose = true;
    outcome_.sound = &bleep::select;
  }

  void toggle(Window window) {
    outcome_.opened = window_ != window;
    outcome_.sound = outcome_.opened ? &bleep::open : &bleep::close;
    window_ = outcome_.opened ? window : Window::none;
  }

  Steering steering_;
  PackWindow pack_;
  Outcome outcome_;
  Window window_ = Window::none;
  bool pointer_free_ = true;
  bool using_ = false;
  Vec pushed_;  ///< Which way a gamepad steers the pack's cursor.
};

}  // namespace realm::hud
