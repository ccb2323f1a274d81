#include "io/address.hpp"

#include <netdb.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <fmt/core.h>

namespace tandem::host {

std::string Address::text() const {
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  ::getnameinfo(get(), size, host.data(), host.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
  if (storage.ss_family == AF_INET6) return fmt::format("[{}]:{}", host.data(), port.data());
  return fmt::format("{}:{}", host.data(), port.data());
}

std::string Address::reachable_text() const {
  std::string plain = text();
  const std::string port = plain.substr(plain.rfind(':'));
  if (plain == "0.0.0.0" + port) return "127.0.0.1" + port;
  if (plain == "[::]" + port) return "[::1]" + port;
  return plain;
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
    Address& address = addresses.emplace_back();
    address.size = found->ai_addrlen;
    std::memcpy(&address.storage, found->ai_addr, found->ai_addrlen);
  }
  std::ranges::stable_partition(addresses,
                                [](const Address& a) { return a.storage.ss_family == AF_INET; });
  return addresses;
}

}  // namespace tandem::host
