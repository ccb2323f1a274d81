#include "web/url.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/core.h>

#include "failure.hpp"

namespace tandem::detail::host {
namespace {

bool has_space(std::string_view url) {
  return std::ranges::any_of(url, [](unsigned char c) { return c <= ' '; });
}

/// Reads what follows the scheme, and gives what is wrong with it, if anything.
std::string_view read_place(std::string_view rest, ServerUrl& parsed) {
  while (rest.ends_with('/')) rest.remove_suffix(1);
  std::string_view host = rest.substr(0, rest.find('/'));
  parsed.authority = host;
  parsed.path = rest.substr(host.size());
  if (const std::size_t colon = host.rfind(':'); colon != host.npos && !host.ends_with(']')) {
    const char* const last = host.data() + host.size();
    const auto [end, error] = std::from_chars(host.data() + colon + 1, last, parsed.port);
    if (error != std::errc() || end != last || parsed.port == 0) return "bad port";
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  parsed.host = host;
  return host.empty() ? "no host" : "";
}

std::string_view read_url(std::string_view url, ServerUrl& parsed) {
  if (has_space(url)) return "has a space";
  std::string_view rest = url.substr(0, url.find_first_of("?#"));
  if (const std::size_t mark = rest.find("://"); mark != std::string_view::npos) {
    const std::string_view scheme = rest.substr(0, mark);
    if (scheme == "https" || scheme == "wss") {
      parsed = {.scheme = Scheme::https, .port = 443};
    } else if (scheme == "udp") {
      parsed = {.scheme = Scheme::udp, .port = 443};
    } else if (scheme != "http" && scheme != "ws") {
      return "unsupported scheme";
    }
    rest.remove_prefix(mark + 3);
  }
  return read_place(rest, parsed);
}

}  // namespace

ServerUrl parse_url(std::string_view url) {
  ServerUrl parsed;
  if (const std::string_view problem = read_url(url, parsed); !problem.empty()) {
    throw UsageError(fmt::format("--url {}: {}; expected http://HOST:PORT", url, problem));
  }
  return parsed;
}

std::optional<ServerUrl> try_url(std::string_view url) {
  ServerUrl parsed;
  return read_url(url, parsed).empty() ? std::optional(parsed) : std::nullopt;
}

std::string_view front_page_url_problem(std::string_view url) {
  if (has_space(url)) return "has a space";
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    return "does not start with http:// or https://";
  }
  if (url.find_first_of("?#") != std::string_view::npos) return "has a ? or a #";
  ServerUrl parsed;
  const std::string_view rest = url.substr(url.find("://") + 3);
  // Every visitor is given the link.
  if (rest.find('@') < rest.find('/')) return "has a user name";
  if (const auto problem = read_place(rest, parsed); !problem.empty()) return problem;
  const std::string_view signs = parsed.authority.starts_with('[') ? ".:" : ".-_";
  const bool plain = std::ranges::all_of(parsed.host, [signs](unsigned char c) {
    return c > 0x7f || std::isalnum(c) != 0 || signs.find(static_cast<char>(c)) != signs.npos;
  });
  return plain ? "" : "bad host";
}

}  // namespace tandem::detail::host
