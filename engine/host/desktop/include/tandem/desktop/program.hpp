#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace tandem::detail {
struct ServerInfo;
}
namespace tandem::detail::host {
class HostedView;
}

namespace tandem::detail::desktop {

struct PlayableGame {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  std::string_view cover;  ///< SVG.
  const detail::ServerInfo* server = nullptr;
  std::unique_ptr<host::HostedView> (*make_view)() = nullptr;
  bool listed = true;  ///< Otherwise only portals lead there.
};

/// What `tandem_game` or `tandem_arcade` puts in NAME-desktop.
struct Program {
  std::string_view name;  ///< Without "-desktop".
  std::string_view version;
  std::span<const PlayableGame> games;  ///< At least one.
};

/// The whole of `main`.
int run_program(const Program& program, int argc, const char* const* argv);

}  // namespace tandem::detail::desktop
