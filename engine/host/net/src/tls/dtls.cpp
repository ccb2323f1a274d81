#include "tls/dtls.hpp"

#include <algorithm>
#include <array>

#include <openssl/err.h>

#include "io/text.hpp"
#include "io/udp_socket.hpp"

namespace tandem::detail::host {
namespace {

constexpr std::size_t record_header_bytes = DTLS1_RT_HEADER_LENGTH;
constexpr long handshake_packet_bytes = 1180;
/// OpenSSL keeps what comes out of order, 17 KB for each record that it cannot yet decrypt.
constexpr int most_handshake_records = 200;
constexpr int most_early_records = 4;
constexpr std::uint64_t replay_window = 64;

std::uint8_t type_of(Bytes record) { return record[0]; }
std::uint64_t epoch_of(Bytes record) { return read_number(record.subspan(3, 2)); }
std::uint64_t sequence_of(Bytes record) { return read_number(record.subspan(5, 6)); }

/// The first record of a packet; empty if it is not one, or is cut short.
Bytes first_record(Bytes packet) {
  if (packet.size() < record_header_bytes || packet[1] != DTLS1_VERSION_MAJOR) return {};
  const std::size_t size = record_header_bytes + read_number(packet.subspan(11, 2));
  const bool known = type_of(packet) >= SSL3_RT_CHANGE_CIPHER_SPEC &&
                     type_of(packet) <= SSL3_RT_APPLICATION_DATA && epoch_of(packet) <= 1;
  // OpenSSL takes an encrypted record that is too short for its tag as a fatal error.
  const std::size_t least = epoch_of(packet) == 0 ? record_header_bytes + 1 : Dtls::overhead + 1;
  return known && size >= least && size <= packet.size() ? packet.first(size) : Bytes{};
}

/// From 250 ms, where OpenSSL would wait a second.
unsigned retransmission_delay(SSL* /*ssl*/, unsigned last_us) {
  return std::clamp(last_us * 3 / 2, 250'000U, 2'000'000U);
}

}  // namespace

bool Dtls::is_hello(Bytes packet) {
  const Bytes record = first_record(packet);
  return !record.empty() && type_of(record) == SSL3_RT_HANDSHAKE && epoch_of(record) == 0 &&
         record[record_header_bytes] == SSL3_MT_CLIENT_HELLO;
}

Dtls::Dtls(EventLoop& loop, Ssl ssl, Owner& owner, Drops& drops)
    : ssl_(std::move(ssl)),
      owner_(owner),
      drops_(drops),
      retransmission_(loop, [this] { retransmit(); }) {
  connect_pipe(*ssl_, *this);
  SSL_set_mtu(ssl_.get(), handshake_packet_bytes);
  DTLS_set_timer_cb(ssl_.get(), retransmission_delay);
}

std::size_t Dtls::pull(std::span<std::uint8_t> into) {
  const Bytes record = std::exchange(unread_, {});
  if (record.size() > into.size()) return 0;
  std::ranges::copy(record, into.begin());
  return record.size();
}

void Dtls::receive(Bytes packet) {
  do {
    const Bytes record = first_record(packet);
    if (record.empty()) {
      ++drops_.malformed;
      return;
    }
    packet = packet.subspan(record.size());
    established_ ? receive_protected(record) : receive_in_handshake(record);
    unread_ = {};
  } while (!packet.empty() && !ended_);
  free_buffers();
}

void Dtls::free_buffers() {
  // They take 19 KB, which would be a fifth of what a connection costs.
  if (established_) SSL_free_buffers(ssl_.get());
}

void Dtls::receive_in_handshake(Bytes record) {
  if (ended_ || type_of(record) == SSL3_RT_APPLICATION_DATA) return;
  const bool early = epoch_of(record) == 1;
  if (++handshake_records_ > most_handshake_records ||
      (early && ++early_records_ > most_early_records)) {
    return end("the handshake went on for too long");
  }
  unread_ = record;
  handshake();
}

void Dtls::receive_protected(Bytes record) {
  if (ended_) return;
  const std::uint64_t sequence = sequence_of(record);
  const std::uint64_t age = newest_ - std::min(sequence, newest_);
  const bool is_newest = sequence > newest_;
  if (epoch_of(record) == 0 ||
      (!is_newest && (age >= replay_window || ((seen_ >> age) & 1) != 0))) {
    ++drops_.replayed;
    return;
  }

  if (SSL_alloc_buffers(ssl_.get()) != 1) return ERR_clear_error();
  unread_ = record;
  std::array<std::uint8_t, UdpSocket::max_packet_bytes> content;
  const int size = SSL_read(ssl_.get(), content.data(), content.size());
  if (size <= 0) {
    const int error = SSL_get_error(ssl_.get(), size);
    if (error == SSL_ERROR_ZERO_RETURN) return end("the other side hung up");
    if (error != SSL_ERROR_WANT_READ) return end(take_ssl_error());
    ERR_clear_error();
    // The end of a handshake may be repeated, and gives nothing to read either.
    ++(type_of(record) == SSL3_RT_HANDSHAKE ? drops_.replayed : drops_.tampered);
    return;
  }

  if (is_newest) {
    seen_ = sequence - newest_ < replay_window ? seen_ << (sequence - newest_) : 0;
    newest_ = sequence;
  }
  seen_ |= std::uint64_t{1} << age;
  owner_.on_record({content.data(), static_cast<std::size_t>(size)}, is_newest);
}

void Dtls::handshake() {
  const int result = SSL_do_handshake(ssl_.get());
  if (result == 1) {
    established_ = true;
    retransmission_.cancel();
    return owner_.on_established();
  }
  if (SSL_get_error(ssl_.get(), result) != SSL_ERROR_WANT_READ) {
    return end(take_ssl_error(ssl_.get()));
  }
  ERR_clear_error();
  timeval wait{};
  if (DTLSv1_get_timeout(ssl_.get(), &wait) != 1) return;
  retransmission_.set(clock_now() + (wait.tv_sec * 1s) + (wait.tv_usec * 1us));
}

void Dtls::retransmit() {
  if (DTLSv1_handle_timeout(ssl_.get()) < 0) return end(take_ssl_error());
  handshake();
}

void Dtls::send(Bytes content) {
  if (!established_ || ended_) return;
  if (SSL_alloc_buffers(ssl_.get()) != 1 ||
      SSL_write(ssl_.get(), content.data(), static_cast<int>(content.size())) <= 0)
    ERR_clear_error();
  free_buffers();
}

void Dtls::close() {
  retransmission_.cancel();
  if (!std::exchange(ended_, true) && established_ && SSL_alloc_buffers(ssl_.get()) == 1 &&
      SSL_shutdown(ssl_.get()) < 0)
    ERR_clear_error();
}

void Dtls::end(std::string_view reason) {
  retransmission_.cancel();
  if (!std::exchange(ended_, true)) owner_.on_ended(reason);
}

}  // namespace tandem::detail::host
