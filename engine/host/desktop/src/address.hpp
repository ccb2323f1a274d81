#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tandem::detail::desktop {

inline constexpr std::string_view default_server = "http://127.0.0.1:8080";

/// What is wrong with a server's address as it was typed. Empty if nothing is.
std::string_view address_problem(std::string_view typed);

/// One spelling of a sound address: SCHEME://HOST[:PORT][/PATH], with http, https or udp.
std::string server_url(std::string_view typed);

/// Whether such a spelling names a loopback address.
bool is_this_machine(std::string_view url);

/// What a link of the form SERVER/GAME/?room=CODE says.
struct Invitation {
  std::string server;
  std::string game;
  std::string room;

  std::string link() const { return server + "/" + game + "/?room=" + room; }
  static std::optional<Invitation> read(std::string_view link);
};

}  // namespace tandem::detail::desktop
