#include "io/address.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <fmt/core.h>

namespace tandem::detail::host {
namespace {

constexpr std::size_t ipv4_offset = 12;
constexpr Address::Ip any_ipv4{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

Address address_of(const sockaddr& raw) {
  Address address;
  if (raw.sa_family == AF_INET) address.size = sizeof(sockaddr_in);
  std::memcpy(&address.storage, &raw, address.size);
  return address;
}

}  // namespace

std::optional<Address> Address::parse(std::string_view ip, std::uint16_t port) {
  const std::string text(ip);
  sockaddr_in four{.sin_family = AF_INET, .sin_port = htons(port)};
  if (::inet_pton(AF_INET, text.c_str(), &four.sin_addr) == 1) {
    return address_of(reinterpret_cast<const sockaddr&>(four));
  }
  Address six{.storage = {.sin6_family = AF_INET6, .sin6_port = htons(port)}};
  if (::inet_pton(AF_INET6, text.c_str(), &six.storage.sin6_addr) == 1) return six;
  return std::nullopt;
}

Address Address::local_of(const Descriptor& socket) {
  Address address;
  ::getsockname(socket.get(), address.get(), &address.size);
  return address;
}

Address Address::peer_of(const Descriptor& socket) {
  Address address;
  ::getpeername(socket.get(), address.get(), &address.size);
  return address;
}

Address::Ip Address::ip() const {
  Ip bytes = any_ipv4;
  if (family() == AF_INET) {
    const auto* raw = reinterpret_cast<const std::byte*>(&storage);
    std::memcpy(&bytes[ipv4_offset], raw + offsetof(sockaddr_in, sin_addr), sizeof(in_addr));
  } else {
    std::memcpy(bytes.data(), &storage.sin6_addr, bytes.size());
  }
  return bytes;
}

bool Address::is_ipv4() const {
  return std::memcmp(ip().data(), any_ipv4.data(), ipv4_offset) == 0;
}

bool Address::is_every_interface() const { return ip() == any_ipv4 || ip() == Ip{}; }

Address Address::with_port(std::uint16_t number) const {
  Address changed = *this;
  changed.storage.sin6_port = htons(number);
  return changed;
}

std::string Address::ip_text() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  const Ip bytes = ip();
  ::inet_ntop(is_ipv4() ? AF_INET : AF_INET6, &bytes[is_ipv4() ? ipv4_offset : 0], text.data(),
              text.size());
  return text.data();
}

std::string Address::text() const {
  return is_ipv4() ? fmt::format("{}:{}", ip_text(), port())
                   : fmt::format("[{}]:{}", ip_text(), port());
}

std::string Address::reachable_text() const {
  if (!is_every_interface()) return text();
  return fmt::format("{}:{}", is_ipv4() ? "127.0.0.1" : "[::1]", port());
}

std::strong_ordering Address::operator<=>(const Address& other) const {
  return std::pair(port(), ip()) <=> std::pair(other.port(), other.ip());
}

std::optional<Subnet> Subnet::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<Address> address = Address::parse(text.substr(0, slash));
  if (!address) return std::nullopt;
  const unsigned most = address->family() == AF_INET ? 32 : 128;
  unsigned bits = most;
  if (slash != std::string_view::npos) {
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data() + slash + 1, last, bits);
    if (error != std::errc() || end != last || bits > most) return std::nullopt;
  }
  Subnet subnet;
  subnet.ip_ = address->ip();
  subnet.bits_ = bits + 128 - most;
  return subnet;
}

bool Subnet::contains(const Address& address) const {
  const Address::Ip ip = address.ip();
  for (unsigned bit = 0; bit < bits_; ++bit) {
    if (((ip[bit / 8] ^ ip_[bit / 8]) & (0x80U >> (bit % 8))) != 0) return false;
  }
  return true;
}

std::vector<Address> resolve(const std::string& host, std::uint16_t port) {
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int error = ::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first)) {
    throw std::runtime_error(
        fmt::format("cannot find the host \"{}\": {}", host, ::gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, ::freeaddrinfo);

  std::vector<Address> addresses;
  for (const addrinfo* found = first; found != nullptr; found = found->ai_next) {
    addresses.push_back(address_of(*found->ai_addr));
  }
  std::ranges::stable_partition(addresses, &Address::is_ipv4);
  return addresses;
}

std::vector<Address> network_addresses(const Address& listening) {
  ifaddrs* first = nullptr;
  if (!listening.is_every_interface() || ::getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);

  std::vector<Address> addresses;
  for (const ifaddrs* found = first; found != nullptr; found = found->ifa_next) {
    if (found->ifa_addr == nullptr ||
        (found->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
      continue;
    const int family = found->ifa_addr->sa_family;
    if (family != AF_INET && family != listening.family()) continue;
    const Address address = address_of(*found->ifa_addr).with_port(listening.port());
    // A browser cannot open a link-local address.
    if (family == AF_INET || address.storage.sin6_scope_id == 0) addresses.push_back(address);
  }
  std::ranges::stable_partition(addresses, &Address::is_ipv4);
  return addresses;
}

Descriptor open_socket(const Address& address, int type) {
  Descriptor socket(::socket(address.family(), type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (socket && address.family() == AF_INET6) socket.set_option(IPPROTO_IPV6, IPV6_V6ONLY, 0);
  return socket;
}

}  // namespace tandem::detail::host
