#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "../palette.hpp"

namespace towers::art {

/// Floating damage. It is drawn in the world, where the HUD covers it.
class Numbers {
 public:
  static constexpr std::size_t most = 28;

  /// Hits on one bug in quick succession add up. A hit that finds no room is not shown.
  void add(Id bug, Vec at, int damage, bool fatal) {
    bool crowded = numbers_.size() == most;
    for (Number& number : numbers_) {
      if (number.bug == bug && number.age < seconds / 2) {
        number.damage += damage;
        number.fatal = fatal;
        return;
      }
      crowded |= number.age < seconds / 2 && within(number.at, at, 1.7 * size_);
    }
    if (!crowded) numbers_.push_back({bug, at, damage, fatal});
  }

  void draw(Canvas& canvas) {
    size_ = maths::max(0.36, 11 / canvas.zoom());
    for (Number& number : numbers_) {
      const double left = 1 - (number.age / seconds);
      const double opacity = maths::min(5 * left, 1);
      const Vec at = number.at - Vec{0, 1.05 - (0.6 * left * left)};
      const std::string text = text_of(number.damage);
      TextStyle style{.size = number.fatal ? 1.2 * size_ : size_,
                      .colour = palette::ink.faded(opacity * opacity),
                      .bold = true,
                      .shadow = false};
      for (const Vec side : {Vec{-1, -1}, Vec{1, -1}, Vec{-1, 1}, Vec{1, 1}})
        canvas.text(at + (side * (0.07 * size_)), text, style);
      style.colour = (number.fatal ? palette::sun : colours::white).faded(opacity);
      canvas.text(at, text, style);
      number.age += canvas.dt();
    }
    std::erase_if(numbers_, [](const Number& old) { return old.age >= seconds; });
  }

 private:
  struct Number {
    Id bug;
    Vec at;
    std::int64_t damage = 0;
    bool fatal = false;
    double age = 0;
  };

  static constexpr double seconds = 0.7;

  static std::string text_of(std::int64_t damage) {
    return damage < 10'000 ? std::to_string(damage) : std::to_string(damage / 1000) + "k";
  }

  std::vector<Number> numbers_;
  double size_ = 0;  ///< Of the text, in tiles.
};

}  // namespace towers::art
