// A page's offer, alone and inside the JSON that carries it; and the answers that a client reads.

#include "rtc/sdp.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "datagrams/signalling.hpp"
#include "io/text.hpp"
#include "support/loopback_port.hpp"
#include "support/target.hpp"

namespace tandem::detail::fuzz {
namespace {

using namespace host;

void try_offer(std::string_view sdp) {
  const std::optional<Description> offer = read_offer(sdp);
  if (!offer) return;
  require(std::ranges::count(write_answer(*offer, {}), '\n') ==
              std::ranges::count(write_answer({}, {}), '\n'),
          "an offer adds no line to the answer");
}

void try_request(std::string_view message) {
  LoopbackPort server;
  const Signalling::Options options{.port = &server.port};
  Signalling signalling{options, "game", {server.address(), server.address()}};
  const std::optional<std::string> answer = signalling(message);
  require(!answer || nlohmann::json::accept(*answer), "an answer is JSON");
}

}  // namespace

void try_input(Bytes input) {
  const std::string_view text = text_of(input);
  try_offer(text);
  Directions::read(text);
  if (text.starts_with('{')) try_request(text);
}

std::vector<Buffer> seeds() {
  const std::string fingerprint = Fingerprint{}.text();
  const std::string offer =
      "v=0\r\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\na=ice-ufrag:page\r\n"
      "a=ice-pwd:0123456789abcdefghijklmn\r\na=fingerprint:sha-256 " +
      fingerprint + "\r\na=setup:actpass\r\na=mid:0\r\na=sctp-port:5000\r\n";
  using Json = nlohmann::json;
  return {buffer_of(offer), buffer_of(Directions::request),
          buffer_of(Json{{"url", "http://localhost:80/"}, {"room", "AB"}, {"sdp", offer}}.dump()),
          buffer_of(Json{{"fingerprint", fingerprint}, {"host", "::1"}, {"port", 8080}}.dump())};
}

}  // namespace tandem::detail::fuzz
