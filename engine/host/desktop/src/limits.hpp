#pragma once

#include <cstddef>

// Of text that comes from outside.
namespace tandem::detail::desktop {

/// As many as the engine's `Name` holds.
inline constexpr std::size_t max_name_bytes = 64;
inline constexpr std::size_t max_url_bytes = 200;
/// A code, or a link that holds one.
inline constexpr std::size_t max_invitation_bytes = 400;
inline constexpr std::size_t max_login_bytes = 880;
/// Why a connection has ended, or the program has.
inline constexpr std::size_t max_message_bytes = 1000;

}  // namespace tandem::detail::desktop
