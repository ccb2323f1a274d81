#pragma once

#include <string_view>

#include <tandem/render/detail/platform.hpp>

#include "menu/menus.hpp"
#include "profile.hpp"
#include "system/fonts.hpp"
#include "system/gamepads.hpp"
#include "system/loudspeaker.hpp"

namespace tandem::detail::desktop {

/// What a Stage gets from this host, under the player's settings.
class DesktopPlatform final : public Platform {
 public:
  DesktopPlatform(Fonts& fonts, Loudspeaker& speaker, Gamepads& pads, Profile& profile,
                  Menus& menus)
      : fonts_(&fonts), speaker_(&speaker), pads_(&pads), profile_(&profile), menus_(&menus) {}

  /// Whose preferences it keeps from now on.
  void serve(std::string_view game) { game_ = game; }
  /// A gamepad that lies on the table should not rumble.
  void set_pad_in_hand(bool in_hand) { pad_in_hand_ = in_hand; }

  double measure_text(std::string_view text, Font font) override {
    return fonts_->width(text, font);
  }
  void rasterise_text(std::string_view text, Font font, int margin, int width,
                      std::span<std::uint8_t> rgba) override {
    fonts_->rasterise(text, font, margin, width, rgba);
  }
  bool audible() override { return choices().sound && choices().volume > 0 && speaker_->audible(); }
  void play(std::span<const float> samples, double gain, double pan) override {
    speaker_->play(samples, gain * choices().volume * choices().volume, pan);
  }
  void vibrate(Duration length) override {
    if (choices().vibration && pad_in_hand_) pads_->rumble(length);
  }
  /// SDL reaches no screen reader.
  void announce(std::string_view /*line*/) override {}
  void ask_text(std::string_view prompt, std::size_t max_bytes) override {
    menus_->ask_text(prompt, max_bytes);
  }
  double recall(std::string_view key, double fallback) override {
    return profile_->recall(game_, key, fallback);
  }
  void remember(std::string_view key, double value) override {
    profile_->remember(game_, key, value);
  }

 private:
  const Choices& choices() const { return profile_->choices(); }

  Fonts* fonts_;
  Loudspeaker* speaker_;
  Gamepads* pads_;
  Profile* profile_;
  Menus* menus_;
  std::string_view game_;
  bool pad_in_hand_ = false;
};

}  // namespace tandem::detail::desktop
