// What the tests of persistent worlds share.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <tandem/room/client.hpp>

#include "process.hpp"
#include "raw_client.hpp"

namespace tandem::detail::test {

using Json = nlohmann::json;

class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }
  std::string database() const { return path_ + "/worlds.sqlite3"; }

  /// By name, with their content.
  std::map<std::string, std::string> files() const;

  /// Runs statements on the database. Gives the first column of each row.
  std::vector<std::string> sql(const std::string& statements) const;

 private:
  std::string path_;
};

/// The fixture program with its persistent game, serving from `data`.
class CampSite : public ServerProcess {
 public:
  explicit CampSite(const ScratchFolder& data, Arguments more = {});

  Reply health() const { return RawClient(port()).get("/healthz"); }
  Json state(const std::string& game = "camp") const;
  /// Of the open world.
  std::int64_t store_count(const std::string& key) const;
  /// Waits until what the world holds now is on the disk.
  bool saves() const;
  bool logs(const std::string& text) const;
  /// By SIGTERM. Gives the exit status.
  int stop();
};

/// The header by which a server that has `behind_a_proxy` takes a caller to be at that address.
inline std::string from(const std::string& address) {
  return "X-Forwarded-For: " + address + "\r\n";
}
inline Arguments behind_a_proxy(const Arguments& settings = {}) {
  Arguments all{"--set", "server.proxies=['127.0.0.1']"};
  for (const std::string& setting : settings) all.insert(all.end(), {"--set", setting});
  return all;
}

/// A real client of that game. It is in, or has been refused, once it is made.
class Camper final : Transport {
 public:
  explicit Camper(const ServerProcess& server, ClientOptions options = {},
                  const std::string& query = "", const std::string& headers = "");

  bool playing() const { return client_.status() == ClientStatus::playing; }
  const Client& client() const { return client_; }
  /// What brings the same guest back.
  ClientOptions again() const { return {.resume = Resume{client_.resume_token()}}; }

  /// Each waits for its row; -1 or empty if the connection ends first.
  int laid();
  int stones();
  std::string name();
  std::size_t cairns_in_view();

  /// Waits to see each counted.
  void lay(int count = 1);
  void stumble();

  /// Plays until then, or until the connection ends.
  bool play_until(const std::function<bool()>& condition);
  /// Waits for the end, and gives the sentence that it came with.
  std::string ending();

 private:
  void send(Bytes datagram) override;
  const void* await_row(std::size_t table, Id id);

  RawClient socket_;
  Client client_;
  bool closed_ = false;
};

/// Leaves one guest who has laid two stones, by a clean stop or by a crash.
ClientOptions leave_two_stones(const ScratchFolder& data, bool crash = false);

}  // namespace tandem::detail::test
