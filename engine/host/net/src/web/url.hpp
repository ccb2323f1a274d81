#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tandem::detail::host {

enum class Scheme : std::uint8_t { http, https, udp };

struct ServerUrl {
  Scheme scheme = Scheme::http;
  std::string authority;  ///< The host and port as they were written.
  std::string host;
  std::uint16_t port = 80;
  std::string path;  ///< Without a slash at the end, or a query.
};

/// Takes SCHEME://HOST[:PORT][/PATH]. ws:// or no scheme means http://, and wss:// https://. Throws
/// UsageError.
ServerUrl parse_url(std::string_view url);
/// The same, with nothing for a mistake.
std::optional<ServerUrl> try_url(std::string_view url);

/// Why a browser could not use `url` as the address of a server's front page. Empty if it could.
std::string_view front_page_url_problem(std::string_view url);

}  // namespace tandem::detail::host
