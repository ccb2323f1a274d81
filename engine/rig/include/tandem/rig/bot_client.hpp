#pragma once

#include <memory>

#include <tandem/room/client.hpp>

namespace tandem::detail {

/// A real client that the game's bot plays; with random input, if the game has no bot.
class BotClient {
 public:
  /// Sets `options.sample_input` itself.
  BotClient(const ServerInfo& server, ClientOptions options, std::uint64_t seed, Time now);

  Client& client() { return client_; }
  /// See `Sight::travels`.
  void take_portals() { brain_->travels = true; }

 private:
  ClientOptions played(ClientOptions options);

  std::unique_ptr<Brain> brain_;
  Client client_;
};

}  // namespace tandem::detail
