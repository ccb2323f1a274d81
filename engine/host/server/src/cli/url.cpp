#include "cli/url.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "failure.hpp"

namespace tandem::host {

ServerUrl parse_url(std::string_view url) {
  const auto wrong = [url](std::string_view problem) {
    return UsageError(fmt::format("--url {}: {}; expected http://HOST:PORT", url, problem));
  };
  if (std::ranges::any_of(url, [](unsigned char c) { return c <= ' '; }))
    throw wrong("has a space");

  std::string_view rest = url.substr(0, url.find_first_of("?#"));
  if (const std::size_t mark = rest.find("://"); mark != std::string_view::npos) {
    const std::string_view scheme = rest.substr(0, mark);
    if (scheme != "http" && scheme != "ws") throw wrong("unsupported scheme");
    rest.remove_prefix(mark + 3);
  }
  while (rest.ends_with('/')) rest.remove_suffix(1);

  std::string_view host = rest.substr(0, rest.find('/'));
  ServerUrl parsed{.authority = std::string(host), .path = std::string(rest.substr(host.size()))};
  if (const std::size_t colon = host.rfind(':'); colon != host.npos && !host.ends_with(']')) {
    const char* const last = host.data() + host.size();
    const auto [end, error] = std::from_chars(host.data() + colon + 1, last, parsed.port);
    if (error != std::errc() || end != last || parsed.port == 0) throw wrong("bad port");
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty()) throw wrong("no host");
  parsed.host = host;
  return parsed;
}

}  // namespace tandem::host
