#pragma once

#include <span>
#include <string_view>

namespace tandem::detail {

struct ServerInfo;

/// A file that is served from inside the executable.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
  std::string_view gzipped;
  std::string_view digest;  ///< Changes with the content.
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

struct HostedGame {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  const ServerInfo* server = nullptr;
  EmbeddedFiles client;  ///< Empty if the game cannot be played in a browser.
};

/// What `tandem_game` or `tandem_arcade` puts in an executable.
struct Program {
  std::string_view name;
  std::string_view version;
  std::span<const HostedGame> games;
  EmbeddedFiles front_page;
};

/// The whole of `main`.
int run_program(const Program& program, int argc, const char* const* argv);

}  // namespace tandem::detail
