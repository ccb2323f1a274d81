#pragma once

#include <filesystem>
#include <string>

namespace tandem::detail::host {

/// A file of settings or a key, of 1 MiB at most. Throws UsageError.
std::string read_small_file(const std::string& path);

/// Even if the power fails, `to` is then either what it was or the whole of `from`.
void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace tandem::detail::host
