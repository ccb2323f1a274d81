#include "io/tcp_socket.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>

#include <fmt/core.h>

namespace tandem::detail::host {
namespace {

constexpr Duration linger_time = 2s;
constexpr Duration greatest_stamp_age = 1s;
constexpr int max_unsent_system_bytes = 4096;
constexpr std::size_t max_record_bytes = std::size_t{16} * 1024;
constexpr std::size_t max_cipher_bytes = 8 * max_record_bytes;
constexpr std::string_view hung_up = "the other side hung up";

bool should_retry(int error) { return error == EAGAIN || error == EINTR; }

}  // namespace

TcpSocket::TcpSocket(EventLoop& loop, Descriptor socket) : loop_(loop), socket_(std::move(socket)) {
  start();
}

TcpSocket::TcpSocket(EventLoop& loop, const Address& address)
    : loop_(loop), socket_(open_socket(address, SOCK_STREAM)) {
  if (socket_ &&
      (::connect(socket_.get(), address.get(), address.size) == 0 || errno == EINPROGRESS)) {
    start();
  } else {
    close(std::strerror(errno));
  }
}

void TcpSocket::start() {
  socket_.set_option(IPPROTO_TCP, TCP_NODELAY, 1);
  if (!loop_.watch(socket_, *this)) close(std::strerror(errno));
}

void TcpSocket::keep_system_queue_short() {
  socket_.set_option(IPPROTO_TCP, TCP_NOTSENT_LOWAT, max_unsent_system_bytes);
}

void TcpSocket::encrypt_with(std::unique_ptr<Cipher> cipher) {
  cipher_ = std::move(cipher);
  cipher_->start(*this);
}

std::size_t TcpSocket::read(std::span<std::uint8_t> into) {
  if (!cipher_) return read_raw(into);
  const std::size_t count = closed_ || into.empty() ? 0 : cipher_->read(into);
  if (count > 0 && cipher_->has_input()) {
    read_on_.set(Time::min());
    loop_.hurry();
  }
  // The handshake may just have ended.
  if (!plain_.empty()) flush_later();
  return count;
}

std::size_t TcpSocket::read_raw(std::span<std::uint8_t> into) {
  if (closed_ || into.empty()) return 0;
  const ssize_t count =
      polled_ ? receive_stamped(into) : ::recv(socket_.get(), into.data(), into.size(), 0);
  if (count > 0) {
    heard_ = true;
    filled_reader_ = static_cast<std::size_t>(count) == into.size();
    if (filled_reader_) loop_.hurry();
    return count;
  }
  if (count < 0) {
    if (!should_retry(errno)) close(std::strerror(errno));
  } else if (queued() == 0) {
    close(hung_up);
  } else {
    // The other side may still be listening for its answer.
    set_interest({.read = false, .write = interest_.write});
    finish();
  }
  return 0;
}

ssize_t TcpSocket::receive_stamped(std::span<std::uint8_t> into) {
  iovec part{into.data(), into.size()};
  alignas(cmsghdr) std::array<std::byte, CMSG_SPACE(sizeof(timespec))> control{};
  msghdr message{.msg_iov = &part,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  const ssize_t count = ::recvmsg(socket_.get(), &message, 0);
  if (count <= 0) return count;

  arrival_ = clock_now();
  const cmsghdr* header = CMSG_FIRSTHDR(&message);
  if (header == nullptr || header->cmsg_type != SCM_TIMESTAMPNS) return count;
  // The stamp is by the wall clock, which may be set meanwhile.
  timespec stamp{};
  std::memcpy(&stamp, CMSG_DATA(header), sizeof stamp);
  const auto age = std::chrono::system_clock::now().time_since_epoch() -
                   std::chrono::seconds(stamp.tv_sec) - std::chrono::nanoseconds(stamp.tv_nsec);
  arrival_ -=
      std::clamp<Duration>(std::chrono::duration_cast<Duration>(age), {}, greatest_stamp_age);
  return count;
}

bool TcpSocket::set_polled(bool polled) {
  polled = polled && !closed_ && !finishing_ && socket_.set_option(SOL_SOCKET, SO_TIMESTAMPNS, 1);
  if (std::exchange(polled_, polled) == polled) return polled;
  arrival_ = clock_now();
  loop_.count_polled(polled ? 1 : -1);
  tell_loop_of_interest();
  return polled;
}

bool TcpSocket::poll() {
  filled_reader_ = false;
  on_ready({.read = true});
  return !closed_ && (filled_reader_ || (cipher_ && cipher_->has_input()));
}

void TcpSocket::write(Bytes bytes) {
  if (closed_ || finishing_) return;
  Buffer& waiting = cipher_ ? plain_ : queue_;
  waiting.insert(waiting.end(), bytes.begin(), bytes.end());
  flush_later();
}

void TcpSocket::write_raw(Bytes bytes) {
  // A peer that reads nothing can still make TLS answer it.
  if (queue_.size() > max_cipher_bytes) return close("it does not read");
  queue_.insert(queue_.end(), bytes.begin(), bytes.end());
  flush_later();
}

void TcpSocket::fail(std::string_view reason) {
  failure_ = reason;
  plain_.clear();
  lasting_ = {};
  finish();
}

bool TcpSocket::encrypt_more() {
  if (!cipher_ || closed_ || (plain_.empty() && lasting_.empty())) return false;
  const Bytes next = plain_.empty() ? lasting_ : Bytes(plain_);
  const std::size_t taken = cipher_->write(next.first(std::min(next.size(), max_record_bytes)));
  if (taken == 0) return false;
  if (plain_.empty()) {
    lasting_ = lasting_.subspan(taken);
  } else {
    plain_.erase(plain_.begin(), plain_.begin() + static_cast<std::ptrdiff_t>(taken));
  }
  return true;
}

void TcpSocket::write_lasting(Bytes bytes) {
  if (closed_ || finishing_) return;
  lasting_ = bytes;
  flush_later();
}

void TcpSocket::flush_later() {
  if (blocked() || std::exchange(flush_deferred_, true)) return;
  loop_.defer([this] {
    flush_deferred_ = false;
    flush();
  });
}

void TcpSocket::flush() {
  do {
    const auto sent = static_cast<std::ptrdiff_t>(send_some(queue_));
    queue_.erase(queue_.begin(), queue_.begin() + sent);
  } while (queue_.empty() && encrypt_more());
  if (queue_.empty() && !cipher_) lasting_ = lasting_.subspan(send_some(lasting_));
  if (closed_) return;
  set_interest({.read = interest_.read, .write = cipher_ ? !queue_.empty() : queued() > 0});
  if (finishing_ && queued() == 0) hang_up();
}

std::size_t TcpSocket::send_some(Bytes bytes) {
  if (closed_ || bytes.empty()) return 0;
  // Without MSG_EOR, Linux appends to its last unsent segment, up to 64 KiB past the short queue.
  const ssize_t count = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_EOR);
  if (count >= 0) return count;
  if (!should_retry(errno)) close(std::strerror(errno));
  return 0;
}

void TcpSocket::finish() {
  set_polled(false);
  finishing_ = true;
  flush_later();
}

void TcpSocket::hang_up() {
  if (cipher_) {
    cipher_->finish();
    if (!queue_.empty()) return;
  }
  if (!interest_.read) return close(hung_up);
  ::shutdown(socket_.get(), SHUT_WR);
  deadline_.set(std::min(deadline_.due(), clock_now() + linger_time));
}

void TcpSocket::close(std::string_view reason) {
  set_polled(false);
  if (std::exchange(closed_, true)) return;
  if (!failure_.empty()) reason = failure_;
  deadline_.cancel();
  read_on_.cancel();
  loop_.forget(socket_);
  socket_ = Descriptor();
  loop_.defer([this, reason] { handler_->on_socket_closed(reason); });
}

void TcpSocket::on_ready(Readiness ready) {
  if (ready.write && blocked()) flush();
  if (!ready.read || closed_) return;
  if (!finishing_) return handler_->on_readable();
  std::array<std::uint8_t, 4096> discarded;
  read_raw(discarded);
}

void TcpSocket::set_interest(Readiness interest) {
  if (std::exchange(interest_, interest) != interest) tell_loop_of_interest();
}

void TcpSocket::tell_loop_of_interest() {
  loop_.set_interest(socket_, *this,
                     {.read = interest_.read && !polled_, .write = interest_.write});
}

Address first_reachable(std::span<const Address> addresses, Duration timeout) {
  const timeval limit{.tv_sec = static_cast<time_t>(timeout / 1s),
                      .tv_usec = static_cast<suseconds_t>((timeout % 1s).count())};
  std::string problem;
  for (const Address& address : addresses) {
    const Descriptor probe(::socket(address.family(), SOCK_STREAM | SOCK_CLOEXEC, 0));
    ::setsockopt(probe.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    if (::connect(probe.get(), address.get(), address.size) == 0) return address;
    const int error = errno == EINPROGRESS ? ETIMEDOUT : errno;
    if (problem.empty()) problem = fmt::format("{}: {}", address.text(), std::strerror(error));
  }
  throw std::runtime_error("cannot connect to " + problem);
}

}  // namespace tandem::detail::host
