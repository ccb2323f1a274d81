#pragma once

#include <cstddef>

// Of what the player types, in bytes.
namespace tandem::desktop {

/// As many as the engine's `Name` holds.
inline constexpr std::size_t max_name_bytes = 64;
inline constexpr std::size_t max_url_bytes = 200;
/// A code, or a link that holds one.
inline constexpr std::size_t max_invitation_bytes = 400;
inline constexpr std::size_t max_login_bytes = 880;

}  // namespace tandem::desktop
