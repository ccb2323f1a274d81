#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

// A small file that only its owner may read. Both throw std::runtime_error, with the cause alone.
namespace tandem::detail::desktop {

/// Nothing if there is no such file.
std::optional<std::string> read_private_file(const std::filesystem::path& path,
                                             std::size_t max_bytes);

/// Replaces the file by what `content` gives, while no other process does so. Even if the power
/// fails, it is then either what it was or all of that.
void replace_private_file(const std::filesystem::path& path,
                          const std::function<std::string()>& content);

}  // namespace tandem::detail::desktop
