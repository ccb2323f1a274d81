#include "system/gamepads.hpp"

#include <algorithm>
#include <cmath>

#include "system/key_map.hpp"

namespace tandem::detail::desktop {
namespace {

double tilt_of(const SDL_ControllerAxisEvent& event) {
  return std::max(event.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0);
}

/// A trigger lets go later than it bites, so that a resting finger does not chatter.
void pull(PadState& state, Key trigger, double tilt) {
  auto held = state.buttons[PadState::button(trigger)];
  held = tilt > (held ? 0.15 : 0.25);
}

void move(PadState& state, const SDL_ControllerAxisEvent& event) {
  const double tilt = tilt_of(event);
  switch (event.axis) {
    case SDL_CONTROLLER_AXIS_LEFTX: state.left.x = tilt; break;
    case SDL_CONTROLLER_AXIS_LEFTY: state.left.y = tilt; break;
    case SDL_CONTROLLER_AXIS_RIGHTX: state.right.x = tilt; break;
    case SDL_CONTROLLER_AXIS_RIGHTY: state.right.y = tilt; break;
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT: pull(state, Key::pad_left_trigger, tilt); break;
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT: pull(state, Key::pad_right_trigger, tilt); break;
    default: break;
  }
}

void press(PadState& state, const SDL_ControllerButtonEvent& event) {
  const bool down = event.state == SDL_PRESSED;
  if (event.button == SDL_CONTROLLER_BUTTON_GUIDE) state.guide = down;
  if (const auto key = key_of_pad_button(event.button))
    state.buttons[PadState::button(*key)] = down;
}

}  // namespace

Gamepads::Gamepads() {
  // A Key names a button by its place, whatever is printed on it.
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  started_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

Gamepads::~Gamepads() {
  pads_.clear();
  if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

bool Gamepads::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: open(event.cdevice.which); return true;
    case SDL_CONTROLLERDEVICEREMOVED:
      std::erase_if(pads_, [&](const Pad& pad) { return pad.id == event.cdevice.which; });
      return true;
    case SDL_CONTROLLERAXISMOTION:
      // The drift of a pad that lies on the table must not take over.
      if (PadState* state = state_of(event.caxis.which, std::abs(tilt_of(event.caxis)) > 0.5)) {
        move(*state, event.caxis);
      }
      return true;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (PadState* state = state_of(event.cbutton.which, event.cbutton.state == SDL_PRESSED)) {
        press(*state, event.cbutton);
      }
      return true;
    default: return false;
  }
}

void Gamepads::rumble(Duration length) {
  const auto ms = static_cast<Uint32>(to_ms(length));
  const Uint64 until = SDL_GetTicks64() + ms;
  if (pads_.empty() || until <= rumbles_until_ms_) return;
  rumbles_until_ms_ = until;
  SDL_GameControllerRumble(pads_.front().controller.get(), 0x8000, 0xc000, ms);
}

void Gamepads::open(int index) {
  const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
  if (pads_.size() == max_pads || state_of(id, false) != nullptr) return;
  Pad pad{.id = id};
  pad.controller.reset(SDL_GameControllerOpen(index));
  if (pad.controller) pads_.push_back(std::move(pad));
}

PadState* Gamepads::state_of(SDL_JoystickID id, bool takes_over) {
  const auto found = std::ranges::find(pads_, id, &Pad::id);
  if (found == pads_.end()) return nullptr;
  if (!takes_over) return &found->state;
  std::rotate(pads_.begin(), found, found + 1);
  return &pads_.front().state;
}

}  // namespace tandem::detail::desktop
