#include "web/gate.hpp"

#include <strings.h>

#include <algorithm>

#include "web/url.hpp"

namespace tandem::detail::host {
namespace {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Some proxies add a port, and brackets for IPv6.
std::optional<Address> hop_address(std::string_view hop) {
  if (const std::optional<Address> bare = Address::parse(hop)) return bare;
  const std::optional<ServerUrl> url = try_url(hop);
  return url ? Address::parse(url->host) : std::nullopt;
}

bool same_origin(const ServerUrl& page, std::string_view other) {
  const std::optional<ServerUrl> url = try_url(other);
  return url && url->scheme == page.scheme && url->port == page.port &&
         ::strcasecmp(url->host.c_str(), page.host.c_str()) == 0;
}

bool is_loopback(const std::optional<Address>& address) {
  return address &&
         (Subnet::parse("127.0.0.0/8")->contains(*address) || address->ip_text() == "::1");
}

bool names_loopback(const ServerUrl& url) {
  return url.host == "localhost" || is_loopback(Address::parse(url.host));
}

}  // namespace

bool is_local(const Address& peer, std::string_view host) {
  const std::optional<ServerUrl> asked = try_url(host);
  return is_loopback(peer) && asked && names_loopback(*asked);
}

bool is_origin_of(std::string_view origin, std::string_view url) {
  std::optional<ServerUrl> page = origin.starts_with("http") ? try_url(origin) : std::nullopt;
  const std::optional<ServerUrl> server = try_url(url);
  if (!page || !server) return false;
  if (names_loopback(*page)) page->host = server->host;
  return same_origin(*page, url);
}

bool Gate::trusts(const Address& address) const {
  return std::ranges::any_of(proxies, [&](const Subnet& proxy) { return proxy.contains(address); });
}

Address Gate::client_behind(const Address& peer, std::string_view forwarded_for) const {
  // Each proxy appends whom it heard from. Whatever stands before the first stranger is their word.
  Address client = peer;
  while (trusts(client) && !forwarded_for.empty()) {
    const std::size_t comma = forwarded_for.rfind(',');
    const std::optional<Address> hop = hop_address(trimmed(forwarded_for.substr(comma + 1)));
    if (!hop) break;
    client = *hop;
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  return client;
}

bool Gate::admits(std::string_view origin, std::string_view host) const {
  if (origin.empty() || std::ranges::find(origins, "*") != origins.end()) return true;
  const std::optional<ServerUrl> page = origin.starts_with("http") ? try_url(origin) : std::nullopt;
  if (!page) return false;
  // A proxy may have taken TLS off, so the server's own origin has whichever scheme the page has.
  const std::string own =
      (page->scheme == Scheme::https ? "https://" : "http://") + std::string(host);
  return same_origin(*page, own) || std::ranges::any_of(origins, [&](const std::string& listed) {
           return same_origin(*page, listed);
         });
}

std::optional<std::string_view> Gate::inside_prefix(std::string_view path) const {
  if (path_prefix.empty()) return path;
  if (!path.starts_with(path_prefix)) return std::nullopt;
  path.remove_prefix(path_prefix.size());
  return path.empty() || path.starts_with('/') ? std::optional(path) : std::nullopt;
}

}  // namespace tandem::detail::host
