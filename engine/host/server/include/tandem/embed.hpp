#pragma once

// The server, inside a program of your own. See docs/embedding.md.
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/host/program.hpp>
#include <tandem/server.hpp>

namespace tandem {

/// What `serve` takes as `--config` and `--set`.
struct EmbedOptions {
  std::string config_file;
  std::vector<std::string> settings;  ///< Each is KEY=VALUE, and wins over the file.
};

struct RoomName {
  std::string_view game;
  std::string_view code;
};

/// Serves the games that `tandem_embed` has put in this program, on threads of its own. It leaves
/// signals to the program. There can be one at a time. It must not be used by two threads at once.
class EmbeddedServer {
 public:
  /// It is listening by the time that this returns. Throws std::runtime_error, with the reason.
  explicit EmbeddedServer(const EmbedOptions& options = {})
      : EmbeddedServer(detail::embedded::program(), options) {}
  EmbeddedServer(const EmbeddedServer&) = delete;
  EmbeddedServer& operator=(const EmbeddedServer&) = delete;
  /// Stops it, if that is still to do.
  ~EmbeddedServer();

  /// Of the front page, such as "http://127.0.0.1:8080/". A game is at that, its name and a slash.
  const std::string& url() const;
  /// With the admin token.
  const std::string& inspector_url() const;

  /// Calls `look` for each open room of that `Server`, between two ticks, and waits for that. It
  /// runs on the server's thread, and every room waits for it: copy what you need. What it throws
  /// is thrown here.
  template <class Server>
  void for_each_room(
      const std::function<void(const RoomName&, const typename Server::Authority&)>& look) {
    inspect(detail::tag_of<Server>, [&look](const RoomName& room, detail::Simulation& simulation) {
      look(room, typename Server::Authority{simulation});
    });
  }

  /// Asks the clients back, and saves every world. False if play was lost, which the log explains.
  bool stop();

 private:
  using Look = std::function<void(const RoomName&, detail::Simulation&)>;
  class State;

  EmbeddedServer(const detail::Program& program, const EmbedOptions& options);
  void inspect(detail::TypeTag server, const Look& look);

  std::unique_ptr<State> state_;
};

}  // namespace tandem
