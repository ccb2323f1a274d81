#pragma once

#include <optional>

#include "admin/admin.hpp"
#include "datagrams/signalling.hpp"
#include "lobby/usher.hpp"
#include "lobby/watchers.hpp"
#include "web/web.hpp"

namespace tandem::detail::host {

class Routes final : public Site {
 public:
  Routes(const detail::Program& program, const Config& config, Lobby& lobby, Usher& usher,
         Watchers& watchers, Admin& admin)
      : program_(program),
        config_(config),
        lobby_(lobby),
        usher_(usher),
        watchers_(watchers),
        admin_(admin) {}

  Response get(Target target) override;
  std::optional<Response> post(Target target) override { return admin_.post(target); }
  SocketAccess socket_access(Target target) const override;
  bool has_origin(std::string_view origin) const override;
  void open_websocket(Target target, Stream& stream, const Visitor& visitor) override;

  /// Before any request, unless the server has no UDP port.
  void offer_datagrams(Signalling::Options options) { signalling_ = std::move(options); }
  /// Before any request: open pages will reload once a server with another `run` answers.
  void reload_pages(std::string run) { run_ = std::move(run); }
  /// `target` is "GAME?query".
  void open_datagrams(std::string_view target, Connection& connection, const Address& from);

 private:
  /// A path that starts with a game's name.
  struct GamePath {
    std::size_t game;
    std::string_view rest;  ///< Empty, or starting with a slash.
  };

  Response answer(Target target);
  std::optional<GamePath> game_path(std::string_view path) const;
  Response get_in_game(GamePath path, std::string_view query) const;
  Response plain_front_page() const;

  const detail::Program& program_;
  const Config& config_;
  Lobby& lobby_;
  Usher& usher_;
  Watchers& watchers_;
  Admin& admin_;
  Signalling::Options signalling_;
  std::string run_;
};

}  // namespace tandem::detail::host
