#pragma once

#include <cmath>
#include <cstddef>
#include <string_view>

#include <tandem/render/detail/platform.hpp>

namespace tandem {

/// Numbers that this device remembers for this game, such as which hints the player has seen.
/// Where the browser forbids storage, they last as long as the page. A player can edit them, so
/// clamp what you get.
class Preferences {
 public:
  static constexpr std::size_t max_key_bytes = 64;

  explicit Preferences(detail::Platform& platform) : platform_(&platform) {}

  double get(std::string_view key, double fallback) const {
    return platform_->recall(key, fallback);
  }

  /// Ignores a longer key, a value that is not finite, and a new key once there are 64.
  void set(std::string_view key, double value) {
    if (key.size() <= max_key_bytes && std::isfinite(value)) platform_->remember(key, value);
  }

 private:
  detail::Platform* platform_;
};

}  // namespace tandem
