#include "network.hpp"

#include <fmt/core.h>

#include "failure.hpp"
#include "web/url.hpp"

namespace tandem::detail::host {

Gate gate_for(const ServerConfig& server) {
  Gate gate{.path_prefix = std::string(server.path_prefix.view())};
  if (gate.path_prefix.ends_with('/')) gate.path_prefix.pop_back();
  for (const auto& proxy : server.proxies)
    gate.proxies.push_back(Subnet::parse(proxy.view()).value());
  for (const auto& origin : server.origins) gate.origins.emplace_back(origin.view());
  return gate;
}

std::vector<Address> public_addresses(const ServerConfig& server, std::uint16_t port) {
  // They all have to fit in one message to a page.
  constexpr std::size_t most = 4;
  const std::string_view text = server.public_address.view();
  if (text.empty()) return {};
  if (const std::optional<Address> bare = Address::parse(text, port)) return {*bare};
  const ServerUrl url = parse_url(text);
  const bool has_port = text.find(':') != std::string_view::npos && !text.ends_with(']');
  std::vector<Address> addresses = resolve(url.host, has_port ? url.port : port);
  addresses.resize(std::min(addresses.size(), most));
  return addresses;
}

std::string public_url(const ServerConfig& server, const Address& listening, bool tls) {
  std::string url(server.public_url.view());
  while (url.ends_with('/')) url.pop_back();
  if (!url.empty()) return url;
  const std::vector<Address> outside = network_addresses(listening);
  url = fmt::format("{}://{}{}", tls ? "https" : "http",
                    outside.empty() ? listening.reachable_text() : outside.front().text(),
                    gate_for(server).path_prefix);
  if (url.size() > server.public_url.capacity()) {
    throw UsageError(
        fmt::format("server.path_prefix: in a network, a server's URL has at most {} bytes",
                    server.public_url.capacity()));
  }
  return url;
}

std::string link_to(const std::string& place, bool tls, const Gate& gate) {
  return fmt::format("{}://{}{}/", tls ? "https" : "http", place, gate.path_prefix);
}

}  // namespace tandem::detail::host
