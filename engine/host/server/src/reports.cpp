#include "reports.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tandem/schema/json.hpp>
#include <tandem/store/detail/transfer.hpp>

#include "admin/world_json.hpp"
#include "datagrams/port.hpp"
#include "lobby/lobby.hpp"

namespace tandem::detail::host {
namespace {

void print_table(const Json& object, const std::string& prefix = "") {
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    const std::string name = prefix + key;
    if (value.is_object()) {
      print_table(value, name + ": ");
    } else if (value.is_number_float()) {
      fmt::print("{:<24} {:.1f}\n", name, value.get<double>());
    } else {
      fmt::print("{:<24} {}\n", name, value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
}

void print(Json head, const Report& report, bool as_json) {
  head.update({{"snapshots", report.snapshots},
               {"visible_rows", report.visible_rows},
               {"bytes_down_per_client_s", report.bytes_down_per_client_s},
               {"busiest_bytes_down_s", report.busiest_bytes_down_s},
               {"bytes_up_per_client_s", report.bytes_up_per_client_s},
               {"checked", report.checked},
               {"mismatches", report.mismatches},
               {"corrections", report.corrections},
               {"other_corrections", report.other_corrections},
               {"input_margin_ms", report.input_margin_ms},
               {"causes", report.causes},
               {"other_causes", report.other_causes}});
  print_object(head, as_json);
}

Json with_stats(Json head, const RoomStats& stats) {
  head.update({{"players", stats.humans},
               {"away", stats.away},
               {"seats", stats.seats},
               {"bots", stats.bots},
               {"pace", stats.pace},
               {"ticks", stats.ticks},
               {"snapshots", stats.snapshots},
               {"skipped_snapshots", stats.skipped_snapshots},
               {"visible_rows", stats.visible_rows},
               {"backlog_rows", stats.backlog_rows},
               {"bytes_sent", stats.bytes_sent},
               {"bytes_received", stats.bytes_received},
               {"drops", stats.drops},
               {"missing_inputs", stats.missing_inputs},
               {"arrivals", stats.arrivals},
               {"departures", stats.departures},
               {"turned_back", stats.turned_back},
               {"overflows", stats.overflows}});
  return head;
}

Json json_of(const StoreStats& stats) {
  return {{"loaded_chunks", stats.loaded_chunks},
          {"unsaved_records", stats.unsaved_records},
          {"chunk_loads", stats.chunk_loads},
          {"chunk_unloads", stats.chunk_unloads},
          {"saves", stats.saves},
          {"failed_saves", stats.failed_saves},
          {"saved_tick", stats.saved_tick}};
}

Json json_of(const PortStats& stats) {
  return {{"udp", stats.udp},
          {"rtc", stats.rtc},
          {"opening", stats.opening},
          {"dropped",
           {{"malformed", stats.dropped.malformed},
            {"unknown", stats.dropped.unknown},
            {"tampered", stats.dropped.tampered},
            {"replayed", stats.dropped.replayed},
            {"refused", stats.dropped.refused}}}};
}

Json json_of(const TickTimes& times) {
  Json buckets = Json::array();
  for (std::size_t i = 0; i < times.counts.size(); ++i) {
    if (times.counts[i] > 0) buckets.push_back({TickTimes::limit_ms(i), times.counts[i]});
  }
  return buckets;
}

Json percentiles_ms(std::vector<Duration> times) {
  if (times.empty()) return Json::object();
  std::ranges::sort(times);
  const auto at = [&times](std::size_t percent) {
    return to_ms(times[((times.size() * percent) + 99) / 100 - 1]);
  };
  return {{"median", at(50)}, {"p99", at(99)}, {"longest", at(100)}};
}

}  // namespace

void print_object(const Json& report, bool as_json) {
  if (!as_json) return print_table(report);
  fmt::print("{}", dump(report));
}

void print_report(const BotsResult& result, bool as_json) {
  print({{"connected", result.connected},
         {"refused", result.refused},
         {"dropped", result.dropped},
         {"rejoined", result.rejoined},
         {"transports", result.transports},
         {"crossings", result.crossings.size()},
         {"crossing_ms", percentiles_ms(result.crossings)},
         {"detours", result.detours},
         {"longest_gap_ms", result.report.longest_gap_ms}},
        result.report, as_json);
}

void print_report(const SimulationResult& result, bool as_json) {
  Json rules = Json::array();
  for (const Nondeterminism& found : result.nondeterminism) rules.push_back(found.rule);
  print({{"converged", result.converged},
         {"nondeterministic_rules", std::move(rules)},
         {"seated", result.seated},
         {"ticks", result.ticks},
         {"state_hash", fmt::format("{:016x}", result.state_hash)}},
        result.report, as_json);
}

void print_report(const detail::StoreTally& tally, bool as_json) {
  Json report{{"ok", tally.problems.empty()}, {"players", tally.players}, {"chunks", tally.chunks}};
  if (!as_json) return print_table(report);
  report["problems"] = tally.problems;
  fmt::print("{}", dump(report));
}

std::string state_json(const ServerConfig& server, const Lobby& lobby, const DatagramPort* port) {
  Json by_name = Json::object();
  for (std::size_t index = 0; index < lobby.games().size(); ++index) {
    const GameRooms& game = lobby.games()[index];
    Json rooms = Json::array();
    for (const HostedRoom* room : game.public_rooms) {
      rooms.push_back(with_stats({{"code", room->code().spelling()}}, room->stats()));
      if (!room->is_world()) continue;
      rooms.back()["store"] = json_of(room->store_stats());
      rooms.back()["tick_ms"] = json_of(game.tick_times);
    }
    Json totals = with_stats({{"rooms", game.by_code.size()}}, game.totals());
    totals["tick_ms"] = json_of(game.tick_times);
    totals["tick_done_ms"] = json_of(game.ticks_done);
    const HostedGame& hosted = *game.config->hosted;
    by_name[std::string(hosted.name)] = {
        {"title", hosted.title},
        {"description", hosted.description},
        {"playable", hosted.has_file("index.html")},
        {"listed", hosted.listed},
        {"players_elsewhere", lobby.station().players_elsewhere(index)},
        {"rooms", std::move(rooms)},
        {"totals", std::move(totals)}};
  }
  Json others = Json::array();
  for (const auto& url : server.other_servers) others.push_back(url.view());
  for (const std::string& url : lobby.station().other_servers()) {
    const auto is_it = [&url](const Json& listed) { return listed == url || listed == url + '/'; };
    if (std::ranges::none_of(others, is_it)) others.push_back(url);
  }
  return dump({{"name", server.name.view()},
               {"other_servers", std::move(others)},
               {"datagrams", port != nullptr ? json_of(port->stats()) : Json()},
               {"games", std::move(by_name)}});
}

std::string head_counts_json(const Lobby& lobby) {
  Json counts{{"players", Json::object()}};
  for (std::size_t index = 0; index < lobby.games().size(); ++index) {
    const GameRooms& game = lobby.games()[index];
    const std::string name(game.config->hosted->name);
    counts["players"][name] = game.totals().humans;
    if (lobby.in_network()) counts["elsewhere"][name] = lobby.station().players_elsewhere(index);
  }
  if (lobby.in_network()) counts["servers"] = lobby.station().other_servers().size();
  return dump(counts);
}

}  // namespace tandem::detail::host
