#include "datagrams/signalling.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "io/text.hpp"
#include "web/url.hpp"

namespace tandem::detail::host {
namespace {

using Json = nlohmann::json;

constexpr const char* no_datagrams = "{}";
constexpr Duration offer_interval = 200ms;
constexpr std::size_t max_room_bytes = 64;

/// Empty unless it is there, and a string.
std::string text_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

}  // namespace

std::optional<std::string> Signalling::operator()(std::string_view message) {
  const Json request = Json::parse(message, nullptr, false);
  if (!request.is_object()) return std::nullopt;
  if (options_->port == nullptr) return no_datagrams;
  if (request.contains("sdp")) {
    return answer_page(text_at(request, "url"), text_at(request, "room"), text_at(request, "sdp"));
  }

  Json answer{{"fingerprint", options_->port->udp_fingerprint().text()}};
  if (const std::vector<Address>& addresses = options_->public_addresses; !addresses.empty()) {
    const auto of_its_kind =
        std::ranges::find(addresses, visitor_.address.is_ipv4(), &Address::is_ipv4);
    const Address& chosen = of_its_kind != addresses.end() ? *of_its_kind : addresses.front();
    answer["host"] = chosen.ip_text();
    answer["port"] = chosen.port();
  }
  return answer.dump();
}

std::optional<std::string> Signalling::answer_page(const std::string& url, const std::string& room,
                                                   const std::string& sdp) {
  const std::optional<ServerUrl> server = try_url(url);
  if (!server || room.size() > max_room_bytes || !is_made_of(room, "-_")) return std::nullopt;
  // A browser whose offer is of a kind unknown here can still play.
  std::optional<Description> offer = read_offer(sdp);
  const Time now = clock_now();
  if (!offer || now < next_offer_) return no_datagrams;
  next_offer_ = now + offer_interval;

  DatagramPort& port = *options_->port;
  port.forget(ufrag_);
  const std::optional<Description> ours = port.expect(
      std::move(*offer), fmt::format("{}?join={}", game_, room), origin_of(visitor_.address));
  if (!ours) return no_datagrams;
  ufrag_ = ours->ufrag;

  std::vector<Candidate> candidates;
  candidates.reserve(options_->public_addresses.size());
  for (const Address& address : options_->public_addresses) {
    candidates.push_back({address.ip_text(), address.port()});
  }
  if (candidates.empty()) {
    // Not every browser looks up a name, so it also gets the address that its socket has reached.
    if (!Address::parse(server->host) && !visitor_.proxied) {
      candidates.push_back({visitor_.reached.ip_text(), port.number()});
    }
    if (is_made_of(server->host, ".:-")) candidates.push_back({server->host, server->port});
  }
  return Json{{"sdp", write_answer(*ours, candidates)}}.dump();
}

std::optional<Directions> Directions::read(std::string_view answer) {
  const Json told = Json::parse(answer, nullptr, false);
  const auto fingerprint = Fingerprint::parse(text_at(told, "fingerprint"));
  if (!fingerprint) return std::nullopt;
  Directions directions{*fingerprint};
  if (const auto port = told.find("port"); port != told.end() && port->is_number_unsigned()) {
    directions.address = Address::parse(text_at(told, "host"), port->get<std::uint16_t>());
  }
  return directions;
}

}  // namespace tandem::detail::host
