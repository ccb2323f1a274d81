#pragma once

#include <span>
#include <string_view>

#include <tandem/net/embedded_file.hpp>

namespace tandem::detail {

struct ServerInfo;

using EmbeddedFiles = std::span<const EmbeddedFile>;

struct HostedGame {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  const ServerInfo* server = nullptr;
  EmbeddedFiles client;  ///< Empty if the game cannot be played in a browser.
  /// Of a variant: JSON with its own defaults for the keys of its table in the config.
  std::string_view settings;
  bool listed = true;  ///< On the front page.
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
