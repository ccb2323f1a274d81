#pragma once

#include <sys/socket.h>

#include <cstdint>
#include <string>
#include <vector>

namespace tandem::host {

/// An IPv4 or IPv6 address with a port.
struct Address {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage); }

  /// Such as "127.0.0.1:8080" or "[::1]:8080".
  std::string text() const;

  /// The same, with loopback in place of "every interface", to which nobody can connect.
  std::string reachable_text() const;
};

/// IPv4 first. Throws if there is none.
std::vector<Address> resolve(const std::string& host, std::uint16_t port);

}  // namespace tandem::host
