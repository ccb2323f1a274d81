#include "quotas.hpp"

#include <algorithm>
#include <cstring>

namespace tandem::detail::host {
namespace {

constexpr std::string_view overflow_origin = "others";

bool is_exempt(std::string_view origin) {
  return origin.empty() || origin.starts_with("127.") || origin == "::1";
}

long passes_out(const Quotas::Pass& original) { return original.use_count() - 1; }

}  // namespace

std::string origin_of(const Address& address) {
  std::string whole = address.ip_text();
  if (address.is_ipv4() || is_exempt(whole)) return whole;
  Address network = address;
  std::memset(&network.storage.sin6_addr.s6_addr[8], 0, 8);
  return network.ip_text() + "/64";
}

Quotas::Account* Quotas::account_of(std::string_view origin, Time now) {
  if (is_exempt(origin)) return nullptr;
  if (const auto known = accounts_.find(origin); known != accounts_.end()) return &known->second;
  forget_idle_accounts(now);
  return &accounts_[std::string(accounts_.size() < most_origins ? origin : overflow_origin)];
}

void Quotas::forget_idle_accounts(Time now) {
  // A few for each new one keeps up, and never holds up a tick.
  constexpr int looks = 4;
  for (int i = 0; i < looks && !accounts_.empty(); ++i) {
    auto next = accounts_.upper_bound(swept_);
    if (next == accounts_.end()) next = accounts_.begin();
    swept_ = next->first;
    const Account& account = next->second;
    const bool idle = passes_out(account.connections) + passes_out(account.rooms) == 0 &&
                      account.requests.is_full(options_.requests, now) &&
                      account.guesses.is_full(options_.guesses, now) &&
                      account.new_players.is_full(options_.new_players, now);
    if (idle) accounts_.erase(next);
  }
}

bool Quotas::allow(bool allowed, Limit limit) {
  if (!allowed) count(limit);
  return allowed;
}

Quotas::Pass Quotas::open_connection(std::string_view origin, Time now) {
  const Account* account = account_of(origin, now);
  if (account == nullptr) return free_pass_;
  const bool fits = passes_out(account->connections) < options_.connections + most_told;
  return allow(fits, Limit::connections_per_address) ? account->connections : nullptr;
}

bool Quotas::allows_connections(std::string_view origin, Time now) {
  const Account* account = account_of(origin, now);
  return allow(account == nullptr || passes_out(account->connections) <= options_.connections,
               Limit::connections_per_address);
}

Quotas::Pass Quotas::open_room(std::string_view origin, Time now) {
  const Account* account = account_of(origin, now);
  if (account == nullptr) return free_pass_;
  const bool fits = passes_out(account->rooms) < options_.rooms;
  return allow(fits, Limit::rooms_per_address) ? account->rooms : nullptr;
}

bool Quotas::take_request(std::string_view origin, Time now) {
  Account* account = account_of(origin, now);
  return allow(account == nullptr || account->requests.take(options_.requests, now),
               Limit::requests);
}

bool Quotas::take_new_player(std::string_view origin, Time now) {
  Account* account = account_of(origin, now);
  return allow(account == nullptr || account->new_players.take(options_.new_players, now),
               Limit::new_players);
}

void Quotas::give_back_new_player(std::string_view origin, Time now) {
  if (Account* account = account_of(origin, now)) account->new_players.give_back();
}

bool Quotas::may_guess(std::string_view origin, std::string_view secret, Time now) {
  const Account* account = account_of(origin, now);
  return allow(
      account == nullptr || account->guesses.has_any(options_.guesses, now) ||
          std::ranges::count(account->right_guesses, std::hash<std::string_view>{}(secret)) > 0,
      Limit::guesses);
}

void Quotas::note_right(std::string_view origin, std::string_view secret, Time now) {
  Account* account = account_of(origin, now);
  if (account == nullptr) return;
  auto& hashes = account->right_guesses;
  const std::size_t hash = std::hash<std::string_view>{}(secret);
  auto* const place = std::find(hashes.begin(), hashes.end() - 1, hash);
  *place = hash;
  std::rotate(hashes.begin(), place, place + 1);
}

void Quotas::note_wrong(std::string_view origin, Time now) {
  if (Account* account = account_of(origin, now)) account->guesses.take(options_.guesses, now);
}

}  // namespace tandem::detail::host
