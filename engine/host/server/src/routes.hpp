#pragma once

#include <optional>

#include "lobby/lobby.hpp"
#include "lobby/watchers.hpp"
#include "web/web.hpp"

namespace tandem::host {

class Routes final : public Site {
 public:
  Routes(const detail::Program& program, const Config& config, Lobby& lobby, Watchers& watchers)
      : program_(program), config_(config), lobby_(lobby), watchers_(watchers) {}

  Response get(Target target) override;
  bool has_websocket(Target target) const override;
  void open_websocket(Target target, Connection& connection) override;

 private:
  /// A path that starts with a game's name.
  struct GamePath {
    std::size_t game;
    std::string_view rest;  ///< Empty, or starting with a slash.
  };

  std::optional<GamePath> game_path(std::string_view path) const;
  Response get_in_game(GamePath path, std::string_view query) const;
  Response plain_front_page() const;

  const detail::Program& program_;
  const Config& config_;
  Lobby& lobby_;
  Watchers& watchers_;
};

}  // namespace tandem::host
