#pragma once

#include <span>
#include <string_view>

namespace tandem::detail {

/// The choice that `word` is likeliest to be a slip for. Empty only if there are no choices.
std::string_view nearest_choice(std::string_view word, std::span<const std::string_view> choices);

}  // namespace tandem::detail
