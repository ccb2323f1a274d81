#pragma once

#include <string>

namespace tandem::detail {

/// What a storm's checkers throw. It is no std::exception, which is what a game's rules would.
struct StormFailure {
  std::string checker;
  std::string problem;
};

}  // namespace tandem::detail
