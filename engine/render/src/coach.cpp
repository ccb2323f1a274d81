#include <tandem/render/coach.hpp>

#include <string>

#include <tandem/render/captions.hpp>

namespace tandem::ui {
namespace {

constexpr double ticking_off_seconds = 1;
constexpr double withdrawing_seconds = 0.4;
constexpr double reading_seconds = 2.5;
constexpr double seconds_between_lessons = 0.6;
constexpr unsigned all_devices = 7;

std::string preference_of(const Lesson& lesson) { return "lesson." + std::string(lesson.name); }

}  // namespace

std::optional<Advice> Coach::teach(std::span<const Lesson> lessons, const Canvas& canvas,
                                   Speaker& speaker, Preferences& preferences) {
  const unsigned device = 1U << static_cast<unsigned>(canvas.controls().device());
  note(lessons, device, preferences);
  const std::optional<std::size_t> first = first_open(lessons, device);
  if (!current_ || *current_ >= lessons.size() || age_ >= ends_ + seconds_between_lessons) {
    current_ = first;
    if (!first) return std::nullopt;
    if (progress_[*first].seconds_shown == 0) speaker.announce(lessons[*first].text);
    age_ = 0;
    ends_ = lessons[*first].seconds - progress_[*first].seconds_shown;
  }

  Progress& progress = progress_[*current_];
  Lesson lesson = lessons[*current_];
  lesson.done = (progress.devices & device) != 0;
  if (lesson.done) {
    ends_ = maths::min(ends_, age_ + ticking_off_seconds);
  } else if (first != current_) {
    ends_ = maths::min(ends_, maths::max(age_ + withdrawing_seconds, reading_seconds));
  }
  age_ += canvas.dt();
  progress.seconds_shown += canvas.dt();
  if (age_ >= ends_) return std::nullopt;
  return Advice{lesson, fade(age_, ends_)};
}

void Coach::note(std::span<const Lesson> lessons, unsigned device, Preferences& preferences) {
  while (progress_.size() < lessons.size()) {
    const double stored = preferences.get(preference_of(lessons[progress_.size()]), 0);
    progress_.push_back({.devices = static_cast<unsigned>(maths::clamp(stored, 0, all_devices))});
  }
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    unsigned& devices = progress_[i].devices;
    if (!lessons[i].done || (devices & device) != 0) continue;
    devices |= device;
    preferences.set(preference_of(lessons[i]), devices);
  }
}

std::optional<std::size_t> Coach::first_open(std::span<const Lesson> lessons,
                                             unsigned device) const {
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    const auto [devices, seconds_shown] = progress_[i];
    if (lessons[i].apt && (devices & device) == 0 && seconds_shown < lessons[i].seconds) return i;
  }
  return std::nullopt;
}

}  // namespace tandem::ui
