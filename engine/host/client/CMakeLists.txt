tandem_module(client USES net SOURCES src/online.cpp src/token.cpp)
tandem_uses_headers(tandem_client PRIVATE tandem_net_private)
