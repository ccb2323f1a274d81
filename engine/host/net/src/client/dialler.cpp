#include "client/dialler.hpp"

#include <array>

#include "failure.hpp"
#include "web/query.hpp"

namespace tandem::detail::host {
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
      options_(options),
      game_(game),
      trust_(url_.host, options.pin, options.ca_file),
      addresses_(resolve(url_.host, url_.port)),
      web_(loop, url_.authority, url_.scheme == Scheme::https ? &trust_ : nullptr),
      udp_(loop) {
  // People paste the link of the game's page.
  const std::string page = "/" + game_;
  if (url_.path.ends_with(page)) url_.path.resize(url_.path.size() - page.size());
  constexpr std::array schemes{"http://", "https://", "udp://"};
  options_.url = schemes[static_cast<std::size_t>(url_.scheme)] + url_.authority + url_.path;
  url_.path += page;
}

Dialler& Dialler::to(const std::string& server, std::string_view game) {
  RemoteOptions options = options_;
  if (!server.empty()) options.url = server;
  if (options.url == first_->server() && game == first_->game_) return *first_;
  // As its page, so that a server whose prefix is the game's name keeps that.
  options.url.append("/").append(game);
  auto& others = first_->others_;
  if (const auto known = others.find(options.url); known != others.end()) return *known->second;
  if (others.size() == most_others) throw std::runtime_error("it was sent to too many servers");
  auto made = std::make_unique<Dialler>(loop_, options, game);
  made->first_ = first_;
  return *others.emplace(options.url, std::move(made)).first->second;
}

std::size_t Dialler::open_streams() const {
  std::size_t count = web_.websockets();
  for (const auto& [url, other] : others_) count += other->open_streams();
  return count;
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

}  // namespace tandem::detail::host
