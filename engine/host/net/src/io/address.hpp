#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/descriptor.hpp"

namespace tandem::detail::host {

/// An IPv4 or IPv6 address with a port.
struct Address {
  /// IPv4 in its mapped form, ::ffff:a.b.c.d, so that it is the same through either kind of socket.
  using Ip = std::array<std::uint8_t, 16>;

  sockaddr_in6 storage{};  ///< Or the shorter sockaddr_in.
  socklen_t size = sizeof storage;

  /// Digits only: it looks up no name.
  static std::optional<Address> parse(std::string_view ip, std::uint16_t port = 0);
  static Address local_of(const Descriptor& socket);
  static Address peer_of(const Descriptor& socket);

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage); }
  int family() const { return storage.sin6_family; }

  Ip ip() const;
  bool is_ipv4() const;
  bool is_every_interface() const;
  std::uint16_t port() const { return ntohs(storage.sin6_port); }
  Address with_port(std::uint16_t number) const;

  /// Such as "127.0.0.1" or "::1".
  std::string ip_text() const;
  /// Such as "127.0.0.1:8080" or "[::1]:8080".
  std::string text() const;
  /// The same, with loopback in place of "every interface", to which nobody can connect.
  std::string reachable_text() const;

  std::strong_ordering operator<=>(const Address& other) const;
  bool operator==(const Address& other) const { return std::is_eq(*this <=> other); }
};

/// Such as "10.0.0.0/8" or "::1".
class Subnet {
 public:
  static std::optional<Subnet> parse(std::string_view text);
  bool contains(const Address& address) const;

 private:
  Address::Ip ip_{};
  unsigned bits_ = 0;
};

/// IPv4 first. Throws if there is none.
std::vector<Address> resolve(const std::string& host, std::uint16_t port);

/// Where other machines can reach a socket that listens on every interface.
std::vector<Address> network_addresses(const Address& listening);

/// It does not block. An IPv6 one takes IPv4 too, whatever the system's default.
Descriptor open_socket(const Address& address, int type);

}  // namespace tandem::detail::host
