#pragma once

#include <functional>

#include <tandem/room/detail/warden.hpp>

#include "admin/sanctions.hpp"
#include "config.hpp"
#include "quotas.hpp"

namespace tandem::detail::host {

/// Who may come in: each address's quotas, and the operators' bans and mutes.
class Bouncer final : public detail::Warden {
 public:
  /// `shared` is the network's database, or null. `on_change` follows a change of sanctions.
  Bouncer(EventLoop& loop, const ServerConfig& server, detail::Database* shared,
          std::function<void()> on_change);

  Standing standing_of(std::string_view origin, std::string_view identity) const override;
  bool allow_stranger(std::string_view origin) override {
    return quotas.take_new_player(origin, clock_now());
  }
  void recognise(std::string_view origin) override {
    quotas.give_back_new_player(origin, clock_now());
  }

  Quotas quotas;
  Sanctions sanctions;
};

}  // namespace tandem::detail::host
