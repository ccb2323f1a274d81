#include "io/tcp_listener.hpp"

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "log.hpp"

namespace tandem::host {

TcpListener::TcpListener(EventLoop& loop, const Address& address,
                         std::function<void(Descriptor)> on_accept)
    : loop_(loop),
      on_accept_(std::move(on_accept)),
      socket_(::socket(address.storage.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)),
      resume_(loop, [this] { loop_.set_interest(socket_, *this, {.read = true}); }) {
  const int on = 1;
  const int fd = socket_.get();
  const bool listening =
      socket_ && ::setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
      ::bind(fd, address.get(), address.size) == 0 && ::listen(fd, SOMAXCONN) == 0 &&
      ::getsockname(fd, address_.get(), &address_.size) == 0 && loop.watch(socket_, *this);
  if (listening) return;

  const int error = errno;
  const char* cause = std::strerror(error);
  if (error == EADDRINUSE) cause = "the port is in use; choose another with --port";
  if (error == EADDRNOTAVAIL) cause = "this machine has no such address; check --host";
  throw std::runtime_error(fmt::format("cannot listen on {}: {}", address.text(), cause));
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

}  // namespace tandem::host
