#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tandem::host {

struct ServerUrl {
  std::string authority;  ///< The host and port as they were written.
  std::string host;
  std::uint16_t port = 80;
  std::string path;  ///< Without a slash at the end, or a query.
};

/// Takes http://HOST[:PORT][/PATH], also with ws:// or no scheme. Throws UsageError.
ServerUrl parse_url(std::string_view url);

/// Why a browser could not use `url` as the address of a server's front page. Empty if it could.
std::string_view front_page_url_problem(std::string_view url);

}  // namespace tandem::host
