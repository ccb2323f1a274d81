#include "input.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "system/key_map.hpp"

namespace tandem::detail::desktop {
namespace {

/// False if the key is not one that edits.
bool edit(LineEditor& editor, const SDL_Keysym& key) {
  const bool control = (key.mod & KMOD_CTRL) != 0;
  const bool shift = (key.mod & KMOD_SHIFT) != 0;
  const Motion back = control ? Motion::word_back : Motion::back;
  const Motion forward = control ? Motion::word_forward : Motion::forward;
  // On a keyboard without Latin letters, a shortcut is known by its place.
  const auto shortcut = [&](char letter) {
    const bool latin = key.sym < 0x80;
    return control && (latin ? key.sym == letter : key.scancode == SDL_SCANCODE_A + (letter - 'a'));
  };
  if (shortcut('v') || (shift && key.sym == SDLK_INSERT)) {
    const Owned<char, SDL_free> pasted(SDL_GetClipboardText());
    if (pasted) editor.insert(pasted.get());
  }
  if ((shortcut('c') || shortcut('x')) && !editor.selection().empty()) {
    SDL_SetClipboardText(editor.selection().c_str());
    if (shortcut('x')) editor.insert("");
  }
  if (shortcut('a')) editor.select_all();
  switch (key.sym) {
    case SDLK_LEFT: editor.move(back, shift); return true;
    case SDLK_RIGHT: editor.move(forward, shift); return true;
    case SDLK_HOME: editor.move(Motion::home, shift); return true;
    case SDLK_END: editor.move(Motion::end, shift); return true;
    case SDLK_BACKSPACE: editor.erase(back); return true;
    case SDLK_DELETE: editor.erase(forward); return true;
    case SDLK_SPACE: return true;
    default: return false;
  }
}

std::optional<Move> move_of(const SDL_Keysym& key) {
  switch (key.sym) {
    case SDLK_UP: return Move::up;
    case SDLK_DOWN: return Move::down;
    case SDLK_LEFT: return Move::left;
    case SDLK_RIGHT: return Move::right;
    case SDLK_TAB: return (key.mod & KMOD_SHIFT) != 0 ? Move::previous : Move::next;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
    case SDLK_SPACE: return Move::accept;
    case SDLK_ESCAPE: return Move::back;
    default: return std::nullopt;
  }
}

bool holds(const PadState& pad, Key key) { return pad.buttons[PadState::button(key)]; }

/// A stick that `was_held` lets go later than it bites.
std::optional<Move> move_of(const PadState& pad, bool was_held) {
  const auto axis = [&](Key less, Key more) {
    return (holds(pad, more) ? 1 : 0) - (holds(pad, less) ? 1 : 0);
  };
  const Vec push =
      pad.left + Vec{axis(Key::pad_left, Key::pad_right), axis(Key::pad_up, Key::pad_down)};
  if (length(push) < (was_held ? 0.4 : 0.6)) return std::nullopt;
  if (std::abs(push.x) > std::abs(push.y)) return push.x < 0 ? Move::left : Move::right;
  return push.y < 0 ? Move::up : Move::down;
}

/// Every other button is the game's, and another program may take the guide button.
bool asks_for_menu(const PadState& pad) {
  return pad.guide || (holds(pad, Key::pad_select) && holds(pad, Key::pad_start));
}

}  // namespace

void InputRouter::handle(const SDL_Event& event, const Target& target) {
  follow_menus(target);
  Devices* const playing = menus_->modal() ? nullptr : target.game;
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return on_key(event.key, playing);
    case SDL_TEXTINPUT:
      if (const auto field = form_->field(); field && !stale_key_) {
        field->editor->insert(event.text.text);
      }
      return;
    case SDL_TEXTEDITING:
      if (const auto field = form_->field()) field->editor->compose(event.edit.text);
      return;
    case SDL_MOUSEMOTION: {
      const Vec at = Vec{event.motion.x, event.motion.y} / target.scale;
      if (playing != nullptr) playing->mouse(at);
      return form_->point(at);
    }
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return on_mouse_button(event.button, target);
    case SDL_MOUSEWHEEL:
      if (playing != nullptr) playing->turn_wheel(-event.wheel.preciseY);
      return;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: return on_finger(event.tfinger, target);
    case SDL_WINDOWEVENT:
      if (event.window.event != SDL_WINDOWEVENT_FOCUS_LOST) return;
      held_move_.reset();
      if (target.game != nullptr) target.game->release_all();
      return;
    default:
      // A gamepad cannot type, so it goes on playing while a view's field is open.
      if (pads_->handle(event)) on_pad(menus_->typing() ? target.game : playing);
  }
}

bool InputRouter::update(const Target& target, Time now) {
  follow_menus(target);
  if (!held_move_ || !menus_->modal()) return false;
  if (!repeat_at_) repeat_at_ = now + 400ms;
  if (now < *repeat_at_) return false;
  repeat_at_ = now + 110ms;
  form_->move(*held_move_);
  return true;
}

void InputRouter::follow_menus(const Target& target) {
  const bool opened = !std::exchange(was_modal_, menus_->modal()) && was_modal_;
  if (!opened) return;
  stale_key_ = true;
  held_move_.reset();
  if (target.game != nullptr && !menus_->typing()) target.game->release_all();
}

void InputRouter::on_key(const SDL_KeyboardEvent& event, Devices* game) {
  const bool down = event.state == SDL_PRESSED;
  if (event.repeat == 0) stale_key_ = false;
  if (down && event.keysym.sym == SDLK_F10) {
    if (event.repeat == 0) menus_->toggle_menu();
  } else if (game != nullptr) {
    const auto key = key_of(event.keysym.scancode);
    const bool desktops = down && (event.keysym.mod & (KMOD_LALT | KMOD_GUI)) != 0;
    if (key && event.repeat == 0 && !desktops) game->key(*key, down);
  } else if (down && !stale_key_) {
    on_menu_key(event);
  }
}

void InputRouter::on_menu_key(const SDL_KeyboardEvent& event) {
  if (const auto field = form_->field()) {
    if (!field->editor->composition().empty() || edit(*field->editor, event.keysym)) return;
  }
  const std::optional<Move> move = move_of(event.keysym);
  if (move) form_->move(*move);
  stale_key_ = move == Move::accept || move == Move::back;
}

bool InputRouter::press(Vec at) {
  const bool modal = menus_->modal();
  return form_->press(at) || modal;
}

void InputRouter::on_mouse_button(const SDL_MouseButtonEvent& event, const Target& target) {
  const Vec at = Vec{event.x, event.y} / target.scale;
  const bool down = event.state == SDL_PRESSED;
  if (event.button == SDL_BUTTON_LEFT && down && press(at)) return;
  if (const auto key = key_of_mouse_button(event.button); key && target.game && !menus_->modal()) {
    target.game->mouse(at);
    target.game->key(*key, down);
  }
  if (event.button == SDL_BUTTON_LEFT && !down) form_->release(at);
}

void InputRouter::on_finger(const SDL_TouchFingerEvent& event, const Target& target) {
  // A touchpad's fingers are not on the picture.
  if (SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
  const Vec at{event.x * target.screen.x, event.y * target.screen.y};
  if (event.type == SDL_FINGERDOWN && !menu_finger_ && press(at)) menu_finger_ = event.fingerId;
  if (menu_finger_ == event.fingerId) {
    if (event.type != SDL_FINGERUP) return form_->point(at);
    menu_finger_.reset();
    return form_->release(at);
  }
  if (target.game == nullptr || menus_->modal()) return;
  using detail::TouchPhase;
  const TouchPhase later = event.type == SDL_FINGERUP ? TouchPhase::ended : TouchPhase::moved;
  target.game->touch(static_cast<int>(event.fingerId),
                     event.type == SDL_FINGERDOWN ? TouchPhase::began : later, at);
}

void InputRouter::on_pad(Devices* game) {
  const PadState before = std::exchange(pad_, pads_->state());
  if (asks_for_menu(pad_) && !asks_for_menu(before)) return menus_->toggle_menu();
  if (game != nullptr) {
    game->gamepad(pad_.left, pad_.right);
    for (std::size_t i = 0; i < PadState::button_count; ++i) {
      if (pad_.buttons[i] != before.buttons[i]) game->key(PadState::key(i), pad_.buttons[i]);
    }
    held_move_.reset();
    return;
  }
  if (holds(pad_, Key::pad_south) && !holds(before, Key::pad_south)) form_->move(Move::pad_accept);
  if (holds(pad_, Key::pad_east) && !holds(before, Key::pad_east)) form_->move(Move::back);
  const std::optional<Move> move = move_of(pad_, held_move_.has_value());
  if (std::exchange(held_move_, move) == move) return;
  repeat_at_.reset();
  if (move) form_->move(*move);
}

}  // namespace tandem::detail::desktop
