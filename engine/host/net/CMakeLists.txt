tandem_module(net USES room SOURCES
  src/web/web.cpp # The slowest to compile go first.
  src/client/dialler.cpp src/client/line.cpp src/client/remote.cpp src/client/udp_connection.cpp
  src/datagrams/port.cpp src/datagrams/port_peer.cpp src/datagrams/signalling.cpp
  src/datagrams/udp_peer.cpp
  src/io/address.cpp src/io/event_loop.cpp src/io/files.cpp src/io/process.cpp
  src/io/tcp_listener.cpp src/io/tcp_socket.cpp src/io/udp_socket.cpp
  src/rtc/rtc_peer.cpp src/rtc/sdp.cpp src/rtc/stun.cpp
  src/tls/certificates.cpp src/tls/cookies.cpp src/tls/dtls.cpp src/tls/openssl.cpp
  src/tls/tls_layer.cpp src/tls/trust.cpp
  src/web/gate.cpp src/web/query.cpp src/web/url.cpp src/log.cpp src/quotas.cpp src/referral.cpp)

# For the other hosts and the tests, which use more than what is in include/.
add_library(tandem_net_private INTERFACE)
target_include_directories(tandem_net_private INTERFACE src)
target_link_libraries(tandem_net_private INTERFACE fmt::fmt OpenSSL::SSL)
target_link_libraries(tandem_net PRIVATE fmt::fmt OpenSSL::SSL spdlog::spdlog)
tandem_uses_headers(tandem_net PRIVATE tandem_net_private Boost::headers nlohmann_json::nlohmann_json)

# A read that finds only part of a TLS record gives 0 bytes. Beast copes, but asserts that it cannot be.
target_compile_definitions(tandem_net PRIVATE BOOST_DISABLE_ASSERTS)

tandem_test(net UNOPTIMISED LIBRARIES tandem::webrtc tandem_webrtc_private SOURCES
  tests/gate_test.cpp tests/quotas_test.cpp tests/rtc_test.cpp tests/udp_test.cpp)
