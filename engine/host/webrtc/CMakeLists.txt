tandem_module(webrtc USES net SOURCES src/sctp.cpp)
target_link_libraries(tandem_webrtc PRIVATE tandem_found::usrsctp)
tandem_uses_headers(tandem_webrtc PRIVATE tandem_net_private)

# For tests.
add_library(tandem_webrtc_private INTERFACE)
target_include_directories(tandem_webrtc_private INTERFACE src)
target_link_libraries(tandem_webrtc_private INTERFACE tandem_net_private)
