#include "client/dialler.hpp"

#include "failure.hpp"
#include "web/query.hpp"

namespace tandem::host {
namespace {

ServerUrl checked_url(const RemoteOptions& options) {
  ServerUrl url = parse_url(options.url);
  if (url.scheme == Scheme::http && !(options.pin.empty() && options.ca_file.empty())) {
    throw UsageError(
        "--pin and --ca need an https:// or udp:// address: http:// has no certificate");
  }
  if (url.scheme == Scheme::udp && !options.datagrams) {
    throw UsageError("--transport ws needs an http:// or https:// address");
  }
  return url;
}

}  // namespace

Dialler::Dialler(EventLoop& loop, const RemoteOptions& options, std::string_view game)
    : loop_(loop),
      url_(checked_url(options)),
      datagrams_(options.datagrams),
      game_(game),
      trust_(url_.host, options.pin, options.ca_file),
      addresses_(resolve(url_.host, url_.port)),
      web_(loop, url_.authority, url_.scheme == Scheme::https ? &trust_ : nullptr),
      udp_(loop) {
  // People paste the link of the game's page.
  if (const std::string page = "/" + game_; !url_.path.ends_with(page)) url_.path += page;
}

Stream& Dialler::open_stream(std::size_t address, const RoomRequest& room, Duration patience,
                             Caller& caller) {
  return web_.connect(addresses_[address % addresses_.size()], url_.path + "/ws" + query_for(room),
                      patience, caller);
}

Connection& Dialler::open_datagrams(std::size_t address, const RoomRequest& room, Duration patience,
                                    const std::optional<Directions>& told, Caller& caller) {
  const Address& to =
      told && told->address ? *told->address : addresses_[address % addresses_.size()];
  Ssl ssl = trust_.connect(Security::dtls, told ? std::optional(told->fingerprint) : std::nullopt);
  return udp_.add(loop_, udp_, to, std::move(ssl), game_ + query_for(room), patience, caller);
}

}  // namespace tandem::host
