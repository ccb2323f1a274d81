#pragma once

// The text messages on a game's WebSocket, with which a client finds its way to datagrams. Each is
// a JSON object.
//
//     native client:  {}                      server:  {"fingerprint", maybe "host" and "port"}
//     page:           {"url", "room", "sdp"}  server:  {"sdp"}
//
// A server without datagrams, or at a limit, answers {}.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datagrams/port.hpp"
#include "web/gate.hpp"

namespace tandem::detail::host {

/// The server's side, for one WebSocket.
class Signalling {
 public:
  struct Options {
    DatagramPort* port = nullptr;  ///< Null if there is none.
    /// Where clients should send datagrams. Empty: to the host and port of their URL.
    std::vector<Address> public_addresses;
  };

  Signalling(const Options& options, std::string_view game, const Visitor& visitor)
      : options_(&options), game_(game), visitor_(visitor) {}

  /// Nothing if the message is malformed.
  std::optional<std::string> operator()(std::string_view message);

 private:
  std::optional<std::string> answer_page(const std::string& url, const std::string& room,
                                         const std::string& sdp);

  const Options* options_;
  std::string_view game_;
  Visitor visitor_;
  std::string ufrag_;  ///< Of the latest connection that it has set up: there is only ever one.
  Time next_offer_{};
};

/// What a native client is told.
struct Directions {
  static constexpr std::string_view request = "{}";

  Fingerprint fingerprint;
  std::optional<Address> address;

  /// Nothing if there are no datagrams to be had.
  static std::optional<Directions> read(std::string_view answer);
};

}  // namespace tandem::detail::host
