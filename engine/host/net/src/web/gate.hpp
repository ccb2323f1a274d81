#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/address.hpp"

namespace tandem::detail::host {

/// Who has opened a WebSocket.
struct Visitor {
  Address address;  ///< Without its port, if a proxy has passed it on.
  Address reached;  ///< This end of the socket.
  bool proxied = false;
};

/// Whether both are loopback. A page whose name is made to lead there has another `host`.
bool is_local(const Address& peer, std::string_view host);

/// Whether a page with that origin may have come from the server at `url`. On its own machine, a
/// server has other names than the one that it gives out.
bool is_origin_of(std::string_view origin, std::string_view url);

/// What a server believes of a request, and which pages it lets in.
struct Gate {
  /// Only these are believed about X-Forwarded-For and X-Forwarded-Host.
  std::vector<Subnet> proxies;
  /// Pages that may open a game's WebSocket, besides the server's own. "*" is any.
  std::vector<std::string> origins;
  /// Such as "/games"; or empty. Only for a proxy that does not take it off itself.
  std::string path_prefix;

  bool trusts(const Address& address) const;
  /// `forwarded_for` is all of that header's lines, joined by commas.
  Address client_behind(const Address& peer, std::string_view forwarded_for) const;
  /// `host` is what the browser asked for. A request without an origin is no page's.
  bool admits(std::string_view origin, std::string_view host) const;
  /// Nothing if the path is outside the prefix. Empty for the bare prefix.
  std::optional<std::string_view> inside_prefix(std::string_view path) const;
};

}  // namespace tandem::detail::host
