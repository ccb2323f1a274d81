#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <tandem/render/canvas.hpp>
#include <tandem/render/preferences.hpp>
#include <tandem/render/sound.hpp>

namespace tandem::ui {

/// Something that a newcomer must learn, as it stands in this frame.
struct Lesson {
  std::string_view name;  ///< It is remembered as the preference "lesson.NAME".
  std::string_view text;
  bool done = false;    ///< The player has just done it.
  bool apt = true;      ///< It is of use now.
  double seconds = 12;  ///< How long it may be shown during one visit.
};

/// What to draw. A lesson that has been followed stays for a second with `done` set, to be ticked
/// off.
struct Advice {
  Lesson lesson;
  double opacity = 1;
};

/// Teaches one thing at a time: the first lesson that is apt, and that the player has never done
/// with the kind of device in their hands. So list urgent ones first. Screen readers are told too.
class Coach {
 public:
  /// Call it once on every frame of play, with the same lessons in the same order.
  std::optional<Advice> teach(std::span<const Lesson> lessons, const Canvas& canvas,
                              Speaker& speaker, Preferences& preferences);

 private:
  struct Progress {
    unsigned devices = 0;  ///< A bit for each on which it has been done.
    double seconds_shown = 0;
  };

  void note(std::span<const Lesson> lessons, unsigned device, Preferences& preferences);
  std::optional<std::size_t> first_open(std::span<const Lesson> lessons, unsigned device) const;

  std::vector<Progress> progress_;
  std::optional<std::size_t> current_;
  double age_ = 0;
  double ends_ = 0;
};

}  // namespace tandem::ui
