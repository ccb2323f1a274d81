#include "service.hpp"

#include <algorithm>

#include "identity/identify.hpp"
#include "io/process.hpp"
#include "log.hpp"
#include "network.hpp"
#include "reports.hpp"

namespace tandem::detail::host {
namespace {

/// How long clients get to acknowledge that the server is stopping.
constexpr Duration goodbye_time = 2s;

std::size_t sockets_wanted(const ServerConfig& server) {
  return server.max_connections.value() + server.max_http_connections.value() +
         server.max_watchers.value();
}

WebLimits web_limits(const ServerConfig& server) {
  const std::size_t wanted = sockets_wanted(server);
  const std::size_t allowed = raise_socket_limit();
  if (allowed < wanted) {
    log(LogLevel::warning, "the system allows only {} connections; raise `ulimit -n` for {}",
        allowed, wanted);
  }
  return {.sockets = std::min(wanted, allowed),
          .request_bytes = static_cast<std::size_t>(server.max_request_bytes.value()),
          .request_time = from_seconds(server.handshake_seconds.value()),
          // What a client sent while its link stalled comes all at once.
          .packets = {1.0 * server.packets_per_second, 5.0 * server.packets_per_second},
          .send_queue_bytes = static_cast<std::size_t>(server.send_queue_kib.value()) << 10};
}

void log_fingerprint(const Certificates& certificates) {
  log(certificates.for_tls() != nullptr ? LogLevel::info : LogLevel::debug,
      "the certificate's SHA-256 is {}", Certificates::fingerprint(certificates.for_udp()).text());
}

Config with_identifiers(Config config) {
  for (GameConfig& game : config.games) {
    if (game.identifies()) game.room.identify = identifier_for(game);
  }
  return config;
}

std::filesystem::path recordings_folder(const ServerConfig& server) {
  const std::string_view data = server.data.view();
  return std::filesystem::path(data.empty() ? default_data_folder : data) / "recordings";
}

std::string fresh_name() { return fmt::format("{:016x}", system_random()); }

}  // namespace

Service::Service(EventLoop& loop, const Program& program, Config chosen, const Options& options)
    : loop_(loop),
      config_(with_identifiers(std::move(chosen))),
      address_(resolve(std::string(config().host.view()), config().port.value()).front()),
      certificates_(
          {std::string(config().tls_certificate.view()), std::string(config().tls_key.view())}),
      storage_(loop, program, config_),
      recordings_(recordings_folder(config()),
                  static_cast<std::uint64_t>(config().recordings_mib.value()) << 20),
      hindsight_(recordings_),
      sockets_(listen_on(address_, config().datagrams)),
      network_(network()),
      lobby_(loop, config_, options.weather, hindsight_, storage_.database(), network_),
      usher_(loop, lobby_),
      admin_(program, config(), lobby_, hindsight_),
      limits_(web_limits(config())),
      // Where the system allows fewer sockets, watchers get only their share of those.
      watchers_(
          loop,
          {.places = config().max_watchers.value() * limits_.sockets / sockets_wanted(config())},
          [this] { return head_counts_json(lobby_); }),
      routes_(program, config_, lobby_, usher_, watchers_, admin_),
      gate_(gate_for(config())),
      web_(loop, std::move(sockets_.tcp),
           {limits_, gate_, &certificates_, &lobby_.bouncer().quotas}, routes_) {
  if (const SharedDatabase* shared = storage_.shared()) {
    log(LogLevel::info, "other servers send players to {}", network_.url);
    mailbox_ = shared->listen(loop, network_.mailbox,
                              {[this](const std::string& text) { lobby_.station().receive(text); },
                               [this] { lobby_.station().resync(); }});
  }
  if (sockets_.udp) open_datagram_port(program);
  if (options.reload_pages) routes_.reload_pages(fresh_name());
  log_fingerprint(certificates_);

  for (const GameConfig& game : config_.games) {
    if (!game.seed) continue;
    log(LogLevel::warning, "{}.seed is set, so players can work out its secret draws",
        game.hosted->name);
  }
}

Lobby::Network Service::network() const {
  if (storage_.shared() == nullptr) return {};
  return {public_url(config(), Address::local_of(sockets_.tcp), has_tls()), fresh_name()};
}

void Service::open_datagram_port(const Program& program) {
  const std::size_t opening = config().max_handshakes.value();
  if (program.make_sctp == nullptr)
    log(LogLevel::info, "this program has no WebRTC, so pages keep to their WebSocket");
  port_.emplace(loop_, std::move(sockets_.udp),
                program.make_sctp != nullptr ? program.make_sctp(loop_) : nullptr, certificates_,
                PortLimits{config().max_connections.value() + opening, opening,
                           limits_.request_time, limits_.packets, &lobby_.bouncer().quotas},
                std::bind_front(&Routes::open_datagrams, &routes_));
  routes_.offer_datagrams({&*port_, public_addresses(config(), port_->number())});
}

std::string Service::url() const {
  return link_to(web_.address().reachable_text(), has_tls(), gate_);
}

std::string Service::inspector_url() const {
  return fmt::format("{}inspect/?token={}", url(), admin_.token());
}

std::string Service::links() const {
  std::string lines = "Serving at " + url();
  for (const Address& address : network_addresses(web_.address())) {
    lines += "\nOn a phone in the same network: " + link_to(address.text(), has_tls(), gate_);
  }
  return fmt::format("{}\nFor you alone: {}\n", lines, inspector_url());
}

void Service::reload_certificate() {
  if (!has_tls()) return log(LogLevel::info, "no certificate to read again");
  try {
    certificates_.reload();
    log_fingerprint(certificates_);
  } catch (const std::runtime_error& error) {
    log(LogLevel::error, "keeping the old certificate: {}", error.what());
  }
}

bool Service::stop(const std::function<bool()>& insisted) {
  log(LogLevel::info, "stopping");
  web_.stop();
  constexpr std::string_view reason = "The server is shutting down.";
  usher_.close_all(reason);
  lobby_.close_all(reason);
  watchers_.close_all(reason);
  if (port_) port_->stop();
  if (!save_worlds(insisted)) return false;
  loop_.run_for(goodbye_time, [&] { return web_.websockets() == 0 || insisted(); });
  return true;
}

bool Service::save_worlds(const std::function<bool()>& insisted) {
  constexpr Duration poll_interval = 20ms;
  const double patience = config().last_save_seconds.value();
  const Time deadline = clock_now() + from_seconds(patience);
  Time explain_at = clock_now() + 1s;
  while (!lobby_.station().stopped()) {
    if (clock_now() >= deadline || insisted()) {
      lobby_.log_unsaved();
      return false;
    }
    if (clock_now() >= explain_at) {
      log(LogLevel::warning, "still saving, for up to {:g} s; another signal gives up", patience);
      explain_at = Time::max();
    }
    loop_.run_for(poll_interval, insisted);
  }
  return true;
}

}  // namespace tandem::detail::host
