#include "reports.hpp"

#include <algorithm>

namespace tandem::detail {

Tick Reports::draw(Tick& spent_until, Tick wanted, Tick most, Tick now) {
  spent_until = std::max(spent_until, now - most);
  const Tick granted = std::min(wanted, now - spent_until);
  spent_until += granted;
  return granted;
}

void Reports::read(ToServer kind, BitReader& in, const Source& source, MissStats& stats,
                   Detective* detective) {
  const GameInfo& game = *source.game;
  const Tick now = source.tick;
  const Corrections counted = Corrections::read(in);
  std::optional<MissReport> miss;
  StallReport stalls;
  if (kind == ToServer::miss) {
    miss = MissReport::read(game, now, in);
  } else {
    stalls = StallReport::read(game, now, in);
  }
  if (!in.finished()) return;

  // No client has more corrections than snapshots, or stalls for longer than it has played.
  const Tick second = game.settings.tick_rate;
  const Tick per_snapshot = game.settings.ticks_per_snapshot();
  const auto believed = [&](Tick& until, std::uint32_t count) {
    return static_cast<std::uint64_t>(draw(until, count * per_snapshot, 60 * second, now) /
                                      per_snapshot);
  };
  const std::uint64_t own = believed(own_until_, counted.own);
  corrections_ += own;
  stats.corrections += own;
  stats.other_corrections += believed(others_until_, counted.others);
  const Tick stalled = std::max<Tick>(((stalls.ms * second) + 999) / 1000, stalls.stalls);
  if (draw(stalled_until_, stalled, 60 * second, now) == stalled) {
    stats.stalls += stalls.stalls;
    stats.stalled_ms += stalls.ms;
  }

  if (detective == nullptr || (!miss && !stalls.worst)) return;
  // One a second, which is twice what an honest client sends; and a few saved up.
  reports_until_ = std::max(reports_until_, now - (6 * second));
  if (!source.unlimited && reports_until_ > now) {
    ++stats.dropped_reports;
    return;
  }
  reports_until_ += second;
  if (!miss) return detective->open({source.player, *stalls.worst});

  auto commands = source.commands->since(miss->base);
  if (!commands) {
    ++stats.dropped_reports;
    return;
  }
  MissCase opened{std::move(*miss), std::move(*commands)};
  const int interval = game.settings.ticks_per_input();
  for (InputNumber n = (opened.report.base + 1) / interval;
       n <= opened.report.mistake.tick / interval; ++n) {
    if (source.inputs->came_late(n)) opened.late_inputs.push_back(n);
  }
  detective->open({source.player, std::move(opened)});
}

}  // namespace tandem::detail
