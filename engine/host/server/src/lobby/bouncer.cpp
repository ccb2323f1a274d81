#include "lobby/bouncer.hpp"

#include <array>
#include <ctime>

#include "store/data_folder.hpp"

namespace tandem::detail::host {
namespace {

Quotas::Options quotas_of(const ServerConfig& server) {
  const auto rate = [](double count, double seconds, double at_once) {
    return Rate{count / seconds, count * at_once};
  };
  return {.connections = server.max_connections_per_address,
          .rooms = server.max_rooms_per_address,
          .requests = rate(server.requests_per_second, 1, 10),
          .guesses = rate(server.guesses_per_minute, 60, 2),
          .new_players = rate(server.new_players_per_hour, 3600, 1)};
}

std::string ban_text(const Sanction& ban) {
  const std::time_t until = ban.until;
  std::tm parts{};
  std::array<char, 64> end{};
  if (until != 0 && ::gmtime_r(&until, &parts) != nullptr) {
    std::strftime(end.data(), end.size(), " until %F %R UTC", &parts);
  }
  return std::string("You are banned from this server") + end.data() + '.';
}

}  // namespace

Bouncer::Bouncer(EventLoop& loop, const ServerConfig& server, detail::Database* shared,
                 std::function<void()> on_change)
    : quotas(quotas_of(server)),
      sanctions(
          loop,
          std::filesystem::path(server.data.empty() ? default_data_folder : server.data.view()) /
              "sanctions.json",
          shared, std::move(on_change)) {}

Bouncer::Standing Bouncer::standing_of(std::string_view origin, std::string_view identity) const {
  const Sanction* ban = sanctions.find(true, origin, identity);
  return {ban != nullptr ? ban_text(*ban) : "", sanctions.find(false, origin, identity) != nullptr};
}

}  // namespace tandem::detail::host
