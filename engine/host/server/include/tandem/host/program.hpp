#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include <tandem/net/embedded_file.hpp>
#include <tandem/net/optional_parts.hpp>

namespace tandem::detail {

struct ServerInfo;

struct HostedGame {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  const ServerInfo* server = nullptr;
  EmbeddedFiles client;  ///< Empty if the game cannot be played in a browser.
  /// Of a variant: JSON with its own defaults for the keys of its table in the config.
  std::string_view settings;
  bool listed = true;     ///< On the front page.
  bool own_page = false;  ///< It is the game's author's, who decides what it may load.

  bool has_file(std::string_view file) const {
    return std::ranges::find(client, file, &EmbeddedFile::name) != client.end();
  }
};

/// What `tandem_game`, `tandem_arcade` or `tandem_embed` puts in an executable.
struct Program {
  std::string_view name;
  std::string_view version;
  std::span<const HostedGame> games;
  EmbeddedFiles front_page;
  // Null where it goes without.
  decltype(&host::make_sctp) make_sctp = nullptr;
  decltype(&host::postgresql_at) postgresql_at = nullptr;
};

namespace embedded {
/// Generated for each executable.
const Program& program();
}  // namespace embedded

/// The whole of `main`.
int run_program(const Program& program, int argc, const char* const* argv);

}  // namespace tandem::detail
