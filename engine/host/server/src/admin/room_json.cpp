#include "admin/room_json.hpp"

#include <algorithm>

namespace tandem::detail::host {
namespace {

constexpr std::size_t most_players_listed = 100;

}  // namespace

Json json_of(const HostedRoom& hosted) {
  const Room& room = hosted.room();
  std::vector<PlayerStats> all = room.players();
  // In a crowd, those who are worst off.
  if (all.size() > most_players_listed) {
    std::ranges::stable_sort(all, std::greater{}, &PlayerStats::corrections);
    all.resize(most_players_listed);
  }
  std::ranges::sort(all, {}, [](const PlayerStats& each) { return each.player.number; });
  Json players = Json::array();
  for (const PlayerStats& each : all) {
    const detail::Seat* seat = room.world().seat(each.player);
    players.push_back({{"player", each.player.number},
                       {"name", seat != nullptr ? seat->name.view() : ""},
                       {"address", each.origin},
                       {"muted", each.muted},
                       {"away", each.away},
                       {"on_datagrams", each.on_datagrams},
                       {"rtt_ms", to_ms(each.rtt)},
                       {"loss", each.loss},
                       {"bytes_sent", each.bytes_sent},
                       {"corrections", each.corrections}});
  }
  const RoomStats stats = room.stats();
  return {{"room", hosted.code().spelling()},
          {"public", hosted.is_public()},
          {"tick", room.world().tick},
          {"humans", stats.humans},
          {"bots", stats.bots},
          {"players", std::move(players)}};
}

Json json_of(const RoomStats& stats) {
  return {{"players", stats.humans},
          {"snapshots", stats.snapshots},
          {"corrections", stats.misses.corrections},
          {"other_corrections", stats.misses.other_corrections},
          {"stalls", stats.misses.stalls},
          {"stalled_ms", stats.misses.stalled_ms}};
}

Json tick_times_of(std::span<HostedRoom* const> rooms) {
  RecentTicks::Second sum;
  for (const HostedRoom* room : rooms) {
    const RecentTicks::Second& second = room->recent_ticks().last();
    sum = {sum.count + second.count, sum.total + second.total,
           std::max(sum.longest, second.longest)};
  }
  if (sum.count == 0) return nullptr;
  return {{"mean", to_ms(sum.total) / sum.count}, {"longest", to_ms(sum.longest)}};
}

Json measure_traffic_of(std::span<HostedRoom* const> rooms) {
  std::vector<Traffic> sums;
  std::uint64_t bytes = 0;
  for (HostedRoom* room : rooms) {
    const std::vector<Traffic> fields = room->measure_traffic();
    sums.resize(fields.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
      sums[i] = {fields[i].table, fields[i].field, sums[i].bytes + fields[i].bytes};
    }
    bytes += room->stats().bytes_sent;
  }
  Json fields = Json::array();
  for (const Traffic& sum : sums) {
    if (sum.bytes > 0)
      fields.push_back({{"table", sum.table}, {"field", sum.field}, {"bytes", sum.bytes}});
  }
  return {{"bytes", bytes}, {"fields", std::move(fields)}};
}

}  // namespace tandem::detail::host
