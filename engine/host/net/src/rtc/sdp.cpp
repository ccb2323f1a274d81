#include "rtc/sdp.hpp"

#include <charconv>

#include <fmt/core.h>

#include <tandem/link/transport.hpp>

#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

bool is_word(std::string_view text, std::string_view signs, std::size_t least, std::size_t most) {
  return text.size() >= least && text.size() <= most && is_made_of(text, signs);
}

}  // namespace

std::optional<Description> read_offer(std::string_view sdp) {
  Description offer;
  std::optional<Fingerprint> fingerprint;
  int sections = 0;
  bool fits = true;
  while (!sdp.empty()) {
    std::string_view line = sdp.substr(0, sdp.find_first_of("\r\n"));
    sdp.remove_prefix(std::min(line.size() + 1, sdp.size()));
    const auto is = [&line](std::string_view start) {
      const bool found = line.starts_with(start);
      if (found) line.remove_prefix(start.size());
      return found;
    };
    if (is("m=")) {
      ++sections;
      fits &= line.starts_with("application ") && line.ends_with("/SCTP webrtc-datachannel");
    } else if (is("a=ice-ufrag:")) {
      offer.ufrag = line;
    } else if (is("a=ice-pwd:")) {
      offer.password = line;
    } else if (is("a=mid:")) {
      offer.mid = line;
    } else if (is("a=fingerprint:sha-256 ")) {
      fingerprint = Fingerprint::parse(line);
    } else if (is("a=setup:")) {
      // The server is always the one that waits for a handshake.
      fits &= line != "passive";
    } else if (is("a=sctp-port:")) {
      const auto [end, error] =
          std::from_chars(line.data(), line.data() + line.size(), offer.sctp_port);
      fits &= error == std::errc() && end == line.data() + line.size() && offer.sctp_port != 0;
    }
  }
  if (!fits || sections != 1 || !fingerprint || !is_word(offer.ufrag, "+/", 4, 256) ||
      !is_word(offer.password, "+/", 22, 256) || !is_word(offer.mid, "-_", 1, 32)) {
    return std::nullopt;
  }
  offer.fingerprint = *fingerprint;
  return offer;
}

std::string write_answer(const Description& ours, std::span<const Candidate> candidates) {
  std::string sdp = fmt::format(
      "v=0\r\no=- 0 0 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\na=ice-lite\r\na=group:BUNDLE {0}\r\n"
      "m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\na=mid:{0}\r\n"
      "a=ice-ufrag:{1}\r\na=ice-pwd:{2}\r\na=fingerprint:sha-256 {3}\r\na=setup:passive\r\n"
      "a=sctp-port:{4}\r\na=max-message-size:{5}\r\n",
      ours.mid, ours.ufrag, ours.password, ours.fingerprint.text(), ours.sctp_port,
      max_datagram_bytes);
  constexpr std::uint32_t highest_host_priority = (126U << 24) | 0xffffff;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    sdp += fmt::format("a=candidate:{} 1 udp {} {} {} typ host\r\n", i + 1,
                       highest_host_priority - (i << 8), candidates[i].host, candidates[i].port);
  }
  return sdp + "a=end-of-candidates\r\n";
}

}  // namespace tandem::detail::host
