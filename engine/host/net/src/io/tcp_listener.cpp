#include "io/tcp_listener.hpp"

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "log.hpp"

namespace tandem::detail::host {
namespace {

std::runtime_error cannot_listen(const Address& address, std::string_view protocol) {
  const int error = errno;
  const char* cause = std::strerror(error);
  if (error == EADDRINUSE) cause = "the port is in use; choose another with --port";
  if (error == EADDRNOTAVAIL) cause = "this machine has no such address; check --host";
  return std::runtime_error(
      fmt::format("cannot listen on {}{}: {}", address.text(), protocol, cause));
}

}  // namespace

ListeningSockets listen_on(const Address& address, bool with_udp) {
  constexpr int most_tries = 32;
  for (int tries = 1;; ++tries) {
    ListeningSockets sockets{.tcp = open_socket(address, SOCK_STREAM)};
    const int tcp = sockets.tcp.get();
    if (!sockets.tcp || !sockets.tcp.set_option(SOL_SOCKET, SO_REUSEADDR, 1) ||
        ::bind(tcp, address.get(), address.size) != 0 || ::listen(tcp, SOMAXCONN) != 0) {
      throw cannot_listen(address, "");
    }
    if (!with_udp) return sockets;
    const Address chosen = Address::local_of(sockets.tcp);
    sockets.udp = open_socket(address, SOCK_DGRAM);
    if (sockets.udp && ::bind(sockets.udp.get(), chosen.get(), chosen.size) == 0) return sockets;
    if (address.port() != 0 || tries == most_tries) throw cannot_listen(chosen, " (UDP)");
  }
}

TcpListener::TcpListener(EventLoop& loop, Descriptor socket,
                         std::function<void(Descriptor)> on_accept)
    : loop_(loop),
      on_accept_(std::move(on_accept)),
      socket_(std::move(socket)),
      address_(Address::local_of(socket_)),
      resume_(loop, [this] { loop_.set_interest(socket_, *this, {.read = true}); }) {
  if (!loop.watch(socket_, *this)) throw cannot_listen(address_, "");
}

void TcpListener::stop() {
  resume_.cancel();
  loop_.forget(socket_);
  socket_ = Descriptor();
}

void TcpListener::on_ready(Readiness /*ready*/) {
  constexpr int max_accepts_per_turn = 256;
  for (int i = 0; i < max_accepts_per_turn && socket_; ++i) {
    Descriptor accepted(::accept4(socket_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (accepted) {
      on_accept_(std::move(accepted));
      continue;
    }
    if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
      // The caller stays in the queue, so trying again at once would spin.
      log(LogLevel::warning, "cannot accept connections for now: {}", std::strerror(errno));
      loop_.set_interest(socket_, *this, {});
      resume_.set(clock_now() + 1s);
    }
    return;
  }
}

}  // namespace tandem::detail::host
