#include "admin/metrics.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

namespace tandem::detail::host {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricType;
using Labels = std::vector<ClientMetric::Label>;

class Families {
 public:
  /// A name that ends in "_total" is a counter's.
  template <class Number>
  void add(const std::string& name, const char* help, const Labels& labels, Number value) {
    const MetricType type = name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge;
    ClientMetric& metric = add(name, help, labels, type);
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
  }

  ClientMetric& add(const std::string& name, const char* help, const Labels& labels,
                    MetricType type) {
    auto family = std::ranges::find(families_, "tandem_" + name, &prometheus::MetricFamily::name);
    if (family == families_.end())
      family = families_.insert(family, {"tandem_" + name, help, type});
    return family->metric.emplace_back(ClientMetric{.label = labels});
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

void add_tick_times(Families& all, const Labels& game, const TickTimes& times) {
  // Every fourteenth of its buckets, which about doubles: from 0.1 ms to a third of a second.
  constexpr std::size_t first = 95;
  constexpr std::size_t stride = 14;
  constexpr std::size_t last = first + (12 * stride);
  auto& histogram =
      all.add("tick_seconds", "How long ticks took.", game, MetricType::Histogram).histogram;
  for (std::size_t i = 0; i < times.counts.size(); ++i) {
    histogram.sample_count += times.counts[i];
    if (i < first || i > last || (i - first) % stride != 0) continue;
    histogram.bucket.push_back({histogram.sample_count, TickTimes::limit_ms(i) / 1000});
  }
  histogram.bucket.push_back({histogram.sample_count, std::numeric_limits<double>::infinity()});
  histogram.sample_sum = to_seconds(times.total);
}

void add_misses(Families& all, const ClientMetric::Label& game, const MissStats& misses) {
  const char* corrected = "Snapshots that corrected a predicted row, by the clients' account.";
  all.add("corrections_total", corrected, {game, {"kind", "own"}}, misses.corrections);
  all.add("corrections_total", corrected, {game, {"kind", "other"}}, misses.other_corrections);
  all.add("stalls_total", "Times that a display ran out of snapshots.", {game}, misses.stalls);
  all.add("stalled_seconds_total", "How long displays were out of snapshots.", {game},
          static_cast<double>(misses.stalled_ms) / 1000);
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    for (std::size_t cause = 0; cause < cause_names.size(); ++cause) {
      all.add("explained_misses_total", "The sample of misses that was explained.",
              {game,
               {"kind", std::string(kind_names[kind])},
               {"cause", std::string(cause_names[cause])}},
              misses.explained[kind][cause]);
    }
  }
  const char* unused = "Reports of misses that were not explained.";
  all.add("unused_reports_total", unused, {game, {"reason", "dropped"}}, misses.dropped_reports);
  all.add("unused_reports_total", unused, {game, {"reason", "false"}}, misses.false_reports);
}

void add_game(Families& all, const GameRooms& rooms) {
  const ClientMetric::Label game{"game", std::string(rooms.config->hosted->name)};
  const RoomStats stats = rooms.totals();
  all.add("rooms", "Open rooms.", {game}, rooms.by_code.size());
  all.add("players", "Seated humans.", {game}, stats.humans);
  all.add("away_players", "Humans whose seats are being held.", {game}, stats.away);
  all.add("bots", "The server's own bots.", {game}, stats.bots);
  all.add("pace_ratio", "The share of its tick rate that the slowest room keeps up.", {game},
          stats.pace);
  all.add("backlog_rows", "Rows that budgets held back from the latest snapshots.", {game},
          stats.backlog_rows);
  all.add("ticks_total", "Ticks run.", {game}, stats.ticks);
  all.add("snapshots_total", "Snapshots sent.", {game}, stats.snapshots);
  all.add("skipped_snapshots_total", "Snapshots not sent to a slow client.", {game},
          stats.skipped_snapshots);
  all.add("sent_bytes_total", "Datagram bytes sent.", {game}, stats.bytes_sent);
  all.add("received_bytes_total", "Datagram bytes received.", {game}, stats.bytes_received);
  all.add("drops_total", "Times that a human went away.", {game}, stats.drops);
  all.add("missing_inputs_total", "Inputs that were not there by their tick.", {game},
          stats.missing_inputs);
  all.add("overflows_total", "Messages dropped at a limit.", {game}, stats.overflows);
  all.add("failed_rooms_total", "Rooms that an exception or a full table ended.", {game},
          rooms.failures);
  for (const auto& [reason, ending] :
       {std::pair("timed_out", Ending::timed_out), std::pair("full", Ending::full),
        std::pair("wrong_version", Ending::wrong_version),
        std::pair("bad_packet", Ending::bad_packet), std::pair("too_slow", Ending::too_slow),
        std::pair("refused", Ending::refused)}) {
    all.add("sent_away_total", "Clients that a room would not have, or keep.",
            {game, {"reason", reason}}, stats.endings[static_cast<std::size_t>(ending)]);
  }
  const char* portals = "Players who came or went through portals, or could not.";
  all.add("portal_crossings_total", portals, {game, {"way", "in"}}, stats.arrivals);
  all.add("portal_crossings_total", portals, {game, {"way", "out"}}, stats.departures);
  all.add("portal_crossings_total", portals, {game, {"way", "turned_back"}}, stats.turned_back);
  add_tick_times(all, {game}, rooms.tick_times);
  add_misses(all, game, stats.misses);
  if (rooms.world() == nullptr) return;
  const StoreStats store = rooms.world()->store_stats();
  all.add("loaded_chunks", "Chunks of a persistent world in memory.", {game}, store.loaded_chunks);
  all.add("unsaved_records", "Records that are not yet on the disk.", {game},
          store.unsaved_records);
  all.add("saves_total", "Transactions that were saved.", {game}, store.saves);
  all.add("failed_saves_total", "Transactions that failed.", {game}, store.failed_saves);
}

void add_network(Families& all, const StationStats& stats) {
  all.add("servers", "Servers of the network that answer, this one included.", {}, stats.servers);
  all.add("database_up", "Whether heartbeats reach the database.", {}, stats.in_contact ? 1 : 0);
  all.add("worlds_gained_total", "Leases of persistent worlds taken.", {}, stats.worlds_gained);
  all.add("worlds_lost_total", "Worlds that went to another server with play unsaved.", {},
          stats.worlds_lost);
}

void add_quotas(Families& all, const Quotas& quotas) {
  all.add("addresses", "Addresses whose use of the server is being counted.", {}, quotas.origins());
  for (std::size_t i = 0; i < limit_names.size(); ++i) {
    all.add("refusals_total", "Callers who met one of the server's limits.",
            {{"limit", std::string(limit_names[i])}}, quotas.refusals()[i]);
  }
}

void add_port(Families& all, const PortStats& port) {
  const char* open = "Connections on the UDP port.";
  all.add("datagram_connections", open, {{"transport", "udp"}}, port.udp);
  all.add("datagram_connections", open, {{"transport", "rtc"}}, port.rtc);
  const Drops& drops = port.dropped;
  for (const auto& [reason, count] :
       {std::pair("malformed", drops.malformed), std::pair("unknown", drops.unknown),
        std::pair("tampered", drops.tampered), std::pair("replayed", drops.replayed),
        std::pair("refused", drops.refused)}) {
    all.add("dropped_packets_total", "Packets that the UDP port could not use.",
            {{"reason", reason}}, count);
  }
}

}  // namespace

std::string metrics_text(const Lobby& lobby, const Hindsight& hindsight, const DatagramPort* port) {
  Families all;
  for (const GameRooms& game : lobby.games()) add_game(all, game);
  if (lobby.in_network()) add_network(all, lobby.station().stats());
  add_quotas(all, lobby.bouncer().quotas);
  if (port != nullptr) add_port(all, port->stats());
  all.add("explaining_seconds_total", "Time spent explaining misses.", {},
          to_seconds(hindsight.time_spent()));
  return all.text();
}

}  // namespace tandem::detail::host
