#pragma once

#include <memory>
#include <optional>
#include <string>

#include <tandem/render/detail/stage.hpp>

#include "input.hpp"
#include "options.hpp"
#include "play/desktop_platform.hpp"
#include "play/stay.hpp"
#include "system/presenter.hpp"
#include "system/window.hpp"

namespace tandem::detail::desktop {

/// The main loop. Events, the network and the making of pictures share its thread, and only
/// rendering has another: a frame is made whenever the last has been shown.
class Application {
 public:
  /// Throws std::runtime_error.
  Application(const Program& program, Options options, Profile& profile);

  /// Until the player quits, or `--seconds` are over.
  void run();

  /// Of the latest stay, as it was just before the end.
  const Report& report() const { return report_; }
  /// Why a run that `--seconds` limits could not be played to its end. Otherwise empty.
  const std::string& failure() const { return failure_; }
  /// The last picture, if `--screenshot` asks for it.
  const Bitmap& screenshot() const { return screenshot_; }

 private:
  Menus::Actions actions();
  JoinRequest first_request() const;
  InputRouter::Target target();

  void play(const JoinRequest& request);
  void take_events();
  void follow_stay();
  void end_stay();
  void follow_menus();
  /// Twice, as a full atlas takes a frame to clear.
  void redraw_menus() { menu_frames_due_ = 2; }
  bool wants_frame() const;
  Display display() const;
  void draw(Bitmap* capture = nullptr);
  void wait();

  const Program* program_;
  Options options_;
  Profile* profile_;
  Window window_;
  Fonts fonts_;
  Loudspeaker speaker_;
  Gamepads pads_;
  Menus menus_;
  Form form_;
  InputRouter input_;
  DesktopPlatform platform_;
  Stage menu_stage_;
  std::unique_ptr<Stay> stay_;
  /// One that was cancelled may still be looking up its server, which cannot be cut short.
  std::unique_ptr<Stay> ended_stay_;
  /// From a portal until the stay beyond it has a seat.
  std::optional<JoinRequest> way_back_;
  Presenter presenter_;  ///< After the stages, so that it stops before they end.

  bool in_play_ = false;
  bool quitting_ = false;
  int menu_frames_due_ = 1;
  bool menus_lost_text_ = false;
  Vec field_corner_;
  bool full_screen_ = false;
  Time next_frame_{};
  Time next_save_{};
  std::optional<Time> deadline_;
  Report report_;
  std::string failure_;
  Bitmap screenshot_;
};

}  // namespace tandem::detail::desktop
