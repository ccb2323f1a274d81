#include "reporter.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

/// Reports must never crowd out commands.
constexpr std::size_t most_backlog_bytes = 4096;

double error_of(const GameInfo& game, const StallReport::Guess& guess) {
  const Leaf& leaf = game.tables[guess.table].layout->leaves[guess.leaf];
  return std::abs(static_cast<double>(guess.truth) - guess.shown) / leaf.steps_per_unit;
}

}  // namespace

bool Reporter::spend(int reserve, Time now) {
  if (link_ == nullptr) return false;
  spent_until_ = std::max(spent_until_, now - (burst * interval_));
  if (spent_until_ + ((reserve + 1) * interval_) > now ||
      link_->backlog_bytes() > most_backlog_bytes)
    return false;
  spent_until_ += interval_;
  return true;
}

void Reporter::begin(ToServer kind) {
  message_.clear();
  message_.bits(static_cast<std::uint64_t>(kind), 2);
  std::exchange(unreported_, {}).write(message_);
}

const Mistake& Reporter::most_telling(std::span<const Mistake> found) const {
  // One's own rows first, and of those what a player would notice most: a jump.
  const auto weight = [this](const Mistake& mistake) {
    const TableInfo& table = game_->tables[mistake.table];
    double jump = 0;
    if (!mistake.of_whole_row() && table.position != nullptr) {
      const Leaf* leaf = &table.layout->leaves[mistake.leaf];
      if (leaf == table.position || leaf == table.position + 1) {
        jump =
            std::abs(static_cast<double>(mistake.truth) - mistake.predicted) / leaf->steps_per_unit;
      }
    }
    return std::pair(mistake.own, jump);
  };
  return *std::ranges::max_element(found, {}, weight);
}

void Reporter::note_mistakes(std::span<const Mistake> found, Predictor& predictor, Time now) {
  if (found.empty()) return;
  const Mistake& chosen = most_telling(found);
  unreported_.own += chosen.own ? 1 : 0;
  unreported_.others += std::ranges::all_of(found, &Mistake::own) ? 0 : 1;
  if (!spend(chosen.own ? 0 : burst - 1, now)) return;
  const std::optional<MissReport> report = predictor.report(chosen);
  if (!report) return;
  begin(ToServer::miss);
  report->write(*game_, message_);
  link_->send_reliable(message_.data(), Haste::leisurely);
}

void Reporter::note_frame(bool stalled, Duration length) {
  if (!std::exchange(stalled_, stalled) && stalled) ++stalls_.stalls;
  if (stalled) stalls_.ms += static_cast<std::uint32_t>(nearest(to_ms(length)));
}

void Reporter::note_guess(const StallReport::Guess& guess) {
  if (!stalls_.worst || error_of(*game_, guess) > error_of(*game_, *stalls_.worst))
    stalls_.worst = guess;
}

void Reporter::update(Time now) {
  const bool has_guesses = stalls_.stalls > 0 || stalls_.worst;
  if (stalled_ || (!has_guesses && unreported_.own + unreported_.others == 0)) return;
  if (!spend(has_guesses ? burst - 2 : burst - 1, now)) return;
  begin(ToServer::stalls);
  std::exchange(stalls_, {}).write(*game_, message_);
  link_->send_reliable(message_.data(), Haste::leisurely);
}

}  // namespace tandem::detail
