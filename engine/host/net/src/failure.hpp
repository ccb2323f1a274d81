#pragma once

#include <stdexcept>

namespace tandem::detail::host {

inline constexpr int exit_failed = 1;
inline constexpr int exit_wrong_usage = 2;

/// A mistake in the arguments or the config. Any other exception is a failed run.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tandem::detail::host
