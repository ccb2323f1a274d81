#include "tls/cookies.hpp"

#include <algorithm>

#include <openssl/err.h>
#include <openssl/hmac.h>

#include "io/process.hpp"
#include "io/text.hpp"

namespace tandem::detail::host {

void Cookies::require_in(SSL_CTX& context) {
  SSL_CTX_set_cookie_generate_cb(&context, [](SSL* ssl, unsigned char* into, unsigned* size) {
    const auto* cookies = dynamic_cast<const Cookies*>(&pipe_of(*ssl));
    if (cookies == nullptr) return 0;
    const Cookie fresh = cookies->cookie(0);
    std::ranges::copy(fresh, into);
    *size = fresh.size();
    return 1;
  });
  SSL_CTX_set_cookie_verify_cb(&context, [](SSL* ssl, const unsigned char* shown, unsigned size) {
    const auto* cookies = dynamic_cast<const Cookies*>(&pipe_of(*ssl));
    // OpenSSL asks again once the connection has passed to its owner.
    if (cookies == nullptr) return 1;
    const auto is = [&](const Cookie& right) {
      return size == right.size() && CRYPTO_memcmp(shown, right.data(), size) == 0;
    };
    return is(cookies->cookie(0)) || is(cookies->cookie(1)) ? 1 : 0;
  });
}

Cookies::Cookies(UdpSocket& socket) : socket_(socket) { fill_with_random(secret_); }

Cookies::Outcome Cookies::check(SSL_CTX& context, const Route& from, std::uint64_t connection,
                                Bytes packet) {
  if (!spare_ || SSL_get_SSL_CTX(spare_.get()) != &context) {
    spare_ = make_ssl(context);
    connect_pipe(*spare_, *this);
  }
  from_ = &from;
  connection_ = connection;
  unread_ = packet;
  allowance_ = packet.size();
  answered_ = false;
  const std::unique_ptr<BIO_ADDR, FreeWith<BIO_ADDR_free>> unused(BIO_ADDR_new());
  const int result = unused ? DTLSv1_listen(spare_.get(), unused.get()) : -1;
  ERR_clear_error();
  if (result < 0) spare_.reset();
  return {result > 0 ? std::move(spare_) : nullptr, answered_};
}

std::size_t Cookies::pull(std::span<std::uint8_t> into) {
  const Bytes packet = std::exchange(unread_, {});
  if (packet.size() > into.size()) return 0;
  std::ranges::copy(packet, into.begin());
  return packet.size();
}

void Cookies::push(Bytes bytes) {
  if (bytes.size() > allowance_) return;
  allowance_ -= bytes.size();
  answered_ = true;
  socket_.send(*from_, bytes);
}

Cookies::Cookie Cookies::cookie(int periods_ago) const {
  constexpr Duration period = 10s;
  std::array<std::uint8_t, 34> facts{};
  const std::span<std::uint8_t> rest = std::span(facts).subspan(sizeof(Address::Ip));
  std::ranges::copy(from_->remote.ip(), facts.begin());
  write_number(from_->remote.port(), rest.first(2));
  write_number(connection_, rest.subspan(2, 8));
  write_number((clock_now() / period) - periods_ago, rest.last(8));

  std::array<std::uint8_t, EVP_MAX_MD_SIZE> mac{};
  if (HMAC(EVP_sha256(), secret_.data(), static_cast<int>(secret_.size()), facts.data(),
           facts.size(), mac.data(), nullptr) == nullptr) {
    fill_with_random(mac);
  }
  Cookie cookie{};
  std::copy_n(mac.begin(), cookie.size(), cookie.begin());
  return cookie;
}

}  // namespace tandem::detail::host
