#pragma once

// Watching the fixture's game from outside, and playing it with the fixture's own bots.

#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "process.hpp"
#include "raw_client.hpp"

namespace tandem::detail::test {

using Json = nlohmann::json;

inline Json state_of(const ServerProcess& server) {
  return Json::parse(RawClient(server.port()).get("/state").body);
}
inline Json dots_of(const ServerProcess& server) { return state_of(server)["games"]["dots"]; }

inline double total(const ServerProcess& server, const std::string& key) {
  return dots_of(server)["totals"].at(key);
}

inline bool reaches(const ServerProcess& server, const std::string& key, double value) {
  return eventually([&] { return total(server, key) == value; });
}

/// Long enough for each of these few clients to have compared its view with the server's.
inline bool plays_on(const ServerProcess& server) {
  const double goal = total(server, "snapshots") + (45 * total(server, "players"));
  return eventually([&] { return total(server, "snapshots") >= goal; });
}

/// They play until they are stopped.
class Bots : public Process {
 public:
  Bots(const ServerProcess& server, int count, Arguments more = {})
      : Process(arguments(server, count, std::move(more))) {}

  Json report() {
    wait();
    return Json::parse(out());
  }

  bool playing() const {
    return eventually([&] { return err().find("are playing") != std::string::npos; });
  }

  Json stop() {
    EXPECT_TRUE(playing());
    signal(SIGINT);
    EXPECT_EQ(wait(), 0) << err();
    return report();
  }

 private:
  static Arguments arguments(const ServerProcess& server, int count, Arguments more) {
    more.insert(more.begin(), {"bots", "--url", server.url(), "--game", "dots", "--json", "--count",
                               std::to_string(count), "--seconds", "600"});
    return more;
  }
};

inline void expect_shared_keys(const Json& report) {
  for (const char* key : {"snapshots", "visible_rows", "bytes_down_per_client_s",
                          "bytes_up_per_client_s", "checked"}) {
    EXPECT_GT(report.at(key).get<double>(), 0) << key;
  }
  for (const char* key : {"corrections", "other_corrections", "input_margin_ms"}) {
    EXPECT_TRUE(report.at(key).is_number()) << key;
  }
  EXPECT_EQ(report.at("mismatches"), 0);
  EXPECT_TRUE(report.at("causes").is_object());
}

}  // namespace tandem::detail::test
