#include <tandem/rig/report.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

double mean(double sum, double count) { return count > 0 ? sum / count : 0; }

}  // namespace

Report summarise(std::span<const ClientCounters> clients) {
  const auto total = [clients](std::uint64_t ClientCounters::* counter) {
    std::uint64_t sum = 0;
    for (const ClientCounters& client : clients) sum += client.*counter;
    return sum;
  };
  const auto real_total = [&total](auto counter) { return static_cast<double>(total(counter)); };
  Duration connected{};
  Duration margin{};
  Duration longest_gap{};
  double busiest = 0;
  for (const ClientCounters& client : clients) {
    connected += client.time_connected;
    margin += client.input_margin_sum;
    longest_gap = std::max(longest_gap, client.longest_gap);
    busiest = std::max(
        busiest, mean(static_cast<double>(client.bytes_down), to_seconds(client.time_connected)));
  }

  Report report{
      .snapshots = total(&ClientCounters::snapshots),
      .visible_rows =
          mean(real_total(&ClientCounters::visible_rows), real_total(&ClientCounters::snapshots)),
      .bytes_down_per_client_s =
          mean(real_total(&ClientCounters::bytes_down), to_seconds(connected)),
      .busiest_bytes_down_s = busiest,
      .bytes_up_per_client_s = mean(real_total(&ClientCounters::bytes_up), to_seconds(connected)),
      .checked = total(&ClientCounters::checked),
      .mismatches = total(&ClientCounters::mismatches),
      .corrections = total(&ClientCounters::corrections),
      .other_corrections = total(&ClientCounters::other_corrections),
      .input_margin_ms = mean(to_ms(margin), real_total(&ClientCounters::input_margin_samples)),
      .longest_gap_ms = to_ms(longest_gap)};
  return report;
}

void add_causes(const MissStats& misses, Report& report) {
  for (std::size_t i = 0; i < cause_names.size(); ++i) {
    const auto add = [&](Explanation::Kind kind, std::map<std::string, std::uint64_t>& causes) {
      const std::uint64_t count = misses.count(kind, static_cast<Cause>(i));
      if (count > 0) causes[std::string(cause_names[i])] += count;
    };
    add(Explanation::Kind::own, report.causes);
    add(Explanation::Kind::other, report.other_causes);
  }
}

}  // namespace tandem::detail
