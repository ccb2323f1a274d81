#include "address.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>

#include "limits.hpp"

namespace tandem::detail::desktop {
namespace {

struct Parts {
  std::string scheme = "http";
  std::string host;
  std::optional<std::string_view> port;
  std::string_view path;
};

std::string lower(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), [](unsigned char c) { return std::tolower(c); });
  return result;
}

Parts split(std::string_view url) {
  Parts parts;
  url = url.substr(0, url.find_first_of("?#"));
  if (const std::size_t mark = url.find("://"); mark != url.npos) {
    parts.scheme = lower(url.substr(0, mark));
    url.remove_prefix(mark + 3);
  }
  if (parts.scheme == "ws") parts.scheme = "http";
  if (parts.scheme == "wss") parts.scheme = "https";
  while (url.ends_with('/')) url.remove_suffix(1);
  std::string_view host = url.substr(0, url.find('/'));
  parts.path = url.substr(host.size());
  if (const std::size_t colon = host.rfind(':'); colon != host.npos && !host.ends_with(']')) {
    parts.port = host.substr(colon + 1);
    host = host.substr(0, colon);
  }
  parts.host = lower(host);
  return parts;
}

bool is_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  return error == std::errc() && end == text.data() + text.size() && port != 0;
}

}  // namespace

std::string_view address_problem(std::string_view typed) {
  if (typed.size() > max_url_bytes) return "is too long";
  if (std::ranges::any_of(typed, [](unsigned char c) { return c <= ' '; })) return "has a space";
  const Parts parts = split(typed);
  if (parts.scheme != "http" && parts.scheme != "https" && parts.scheme != "udp")
    return "is not http, https or udp";
  if (parts.host.empty()) return "has no host";
  if (parts.host.find('@') != std::string::npos) return "has a user name";
  return !parts.port || is_port(*parts.port) ? "" : "has a bad port";
}

std::string server_url(std::string_view typed) {
  const Parts parts = split(typed);
  std::string url = parts.scheme + "://" + parts.host;
  const std::string_view usual_port = parts.scheme == "http" ? "80" : "443";
  if (parts.port && parts.port != usual_port) url.append(":").append(*parts.port);
  return url.append(parts.path);
}

bool is_this_machine(std::string_view url) {
  const std::string_view rest = url.substr(url.find("://") + 3);
  const std::string_view host = rest.substr(0, rest.find_first_of(":/"));
  return host == "localhost" || host == "127.0.0.1" || rest.starts_with("[::1]");
}

std::optional<Invitation> Invitation::read(std::string_view link) {
  std::size_t mark = link.find("?room=");
  if (mark == link.npos) mark = link.find("&room=");
  const std::string_view page = link.substr(0, link.find('?'));
  if (mark == link.npos || !address_problem(page).empty() || split(page).path.empty()) {
    return std::nullopt;
  }
  const std::string url = server_url(page);
  const std::string_view room = link.substr(mark + 6);
  return Invitation{.server = url.substr(0, url.rfind('/')),
                    .game = url.substr(url.rfind('/') + 1),
                    .room = std::string(room.substr(0, room.find_first_of("&#")))};
}

}  // namespace tandem::detail::desktop
