#pragma once

#include <span>
#include <string_view>

namespace tandem::detail {

/// A file that is served from inside the executable.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
  std::string_view gzipped;
  std::string_view digest;  ///< Changes with the content.
};
using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace tandem::detail
