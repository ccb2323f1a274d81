#pragma once

#include <memory>

#include "io/tcp_socket.hpp"
#include "tls/openssl.hpp"

namespace tandem::detail::host {

/// TLS for a TcpSocket. `ssl` has been told whether it accepts or connects.
std::unique_ptr<Cipher> make_tls_layer(Ssl ssl);

}  // namespace tandem::detail::host
