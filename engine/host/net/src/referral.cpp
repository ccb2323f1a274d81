#include "referral.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "web/url.hpp"

namespace tandem::detail::host {

using Json = nlohmann::json;

std::string Referral::text() const {
  if (!go.empty()) return Json{{"go", go}}.dump();
  const auto count = static_cast<std::ptrdiff_t>(std::min(servers.size(), most_servers));
  return Json{{"servers", std::vector(servers.begin(), servers.begin() + count)}}.dump();
}

Referral Referral::read(std::string_view text) {
  const auto is_url = [](const Json& value) {
    return value.is_string() && front_page_url_problem(value.get_ref<const std::string&>()).empty();
  };
  Json told = Json::parse(text, nullptr, false);
  Referral referral;
  if (!told.is_object()) return referral;
  if (is_url(told["go"])) referral.go = told["go"];
  for (const Json& server : told["servers"]) {
    if (is_url(server) && referral.servers.size() < most_servers)
      referral.servers.push_back(server);
  }
  return referral;
}

}  // namespace tandem::detail::host
