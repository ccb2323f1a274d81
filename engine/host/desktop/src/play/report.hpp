#pragma once

#include <string>

#include <tandem/room/client_stats.hpp>

namespace tandem::detail::desktop {

struct Report {
  /// One object on one line, with the keys of the web page's `tandem.stats()`.
  std::string json() const;

  bool connected = false;
  std::string transport = "none";
  std::string room;
  ClientCounters stats;
};

}  // namespace tandem::detail::desktop
