#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tandem/host/program.hpp>
#include <tandem/room/room.hpp>
#include <tandem/schema/fields.hpp>

namespace tandem::detail::host {

inline constexpr int most_threads = 256;

/// The `[server]` table. Its field list gives the keys their names and ranges.
struct ServerConfig {
  Text<100> name;
  Array<Text<200>, 16> other_servers;
  Text<253> host{"127.0.0.1"};
  Int<0, 65535> port{8080};
  Text<1000> tls_certificate;
  Text<1000> tls_key;
  bool datagrams = true;
  Text<260> public_address;
  Text<120> public_url;  ///< A passage with it must fit in a goodbye.
  Text<200> path_prefix;
  Array<Text<200>, 32> origins;
  Array<Text<50>, 32> proxies;
  Text<1000> data;   ///< Empty: the default folder.
  Text<1000> store;  ///< It may hold a password.
  Text<1000> admin_token_file;
  Int<0, 1'000'000> recordings_mib{256};
  Int<1, 1'000'000> max_rooms{2000};
  Int<1, 1'000'000> max_connections{10'000};
  Int<1, 1'000'000> max_http_connections{1000};
  Int<0, 100'000> max_watchers{500};
  Int<1, 100'000> max_handshakes{1000};
  Int<1024, 65536> max_request_bytes{16384};
  Int<1, 1'000'000> max_connections_per_address{500};
  Int<1, 1'000'000> max_rooms_per_address{50};
  Int<1, 1'000'000> requests_per_second{100};
  Int<1, 1'000'000> guesses_per_minute{30};
  Int<1, 1'000'000> new_players_per_hour{200};
  Int<10, 1'000'000> packets_per_second{500};
  Int<4, 4096> send_queue_kib{32};
  Real<0.1, 600, 1000> handshake_seconds{10};
  Real<0, 86400, 1000> empty_room_seconds{10};
  Real<0, 86400, 1000> empty_private_room_seconds{60};
  Int<0, most_threads> threads;  ///< 0: one for each core.
  Real<0, 20, 1000> read_interval_ms{4};
  Real<0.1, 86400, 1000> last_save_seconds{30};
  Real<0, 86400, 1000> drain_seconds{300};
  TANDEM_FIELDS(name, other_servers, host, port, tls_certificate, tls_key, datagrams,
                public_address, public_url, path_prefix, origins, proxies, data, store,
                admin_token_file, recordings_mib, max_rooms, max_connections, max_http_connections,
                max_watchers, max_handshakes, max_request_bytes, max_connections_per_address,
                max_rooms_per_address, requests_per_second, guesses_per_minute,
                new_players_per_hour, packets_per_second, send_queue_kib, handshake_seconds,
                empty_room_seconds, empty_private_room_seconds, threads, read_interval_ms,
                last_save_seconds, drain_seconds)
};

/// The `[GAME.login]` table of a game that is persistent, or has portals.
struct LoginConfig {
  std::string secret;
  std::string secret_file;
  std::string public_key_file;
  std::string issuer;    ///< Empty: any.
  std::string audience;  ///< Empty: any.
  bool guests = false;
};

struct GameConfig {
  /// It knows who its players are, and not only which seats they have.
  bool identifies() const;

  const HostedGame* hosted = nullptr;
  RoomOptions room;  ///< Without its seed and secret.
  std::optional<std::uint64_t> seed;
  std::optional<LoginConfig> login;
  bool record = false;
  bool runs_here = true;  ///< The key `hosted`.
  std::string_view closed_because = "No server has this game just now.";
};

struct Config {
  ServerConfig server;
  std::vector<GameConfig> games;  ///< In the order of `Program::games`.
};

/// Where settings come from. Later ones win.
struct ConfigSources {
  std::string file;                    ///< May be empty.
  std::vector<std::string> overrides;  ///< Each KEY=VALUE.
};

/// Throws UsageError.
Config load_config(const detail::Program& program, const ConfigSources& sources);

}  // namespace tandem::detail::host
