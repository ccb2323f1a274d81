#pragma once

// What the config says about the server's place in the network.

#include <cstdint>
#include <string>
#include <vector>

#include "config.hpp"
#include "web/gate.hpp"

namespace tandem::detail::host {

Gate gate_for(const ServerConfig& server);

/// Those of `public_address`, which is looked up now. `port` is for one that names none.
std::vector<Address> public_addresses(const ServerConfig& server, std::uint16_t port);

/// What other servers send players to: `public_url`, or else where it listens.
std::string public_url(const ServerConfig& server, const Address& listening, bool tls);

/// The front page at that HOST:PORT.
std::string link_to(const std::string& place, bool tls, const Gate& gate);

}  // namespace tandem::detail::host
