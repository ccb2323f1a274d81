#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "io/tcp_listener.hpp"
#include "routes.hpp"
#include "store/storage.hpp"

namespace tandem::detail::host {

/// A whole server on one loop: its store, its rooms and its sockets. It knows nothing of signals,
/// so that `serve` and an `EmbeddedServer` can both run one.
class Service {
 public:
  struct Options {
    Weather weather;
    bool reload_pages = false;
  };

  /// It is listening by the time that this returns. Throws with the reason.
  Service(EventLoop& loop, const Program& program, Config chosen, const Options& options);

  const ServerConfig& config() const { return config_.server; }
  Lobby& lobby() { return lobby_; }
  bool has_tls() const { return certificates_.for_tls() != nullptr; }
  /// The lines that tell where to play: here, and on phones if it listens on every interface. The
  /// last has the admin token.
  std::string links() const;
  /// Of the front page, with a slash at its end.
  std::string url() const;
  std::string inspector_url() const;

  void reload_certificate();

  /// Asks its clients back, and runs the loop until the worlds are saved. False if they were not,
  /// within `last_save_seconds` or once `insisted`. It must then never be destroyed, as a thread
  /// that is stuck in a write could not be joined.
  [[nodiscard]] bool stop(const std::function<bool()>& insisted);

 private:
  Lobby::Network network() const;
  void open_datagram_port(const Program& program);
  bool save_worlds(const std::function<bool()>& insisted);

  EventLoop& loop_;
  Config config_;
  Address address_;
  Certificates certificates_;
  Storage storage_;
  Recordings recordings_;
  Hindsight hindsight_;
  ListeningSockets sockets_;
  Lobby::Network network_;
  Lobby lobby_;
  std::shared_ptr<void> mailbox_;
  Usher usher_;
  Admin admin_;
  WebLimits limits_;
  Watchers watchers_;
  Routes routes_;
  Gate gate_;
  WebServer web_;
  std::optional<DatagramPort> port_;
};

}  // namespace tandem::detail::host
